!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
func.func @f(%address: i64, %named: !llvm.struct<"pair", packed (i8, !llvm.ptr<1>)>) -> (i64, i64, !llvm.ptr<1>) {
  %p = llvm.inttoptr %address : i64 to !llvm.ptr
  %q = llvm.inttoptr %address dereferenceable<bytes = 4, mayBeNull = true> : i64 to !llvm.ptr
  %size = llvm.mlir.constant(4 : index) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %sizes = llvm.mlir.undef : !llvm.array<1 x i64>
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %null, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %p, %d1[1] : !llvm.struct<(!llvm.ptr, !llvm.ptr, i64, array<1 x i64>, array<1 x i64>)>
  %d3 = llvm.insertvalue %size, %d2[3, 0] : !descriptor
  %d4 = llvm.insertvalue %sizes, %d3[4] : !descriptor
  %again = llvm.extractvalue %d4[3, 0] : !descriptor
  %second = llvm.extractvalue %named[1] : !llvm.struct<"pair", packed (i8, !llvm.ptr<1>)>
  %back = llvm.ptrtoint %q : !llvm.ptr to i64
  return %again, %back, %second : i64, i64, !llvm.ptr<1>
}
// -----
func.func @f(%address: index) -> !llvm.ptr {
  %p = llvm.inttoptr %address : index to !llvm.ptr // want: error op-type
  return %p : !llvm.ptr
}
// -----
func.func @f(%d: !llvm.struct<(ptr, i64)>, %size: i32) -> !llvm.struct<(ptr, i64)> {
  %e = llvm.insertvalue %size, %d[1] : !llvm.struct<(ptr, i64)> // want: error use-type
  return %e : !llvm.struct<(ptr, i64)>
}
