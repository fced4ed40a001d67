// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: func @twice(
// CHECK-SAME: %[[X:.*]]: f32
// CHECK: %[[SUM:.*]] = arith.addf %[[X]], %[[X]]
//@ definition X]],
//@ references X]],
//@ rename X]], => ARG
//@ rename X]], => SUM
//@ rename X]], => 1st
// CHECK: return %[[S]]
//@ complete [[S|]]
// CHECK-NOT: @twice_more
func.func @twice(%x: f32) -> f32 {
//@ rename @twice => double
  %y = arith.addf %x, %x : f32
  return %y : f32
}
// CHECK-LABEL: func @other(
// CHECK-SAME: %[[X:.*]]: f32
// CHECK: return %[[X]]
//@ references X]]
