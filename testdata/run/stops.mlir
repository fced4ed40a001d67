// arg: 0
func.func @f(%x: i32) {
  %y = arith.remui %x, %x : i32 // fault: division-by-zero: arith.remui divides by zero
  return
}
// -----
// arg: -128
// arg: -1
func.func @f(%x: i8, %y: i8) {
  %z = arith.divsi %x, %y : i8 // fault: division-overflow
  return
}
// -----
// A fault in the body that a named op implies is that op's.
// arg: [4, 0]
func.func @f(%m: memref<2xi32>) {
  linalg.div ins(%m, %m : memref<2xi32>, memref<2xi32>) outs(%m : memref<2xi32>) // fault: division-by-zero: linalg.div divides by zero // note: d0 = 1
  return
}
// -----
// arg: false
func.func @f(%holds: i1) {
  cf.assert %holds, "sizes differ" // fault: failed-assert: %holds is false: sizes differ
  return
}
// -----
// arg: 0
func.func @f(%step: index, %end: index) {
  scf.for %i = %end to %end step %step {
  }
  scf.for %i = %step to %end step %step { // fault: step: a step must be positive, not 0
  }
  return
}
// -----
func.func @main() {
  ub.unreachable // fault: unreachable
}
// -----
// An op is a gap only where the run gets to it.
// arg: false
func.func @f(%never: i1) {
  scf.if %never {
    "other.first"() : () -> ()
  }
  vector.print str "before\n" // prints: before
  "other.second"() : () -> () // fault: gap: other.second cannot be run
  return
}
// -----
func.func @main() {
  %t = tensor.empty() : tensor<4xf32> // fault: gap: tensor.empty cannot be run: it works on tensor<4xf32>; bufferize
  return
}
// -----
func.func private @unlink(i32)
func.func @f(%x: i32) {
  call @unlink(%x) : (i32) -> () // fault: gap: func.call cannot be run: @unlink has no body
  return
}
// -----
func.func private @sqrtf(f64) -> f64
func.func @f(%x: f64) {
  %y = call @sqrtf(%x) : (f64) -> f64 // fault: gap: func.call cannot be run: the library's @sqrtf has the type (f32) -> f32
  return
}
// -----
// limits: 1000
func.func @main() {
  %true = arith.constant true
  scf.while : () -> () { // fault: limit: the run passes its limit of 1000 steps
    scf.condition(%true)
  } do {
    scf.yield
  }
  return
}
// -----
// limits: 0 100000
func.func @main() {
  affine.for %i = 0 to 1000 {
    %freed = memref.alloc() : memref<10000xi8>
    memref.dealloc %freed : memref<10000xi8>
  }
  affine.for %i = 0 to 1000 { // note: %i = 9
    %kept = memref.alloca() : memref<10000xi8> // fault: limit: this needs 9.8 KiB
  }
  return
}
// -----
// limits: 0 0 5
func.func @main() {
  affine.for %i = 0 to 1000 {
    vector.print %i : index // fault: limit: the output passes its limit of 5 bytes // prints: 0 1 2
  }
  return
}
// -----
func.func @main() {
  call @main() : () -> () // fault: limit: calls and the regions around them nest more than
  return
}
