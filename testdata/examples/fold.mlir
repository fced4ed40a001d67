// A lit test. The lenses on the next line run it, and step through its passes.
// RUN: mlir-opt %s --inline --cse --symbol-dce --canonicalize | FileCheck %s

func.func private @last(%m: memref<8xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<8xf32>
  return %x : f32
}

// CHECK-LABEL: func.func @pick(
// CHECK-SAME:      %[[M:.+]]: memref<8xf32>
// CHECK-NEXT:    %[[SEVEN:.+]] = arith.constant 7
// CHECK-NEXT:    memref.load %[[M]][%[[SEVEN]]]
func.func @pick(%m: memref<8xf32>) -> f32 {
  %three = arith.constant 3 : index
  %four = arith.constant 4 : index
  %i = arith.addi %three, %four : index
  %x = call @last(%m, %i) : (memref<8xf32>, index) -> f32
  return %x : f32
}
