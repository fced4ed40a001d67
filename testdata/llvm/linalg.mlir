// Named and generic ops, on views, with conversions between element types.
memref.global "private" @bytes : memref<2x3xi8> = dense<[[1, -2, 3], [-4, 5, 6]]>
memref.global "private" @bits : memref<2xi1> = dense<true>
#window = {
  indexing_maps = [affine_map<(i, j) -> (0, i + j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
  iterator_types = ["reduction", "parallel"]
}

func.func private @printMemrefF32(memref<*xf32>)

func.func @show(%m: memref<?x?xf32>) {
  %any = memref.cast %m : memref<?x?xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %half = arith.constant 0.5 : f32
  %bytes = memref.get_global @bytes : memref<2x3xi8>
  %a = memref.alloc(%c2, %c3) : memref<?x?xf32>
  %c = memref.alloc(%c2, %c2) : memref<?x?xf32>
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : memref<2x3xi8>) outs(%a : memref<?x?xf32>)
  call @show(%a) : (memref<?x?xf32>) -> ()
  linalg.fill ins(%half : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%a, %bytes : memref<?x?xf32>, memref<2x3xi8>) outs(%c : memref<?x?xf32>)
  call @show(%c) : (memref<?x?xf32>) -> ()

  %column = memref.subview %a[0, 2] [2, 1] [1, 1] : memref<?x?xf32> to memref<2xf32, strided<[?], offset: 2>>
  %first = memref.subview %a[0, 0] [2, 1] [1, 1] : memref<?x?xf32> to memref<2xf32, strided<[?]>>
  %corner = memref.subview %c[0, 0] [1, 1] [1, 1] : memref<?x?xf32> to memref<f32, strided<[]>>
  linalg.matvec ins(%c, %column : memref<?x?xf32>, memref<2xf32, strided<[?], offset: 2>>) outs(%first : memref<2xf32, strided<[?]>>)
  linalg.dot ins(%first, %first : memref<2xf32, strided<[?]>>, memref<2xf32, strided<[?]>>) outs(%corner : memref<f32, strided<[]>>)
  linalg.generic #window ins(%bytes, %half : memref<2x3xi8>, f32) outs(%c, %first : memref<?x?xf32>, memref<2xf32, strided<[?]>>) {
  ^bb0(%byte: i8, %scale: f32, %old: f32, %unused: f32):
    %j = linalg.index 1 : index
    %step = arith.index_cast %j : index to i8
    %shifted = arith.addi %byte, %step : i8
    %x = arith.sitofp %shifted : i8 to f32
    %scaled = arith.mulf %old, %scale : f32
    linalg.yield %scaled, %x : f32, f32
  }
  call @show(%a) : (memref<?x?xf32>) -> ()
  call @show(%c) : (memref<?x?xf32>) -> ()

  %left = memref.expand_shape %bytes [[0], [1, 2]] output_shape [2, 1, 3] : memref<2x3xi8> into memref<2x1x3xi8>
  %right = memref.expand_shape %bytes [[0], [1, 2]] output_shape [2, 3, 1] : memref<2x3xi8> into memref<2x3x1xi8>
  %sums = memref.alloca() : memref<2x1x1xi32>
  %zero = arith.constant 0 : i32
  linalg.fill ins(%zero : i32) outs(%sums : memref<2x1x1xi32>)
  linalg.batch_matmul ins(%left, %right : memref<2x1x3xi8>, memref<2x3x1xi8>) outs(%sums : memref<2x1x1xi32>)
  %c0 = arith.constant 0 : index
  %all = vector.transfer_read %sums[%c0, %c0, %c0], %zero : memref<2x1x1xi32>, vector<2x1x1xi32>
  vector.print %all : vector<2x1x1xi32>

  // The sum of booleans is their "or".
  %bits = memref.get_global @bits : memref<2xi1>
  %any = memref.alloca() : memref<i1>
  %false = arith.constant false
  linalg.fill ins(%false : i1) outs(%any : memref<i1>)
  linalg.dot ins(%bits, %bits : memref<2xi1>, memref<2xi1>) outs(%any : memref<i1>)
  %found = memref.load %any[] : memref<i1>
  vector.print %found : i1
  return
}
