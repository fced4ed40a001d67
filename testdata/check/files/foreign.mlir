// disable: unused-value
// no oracle: the ops are in a foreign syntax. Each error shows that the code around it is read.
!m = memref<4xf32>
func.func @continued(%m: !m, %i: index) {
  %a, %b:2 = acme.split %m, // want: hint unchecked "acme"
      %i
      {acme.mode = #acme.mode<a => b>}
      : !m, index
      -> !acme.pair<(i32) -> i32, [x -> y]>
  %untyped = acme.make
  memref.load %a[%b#1] : !m
  memref.load %untyped[] : memref<f64>
  memref.load %m[%b#2] : !m // want: error undefined
  shape.const_size 4 // want: hint unchecked
  llvm.no_such_op // want: hint unchecked "only some ops"
  return
}
func.func @bindings(%m: !m, %i: index) {
  acme.typed (%a: !m, %k: index) {
    memref.load %a[%k] : !m
    memref.load %a[%k] : memref<8xf32> // want: error use-type
  }
  acme.assigned %a = %m to %i {
    memref.load %a[] : !m // want: error index-count
  }
  acme.grid (%x, %y) in (%i, %i) {
    memref.load %m[%x, %y] : !m // want: error index-count
  }
  %r = acme.arrow %m -> %a {
    memref.load %a[%nowhere] : !m // want: error undefined
    acme.yield %a
  } else {
    acme.yield %m : !m
  } : !m -> !m
  memref.load %r[%k] : !m // want: error undefined "%k"
  return
}
func.func @operandsInBraces(%m: !m, %i: index) {
  %sized = acme.alloc : !acme.buffer<?x?>{%i, %i}
  acme.map [%i -> %i, (%i) => {%m}] {
    memref.load %m[] : !m // want: error index-count
  }
  return
}
func.func @successors(%i: index) -> index {
  acme.branch %i, ^left(%i : index), ^right
^left(%k: index):
  acme.jump ^right
^right:
  return %k : index // want: error dominance
}
// A foreign op may be a symbol, a symbol table and a graph region, and may choose a default dialect.
acme.global private @table : !m
acme.circuit @top {
  %late = arith.addi %early, %early : i32
  %early = wire : i32
  func.func @inside() {
    %t = memref.get_global @table : !m
    call @continued(%t) : (!m) -> () // want: error signature
    acme.return
  }
}
func.func @foreignTypes(%m: memref<4x!acme.number, #acme.tiles<2>>, %x: !acme.number, %i: index) {
  memref.store %x, %m[%i] : memref<4x!acme.number, #acme.tiles<2>>
  memref.subview %m[1] [2] [1] : memref<4x!acme.number, #acme.tiles<2>> to memref<2x!acme.number, #acme.tiles<1>>
  arith.addf %x, %x : !acme.number
  arith.constant #acme.zero
  arith.constant 1.0 : !acme.number
  memref.load %m[] : memref<4x!acme.number, #acme.tiles<2>> // want: error index-count
  return
}
// -----
func.func @wrongParents(%x: f32) {
  "acme.region"() ({
    scf.yield // want: error placement "not in acme.region"
  }) : () -> ()
  return
}
// -----
func.func @wrongEnd() {
  scf.while : () -> () { // want: error terminator "ends with scf.condition, not acme.exit"
    "acme.exit"() : () -> ()
  } do {
    scf.yield
  }
  return
}
// -----
func.func @impliedEnd(%c: i1) {
  scf.if %c {
    "acme.last"() : () -> ()
  }
  return
}
// -----
// no oracle: it does not know acme
func.func @misspeltReturn(%x: f32) -> f32 {
  %y = acme.twice %x : f32
  retrun %y : f32 // want: error unknown-op // fix: return
}
