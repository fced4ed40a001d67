func.func @misalignment(%m: memref<*xf32>, %to: index) {
  %address = memref.extract_aligned_pointer_as_index %m : memref<*xf32> -> index
  %off = arith.remui %address, %to : index
  vector.print %off : index
  return
}
func.func @grow(%m: memref<?xf32>, %n: index) -> memref<?xf32> {
  %grown = memref.realloc %m(%n) : memref<?xf32> to memref<?xf32>
  return %grown : memref<?xf32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c256 = arith.constant 256 : index
  %x = arith.constant 1.5 : f32
  %heap = memref.alloc(%c3) {alignment = 256} : memref<?xf32> // emits: %heap.allocated = call ptr @malloc(i64 268)
  %stack = memref.alloca() {alignment = 256} : memref<5xf32>
  %h = memref.cast %heap : memref<?xf32> to memref<*xf32>
  %s = memref.cast %stack : memref<5xf32> to memref<*xf32>
  call @misalignment(%h, %c256) : (memref<*xf32>, index) -> ()
  call @misalignment(%s, %c256) : (memref<*xf32>, index) -> ()
  %promised = memref.assume_alignment %heap, 256 : memref<?xf32>
  %apart:2 = memref.distinct_objects %promised, %stack : memref<?xf32>, memref<5xf32>
  memref.store %x, %apart#0[%c0] : memref<?xf32>
  %larger = call @grow(%heap, %c256) : (memref<?xf32>, index) -> memref<?xf32>
  %smaller = call @grow(%larger, %c3) : (memref<?xf32>, index) -> memref<?xf32>
  %kept = memref.alloca_scope -> f32 {
    %slot = memref.alloca() : memref<memref<?xf32>>
    memref.store %smaller, %slot[] : memref<memref<?xf32>>
    %again = memref.load %slot[] : memref<memref<?xf32>>
    %first = memref.load %again[%c0] {nontemporal = true} : memref<?xf32>
    memref.alloca_scope.return %first : f32
  }
  vector.print %kept : f32
  memref.dealloc %smaller : memref<?xf32>
  return
}
