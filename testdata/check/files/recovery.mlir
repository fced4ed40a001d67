// disable: unused-value
func.func @everyError(%m: memref<4x4xf32>, %i: index) -> f32 {
  %a = memref.load %m[%i, %i : memref<4x4xf32> // want: error syntax "']'"
  %b = memref.load %m[%i] : memref<4x4xf32> // want: error index-count
  %c = memref.load %m[%i, %i] : memref<4x4xf32 // want: error syntax "never closed"
  %d = memref.load %m[%i, %i] : memref<4x4xf33> // want: error syntax "f33"
  %e = memref.load %m[%i, // want: error syntax
  %f = arith.constant "open // want: error syntax
  %g memref.load %m[%i, %i] : memref<4x4xf32> // want: error syntax "'='"
  memref.store %a, %m[%c, %e] : memref<4x4xf32>
  memref.store %d, %m[%f, %g] : memref<4x4xf32>
  return %b : f32
}
// -----
func.func @halfTypedArrow(%n: index) - { // want: error syntax "'{'"
  %c = arith.addi %n, %n : index
  return
}
// -----
func.func @halfTypedAttributes(%n: index) attributes { // want: error syntax
  %c = arith.addi %n, %n : index
  return
}
// -----
%unfinished = // want: error syntax "the name of an op"
func.func @next() {
  return
}
// -----
func.func @missingBrace(%n: index) {
  scf.for %i = %n to %n step %n { // want: error syntax "never closed"
    %c = arith.constant 0 : index
  return
}
func.func @next() {
  return
}
// -----
func.func @extraBrace(%n: index) -> index {
    %c = arith.constant 0 : index
  } // want: error syntax "no '{'"
  return %n : index
}
// -----
// no oracle: the ops are in a foreign syntax
acme.kernel @k(%m: memref<8xf32>, %n: index) // want: hint unchecked
    attributes {acme.grid = [2, 2]} {
  %t, %u = acme.split %m
      : memref<8xf32> -> memref<4xf32>, memref<4xf32>
  acme.launch (%i) in (%size = %n) args(%half = %t) : memref<4xf32> {
    %x = memref.load %half[%i] : memref<4xf32>
    memref.store %x, %u[%i, %size] : memref<4xf32> // want: error index-count
    memref.store %x, %m[%i] : memref<4xf32> // want: error use-type
    acme.end
  }
}
// -----
func.func @brokenHeader(%m: memref<4xf32>, %n index) { // want: error syntax
  memref.load %m[] : memref<4xf32> // want: error index-count
  return
}
func.func @caller(%m: memref<4xf32>, %n: index) {
  call @brokenHeader(%m, %n) : (memref<4xf32>, index) -> ()
  scf.for %i = %n to step %n { // want: error syntax
    memref.load %m[%i, %i] : memref<4xf32> // want: error index-count
  }
  cf.br ^broken(%n : index)
^broken(%k index): // want: error syntax
  memref.load %m[%k] : memref<4xf32>
  return
}
