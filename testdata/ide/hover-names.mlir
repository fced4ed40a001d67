// One row, déjà padded.
!row = memref<4xf32, strided<[2]>>
//@ hover !row
//| ```mlir
//| // One row, déjà padded.
//| !row = memref<4xf32, strided<[2]>>
//| ```
//| ```text
//| 4 elements, 16 bytes, spread over 28 bytes; not contiguous.
//| [i] is element 2*i of the buffer.
//|
//|   # . # . # . #
//| ```
!t0 = tuple<vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>>
!t1 = tuple<!t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0>
!t2 = tuple<!t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1>
//@ hover !t2
//| ```mlir
//| !t2 = tuple<!t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1>
//| ```
memref.global constant @"<b>é```</b>" : memref<1000000000xf32> = dense<1.0>
//@ hover @
//| ``````mlir
//| memref.global constant @"<b>é```</b>" : memref<1000000000xf32> = dense<1.0>
//| ``````
//| ```text
//| 1000000000 elements, 4000000000 bytes (3.7 GiB); contiguous.
//| [i] is element i of the buffer.
//| ```
// CHECK-LABEL: @f
// Adds *nothing*  <i>up</i>.
func.func @f(%deep: !t2, // a remark
             %x: f32) -> f32 attributes {note = "a  `b` memref<4xf32>"} {
//@ hover 4xf32
//| nothing
  %g = memref.get_global @"<b>é```</b>" : memref<1000000000xf32>
//@ hover %g
//| ```mlir
//| %g : memref<1000000000xf32>
//| ```
//| ```text
//| A constant global buffer. 1000000000 elements, 4000000000 bytes (3.7 GiB); contiguous.
//| [i] is element i of the buffer.
//| ```
  %splat = arith.constant dense<0.5> : vector<1000000000xf32>
//@ hover %splat
//| ```mlir
//| %splat : vector<1000000000xf32>
//| ```
  %half = arith.constant 0.5 : f32 // %x
//@ hover %half
//| ```mlir
//| %half : f32 = 0.5
//| ```
//@ hover %x
//| nothing
  %r:2 = "test.pair"(%deep) : (!t2) -> (f32, i1)
//@ hover %r
//| ```mlir
//| %r#0 : f32
//| %r#1 : i1
//| ```
//@ hover %deep
//| ```mlir
//| %deep : tuple<tuple<tuple<vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>>, tuple<vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>>, tuple<vector<4xf32>, vector<4xf32>, vector<4xf32>, vec…
//| ```
//@ hover test.pair
//| ```mlir
//| "test.pair"
//| ```
//| This op is not known, so it is not checked. Known ops inside it are.
  %y = func.call @f(%deep, %r#0) : (!t2, f32) -> f32
//@ hover @f
//| ```mlir
//| // Adds *nothing*  <i>up</i>.
//| func.func @f(%deep: !t2, %x: f32) -> f32 attributes {note = "a  `b` memref<4xf32>"}
//| ```
//@ hover %r#0
//| ```mlir
//| %r#0 : f32
//| ```
  cf.br ^exit(%y : f32)
//@ hover ^exit
//| ```mlir
//| ^exit(%z: f32):
//| ```
^exit(%z: f32):
  return %z : f32
}
