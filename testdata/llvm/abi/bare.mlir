// As descriptors.mlir, with bare pointers.
!row = memref<2xi64, strided<[1], offset: 2>>
func.func private @printI64(i64)
func.func private @make() -> memref<4xi64>
func.func private @second(!row) -> i64
func.func @main() {
  %m = call @make() : () -> memref<4xi64>
  %row = memref.subview %m[2] [2] [1] : memref<4xi64> to !row
  %x = call @second(%row) : (!row) -> i64
  call @printI64(%x) : (i64) -> ()
  return
}
// -----
!row = memref<2xi64, strided<[1], offset: 2>>
func.func @make() -> memref<4xi64> {
  %m = memref.alloc() : memref<4xi64>
  affine.for %i = 0 to 4 {
    %n = arith.index_cast %i : index to i64
    affine.store %n, %m[%i] : memref<4xi64>
  }
  return %m : memref<4xi64>
}
func.func @second(%row: !row) -> i64 {
  %x = affine.load %row[1] : !row
  return %x : i64
}
