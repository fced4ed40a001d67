// disable: unused-value
// with TableGen
// no oracle: the dialects are in testdata
func.func @after_destroy(%x: f32) -> f32 {
  %ring, %start = ring.create : memref<8xf32>, !ring.cursor<8>
  %items = ring.filled %ring : memref<8xf32> to memref<?xf32>
  ring.destroy %ring : memref<8xf32>
  %next = ring.push wait %x into %ring at %start : memref<8xf32>, !ring.cursor<8> // want: warning use-after-free "written"
  %first = affine.load %items[0] : memref<?xf32> // want: warning use-after-free "a view of %ring"
  memref.dealloc %ring : memref<8xf32> // want: warning double-free
  return %first : f32
}

func.func @never_destroyed() -> f32 {
  %ring, %start = ring.create : memref<8xf32>, !ring.cursor<8> // want: hint leak
  %first = ring.peek %ring at %start : memref<8xf32>, !ring.cursor<8>
  return %first : f32
}

lab.func @parsed_by_cpp(%m: memref<4xf32>) {
  lab.release(%m) : memref<4xf32>
  %x = affine.load %m[0] : memref<4xf32> // want: warning use-after-free "lab.release"
  lab.return
}
