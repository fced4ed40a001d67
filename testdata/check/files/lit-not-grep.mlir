// RUN: mlir-opt %s | not grep alloc
func.func @f(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: error index-count
  return
}
