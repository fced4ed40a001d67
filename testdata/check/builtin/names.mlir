// disable: unused-value
#identity = affine_map<(i, j) -> (i, j)>
!tile = memref<4x4xf32, #identity, 0>
func.func private @pair(index) -> (f32, f32)
func.func @valid(%m: !tile {acme.tag}, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %p:2 = call @pair(%n) : (index) -> (f32, f32)
  %sum = scf.for %i = %c0 to %n step %n iter_args(%acc = %p#1) -> (f32) {
    %sum = memref.load %m[%i, %i] : memref<4x4xf32>
    scf.yield %sum : f32
  }
  return %sum : f32
}
// -----
func.func @undefined(%m: memref<4xf32>) {
  %x = memref.load %m[%i] : memref<4xf32> // want: error undefined "%i"
  return
}
// -----
func.func @pastTheGroup() -> i1 {
  %p:2 = builtin.unrealized_conversion_cast to i1, i1
  %q = arith.constant true
  return %p#2 : i1 // want: error undefined
}
// -----
func.func @redefined(%n: index) {
  scf.for %i = %n to %n step %n {
    %n = arith.constant 0 : index // want: error redefined
  }
  return
}
// -----
func.func @otherType(%m: memref<4xf32>, %i: index) {
  %x = memref.load %m[%i] : memref<5xf32> // want: error use-type "memref<4xf32>"
  return
}
// -----
func.func @tooEarly(%m: memref<4xf32>) {
  %x = memref.load %m[%i] : memref<4xf32> // want: error dominance
  %i = arith.constant 0 : index
  return
}
// -----
func.func @oneBranch() -> i1 {
  "acme.branch"()[^a, ^b] : () -> () // want: hint unchecked
^a:
  %x = arith.constant true
  "acme.jump"()[^b] : () -> ()
^b:
  return %x : i1 // want: error dominance
}
// -----
%outer = arith.constant true
func.func @isolated() -> i1 {
  return %outer : i1 // want: error isolation
}
// -----
func.func private @twice()
func.func private @twice() // want: error redefined
// -----
func.func @noCallee() {
  call @gone() : () -> () // want: error symbol
  return
}
// -----
func.func @misspelt(%m: memref<f32>) {
  %x = memref.laod %m[] : memref<f32> // want: error unknown-op // fix: memref.load
  return
}
// -----
func.func private @early(!late) // want: error alias "before its definition"
!late = i32
// -----
func.func @takenAndUndefined(%n: index) {
  %n = arith.addi // want: error redefined
      %gone, %gone : index // want: error undefined
  return
}
