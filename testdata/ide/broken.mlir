func.func @broken(%m: memref<2x4xf32>, %i: index) {
  %lost = memref.load %m[%i : memref<2x4xf32>
//@ hover %lost
//| ```mlir
//| %lost
//| ```
//| Defined on line 2, by an op whose types are not known.
//@ references %i
//| func.func @broken(%m: memref<2x4xf32>, «%i»: index) {  (defines)
//| %lost = memref.load %m[«%i» : memref<2x4xf32>
//| foreign.loop %k = «%i» to %i {
//| foreign.loop %k = %i to «%i» {
  %opaque = foreign.make %m <weird>
  foreign.loop %k = %i to %i {
    %row = memref.subview %m[1, 0] [1, 4] [1, 1] : memref<2x4xf32> to memref<4xf32, strided<[1], offset: 4>>
//@ hover %row
//| ```mlir
//| %row : memref<4xf32, strided<[1], offset: 4>>
//| ```
//| ```text
//| A view of %m. 4 elements, 16 bytes; contiguous.
//| [i] is element 4 + i of the buffer.
//| Dimension 0 of %m is dropped.
//|
//|   . . . .
//|   # # # #
//| ```
//@ inlays
//|     %row «in %m»
    memref.store %lost, %opaque[%k] : memref<16xf32>
//@ hover %opaque
//| ```mlir
//| %opaque : memref<16xf32>
//| ```
//| ```text
//| 16 elements, 64 bytes; contiguous.
//| [i] is element i of the buffer.
//| ```
//@ definition %k
//| foreign.loop «%k» = %i to %i {
//@ colours
//| memref.store op, %lost value, %opaque value, %k value+argument, memref type, f32 type
    memref.dealloc %
//@ complete %|
//| % → %row  (memref<4xf32, strided<[1], offset: 4>>)
//| % → %m  (memref<2x4xf32>)
//| % → %k
  } finally {
    foreign.use %k, %nowhere
//@ rename %k => trip
//| was k
//| foreign.loop %trip = %i to %i {
//| memref.store %lost, %opaque[%trip] : memref<16xf32>
//| foreign.use %trip, %nowhere
//@ rename %nowhere => x
//| refused: only a value, block, symbol, alias or capture that this file defines can be renamed
  }
  return

func.func @next() {
//@ outline
//| function @broken  (memref<2x4xf32>, index) -> ()
//| function @next  () -> ()
//@ folds
//| func.func @broken(%m: memref<2x4xf32>, %i: index) «{ … }»
//| foreign.loop %k = %i to %i «{ … memref.dealloc %»
//| } finally «{ … foreign.use %k, %nowhere»
//| func.func @next() «{ … return»
   return
}
