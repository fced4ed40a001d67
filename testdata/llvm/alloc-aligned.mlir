// options: aligned-alloc
func.func @main() {
  %c3 = arith.constant 3 : index
  %c64 = arith.constant 64 : index
  %asked = memref.alloc(%c3) {alignment = 64} : memref<?xf32> // emits: call ptr @aligned_alloc(i64 64, i64 64)
  %natural = memref.alloc() : memref<3xi8> // emits: call ptr @aligned_alloc(i64 16, i64 16)
  %wide = memref.alloc() : memref<3xvector<16xf32>> // emits: call ptr @aligned_alloc(i64 64, i64 192)
  %address = memref.extract_aligned_pointer_as_index %asked : memref<?xf32> -> index
  %off = arith.remui %address, %c64 : index
  vector.print %off : index
  memref.dealloc %asked : memref<?xf32>
  return
}
