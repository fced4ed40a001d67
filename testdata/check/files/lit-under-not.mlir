// RUN: not mlir-opt %s 2>&1 | FileCheck %s
func.func @f(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: hint expected-error "expected to fail"
  return
}
