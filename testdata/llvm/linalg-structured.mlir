// The linalg ops that have a form of their own. lower/llvm/linalg_test.go runs the named ones.
memref.global "private" @wide : memref<2x3xf32> = dense<[[1.0, -2.0, 3.5], [4.0, 5.0, -6.0]]>
memref.global "private" @row : memref<3xf32> = dense<[10.0, 20.0, 30.0]>
memref.global "private" @on : memref<2x3xi1> = dense<[[true, false, true], [false, false, true]]>

func.func private @printMemrefF32(memref<*xf32>)

func.func @show(%m: memref<2x3xf32>) {
  %any = memref.cast %m : memref<2x3xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  %wide = memref.get_global @wide : memref<2x3xf32>
  %row = memref.get_global @row : memref<3xf32>
  %on = memref.get_global @on : memref<2x3xi1>
  %out = memref.alloca() : memref<2x3xf32>
  %tall = memref.alloca() : memref<3x2xf32>

  linalg.broadcast ins(%row : memref<3xf32>) outs(%out : memref<2x3xf32>) dimensions = [0]
  call @show(%out) : (memref<2x3xf32>) -> ()
  linalg.map { arith.subf } ins(%out, %wide : memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  call @show(%out) : (memref<2x3xf32>) -> ()
  linalg.select ins(%on, %out, %wide : memref<2x3xi1>, memref<2x3xf32>, memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  call @show(%out) : (memref<2x3xf32>) -> ()

  linalg.transpose ins(%out : memref<2x3xf32>) outs(%tall : memref<3x2xf32>) permutation = [1, 0]
  linalg.reduce { arith.subf } ins(%tall : memref<3x2xf32>) outs(%row : memref<3xf32>) dimensions = [1]
  linalg.reduce ins(%wide : memref<2x3xf32>) outs(%row : memref<3xf32>) dimensions = [0]
    (%x: f32, %sum: f32) {
      %square = arith.mulf %x, %x : f32 // emits: %square = fmul float %x, %x
      %next = arith.addf %sum, %square : f32
      linalg.yield %next : f32
    }
  linalg.elementwise kind=#linalg.elementwise_kind<div>
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
    ins(%tall, %row : memref<3x2xf32>, memref<3xf32>) outs(%out : memref<2x3xf32>)
  call @show(%out) : (memref<2x3xf32>) -> ()

  %square3 = memref.alloca() : memref<3x3xf32>
  linalg.broadcast ins(%row : memref<3xf32>) outs(%square3 : memref<3x3xf32>) dimensions = [1]
  linalg.contract
    indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%tall, %square3 : memref<3x2xf32>, memref<3x3xf32>) outs(%out : memref<2x3xf32>)
  call @show(%out) : (memref<2x3xf32>) -> ()

  %least = arith.constant -1.0 : f64
  %most = arith.constant 8.0 : f64
  %seed = arith.constant 7 : i32
  linalg.fill_rng_2d ins(%least, %most, %seed : f64, f64, i32) outs(%out : memref<2x3xf32>)
  call @show(%out) : (memref<2x3xf32>) -> ()
  return
}
