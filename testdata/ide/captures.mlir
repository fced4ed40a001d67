// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: func @twice(
// CHECK-SAME: %[[X:.*]]: f32
// CHECK: %[[SUM:.*]] = arith.addf %[[X]], %[[X]]
//@ definition X]],
//| // CHECK-SAME: %[[«X»:.*]]: f32
//@ references X]],
//| // CHECK-SAME: %[[«X»:.*]]: f32  (defines)
//| // CHECK: %[[SUM:.*]] = arith.addf %[[«X»]], %[[X]]
//| // CHECK: %[[SUM:.*]] = arith.addf %[[X]], %[[«X»]]
//@ rename X]], => ARG
//| was X
//| // CHECK-SAME: %[[ARG:.*]]: f32
//| // CHECK: %[[SUM:.*]] = arith.addf %[[ARG]], %[[ARG]]
//@ rename X]], => SUM
//| refused: SUM is already in use on line 4
//@ rename X]], => 1st
//| refused: FileCheck does not allow the name '1st'
// CHECK: return %[[S]]
//@ complete [[S|]]
//| S → SUM  (line 4)
// CHECK-NOT: @twice_more
func.func @twice(%x: f32) -> f32 {
//@ rename @twice => double
//| was twice
//| // CHECK-LABEL: func @double(
//| func.func @double(%x: f32) -> f32 {
  %y = arith.addf %x, %x : f32
  return %y : f32
}
// CHECK-LABEL: func @other(
// CHECK-SAME: %[[X:.*]]: f32
// CHECK: return %[[X]]
//@ references X]]
//| // CHECK-SAME: %[[«X»:.*]]: f32  (defines)
//| // CHECK: return %[[«X»]]
//@ colours CHECK: return
//| CHECK: attribute, X value
