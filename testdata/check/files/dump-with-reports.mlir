// no oracle: this is a tool's standard error
in.mlir:2:3: warning: something about this line
  %x = acme.op {
  ^
// -----// IR Dump After CSE (cse) //----- //
func.func @f(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: error index-count
  return
}

/src/in.mlir:1:1: error: the pass gave up
func.func @f(%m: memref<4xf32>) {
^
/src/in.mlir:1:1: note: the op was: "func.func"() ({
}) : () -> ()
// -----// IR Dump After Inliner (inline) //----- //
func.func @f() {
  retrun // want: error unknown-op
}

===-------------------------------------------------------------------------===
                               ... A report ...
===-------------------------------------------------------------------------===
    0.0054 ( 30.1%)  Parser
