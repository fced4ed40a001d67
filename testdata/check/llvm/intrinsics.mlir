func.func @f(%x: f32, %p: !llvm.ptr, %yes: i1, %n: i32) {
  %y = llvm.call_intrinsic "llvm.sqrt"(%x) {fastmathFlags = #llvm.fastmath<fast>} : (f32 {llvm.noundef}) -> f32
  llvm.call_intrinsic "llvm.assume"(%yes) ["align"(%p, %n : !llvm.ptr, i32), "cold"()] : (i1) -> ()
  return
}
// -----
func.func @f() {
  llvm.call_intrinsic "trap"() : () -> () // want: error attribute "starts with"
  return
}
// -----
func.func @f(%i: index) {
  llvm.call_intrinsic "llvm.use"(%i) : (index) -> () // want: error op-type
  return
}
// -----
func.func @f(%x: f32) {
  %y = llvm.call_intrinsic "llvm.sqrt"(%x) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<fast>} // want: warning old-spelling
  return
}
// -----
func.func @f(%x: f32) {
  "llvm.call_intrinsic"(%x) <{intrin = "llvm.trap", op_bundle_sizes = array<i32: 2>, op_bundle_tags = ["a"], operandSegmentSizes = array<i32: 0, 1>}> : (f32) -> () // want: error operand-count
  return
}
// -----
func.func @f() {
  "llvm.call_intrinsic"() <{intrin = "llvm.trap", op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 0, 0>}> : () -> () // want: error attribute "one per bundle"
  return
}
// -----
// a case per line
func.func @vectors(%row: vector<4xf32>, %tile: vector<2x2xf32>) {
  llvm.call_intrinsic "llvm.sqrt"(%row) : (vector<4xf32>) -> vector<4xf32>
  llvm.call_intrinsic "llvm.sqrt"(%tile) : (vector<2x2xf32>) -> vector<4xf32> // want: error op-type
  return
}
