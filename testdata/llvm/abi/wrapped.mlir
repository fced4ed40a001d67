// wrapped.c calls @scaledRow, and defines @scale.
!row = memref<?xi32, strided<[1], offset: ?>>
func.func private @scale(!row, i32) -> !row attributes {llvm.emit_c_interface}
func.func @scaledRow(%m: memref<?x?xi32>, %i: index, %by: i32) -> !row attributes {llvm.emit_c_interface} {
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c1 : memref<?x?xi32>
  %row = memref.subview %m[%i, 0] [1, %n] [1, 1] : memref<?x?xi32> to !row
  %scaled = call @scale(%row, %by) : (!row, i32) -> !row
  return %scaled : !row
}
