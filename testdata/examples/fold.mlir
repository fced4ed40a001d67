// A lit test. The lenses on the next line run it, and step through its passes.
// RUN: mlir-opt %s --inline --cse --symbol-dce --canonicalize | FileCheck %s

func.func private @sum(%a: index, %b: index) -> index {
  %sum = arith.addi %a, %b : index
  return %sum : index
}

// CHECK-LABEL: func.func @pick(
// CHECK-SAME:      %[[M:.+]]: memref<8xf32>
// CHECK-NEXT:    %[[SEVEN:.+]] = arith.constant 7
// CHECK-NEXT:    memref.load %[[M]][%[[SEVEN]]]
func.func @pick(%m: memref<8xf32>) -> f32 {
  %three = arith.constant 3 : index
  %four = arith.constant 4 : index
  %i = call @sum(%three, %four) : (index, index) -> index
  %x = memref.load %m[%i] : memref<8xf32>
  return %x : f32
}
