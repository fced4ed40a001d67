// Upstream steps through the column with the stride of its dimension of size 1, and prints 2.
// prints: 5
memref.global @g : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
func.func @main() {
  %c1 = arith.constant 1 : index
  %g = memref.get_global @g : memref<3x4xi32>
  %s = memref.subview %g[0, 1] [3, %c1] [1, 1] : memref<3x4xi32> to memref<3x?xi32, strided<[4, 1], offset: 1>>
  %c = memref.collapse_shape %s [[0, 1]] // note: if source dimension 1 has size 1
      : memref<3x?xi32, strided<[4, 1], offset: 1>> into memref<?xi32, strided<[?], offset: 1>>
  %x = memref.load %c[%c1] : memref<?xi32, strided<[?], offset: 1>>
  vector.print %x : i32
  return
}
