// The ring dialect is defined in RingOps.td. Move ring.destroy above ring.peek to see a use after free.
func.func @echo(%x: f32) -> f32 {
  %ring, %start = ring.create : memref<8xf32>, !ring.cursor<8>
  %next = ring.push wait %x into %ring at %start : memref<8xf32>, !ring.cursor<8>
  %end = ring.push overwrite %x into %ring at %next : memref<8xf32>, !ring.cursor<8>
  %first = ring.peek %ring at %start : memref<8xf32>, !ring.cursor<8>
  ring.destroy %ring : memref<8xf32>
  return %first : f32
}
