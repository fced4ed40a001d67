// A memref that is put together from an address, and private and sparse globals.
!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
memref.global "private" @scratch : memref<2xi32>
memref.global "private" constant @sparse : memref<2x3xi32> = sparse<[[0, 1], [1, 2]], [5, 6]>
memref.global "private" constant @diagonal : memref<2x2xi32> = sparse<1, 7>
memref.global "private" constant @long : memref<5x8xi32> = sparse<[[4, 7], [1, 7], [2, 0]], [1, 2, 3]>
func.func private @printMemrefI32(memref<*xi32>)

func.func @wrap(%address: i64, %size: i64) -> memref<?xi32> {
  %zero = llvm.mlir.constant(0 : index) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %pointer = llvm.inttoptr %address : i64 to !llvm.ptr // emits: %pointer = inttoptr i64 %address to ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %d0 = llvm.mlir.undef : !descriptor
  %d1 = llvm.insertvalue %null, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %pointer, %d1[1] : !llvm.struct<(!llvm.ptr, !llvm.ptr, i64, array<1 x i64>, array<1 x i64>)>
  %d3 = llvm.insertvalue %zero, %d2[2] : !descriptor
  %sizes0 = llvm.mlir.poison : !llvm.array<1 x i64>
  %sizes = llvm.insertvalue %size, %sizes0[0] : !llvm.array<1 x i64>
  %d4 = llvm.insertvalue %sizes, %d3[3] : !descriptor
  %d5 = llvm.insertvalue %one, %d4[4, 0] : !descriptor
  %m = builtin.unrealized_conversion_cast %d5 : !descriptor to memref<?xi32>
  return %m : memref<?xi32>
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %scratch = memref.get_global @scratch : memref<2xi32>
  memref.store %seven, %scratch[%c1] : memref<2xi32>
  %d = builtin.unrealized_conversion_cast %scratch : memref<2xi32> to !descriptor
  %aligned = llvm.extractvalue %d[1] : !descriptor
  %size = llvm.extractvalue %d[3, 0] : !descriptor
  %address = llvm.ptrtoint %aligned : !llvm.ptr to i64
  %same = call @wrap(%address, %size) : (i64, i64) -> memref<?xi32>
  %x = memref.load %same[%c1] : memref<?xi32>
  vector.print %x : i32
  vector.print %size : i64

  %sparse = memref.get_global @sparse : memref<2x3xi32>
  %a = memref.cast %sparse : memref<2x3xi32> to memref<*xi32>
  call @printMemrefI32(%a) : (memref<*xi32>) -> ()
  %diagonal = memref.get_global @diagonal : memref<2x2xi32>
  %b = memref.cast %diagonal : memref<2x2xi32> to memref<*xi32>
  call @printMemrefI32(%b) : (memref<*xi32>) -> ()
  %long = memref.get_global @long : memref<5x8xi32>
  %c = memref.cast %long : memref<5x8xi32> to memref<*xi32>
  call @printMemrefI32(%c) : (memref<*xi32>) -> ()
  %lanes = arith.constant sparse<[[1]], [2.5]> : vector<3xf32>
  vector.print %lanes : vector<3xf32>
  return
}
