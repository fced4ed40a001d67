// RUN: mlir-opt %s -convert-to-llvm -verify-diagnostics
// expected-error@+1 {{the pass may object}}
func.func private @f()
