// RUN: mlir-opt %s
// XFAIL: *
func.func @f(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: hint expected-error "expected to fail"
  return
}
