func.func @ignored(%m: memref<4xf32>) {
  affine.load %m[4] : memref<4xf32> // want: warning out-of-bounds // fix: Ignore out-of-bounds
  affine.load %m[4] : memref<4xf32> // memref-lsp: ignore
  affine.load %m[4] : memref<4xf32> // memref-lsp: ignore out-of-bounds
  affine.load %m[4] : memref<4xf32> // on purpose; memref-lsp: ignore leak, out-of-bounds
  affine.load %m[4] : memref<4xf32> // memref-lsp: ignore leak // want: warning out-of-bounds // fix: out-of-bounds,
  // memref-lsp: ignore
  affine.load %m[4] : memref<4xf32> // want: warning out-of-bounds
  return
}
// -----
// no oracle: MLIR does not read our comments
func.func @errors(%m: memref<4xf32>) {
  affine.load %m[] : memref<4xf32> // memref-lsp: ignore index-count
  affine.load %m[] : memref<4xf32> // memref-lsp: ignore
  affine.load %m[] : memref<4xf32> // memref-lsp: ignore leak // want: error index-count
  return
}

// -----

func.func @in_a_string(%m: memref<4xf32>) {
  %x = affine.load %m[4] {note = "\"// memref-lsp: ignore"} : memref<4xf32> // want: warning out-of-bounds
  return
}
