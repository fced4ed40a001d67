// RUN: mlir-opt %s -split-input-file -verify-diagnostics
// a case per line
func.func @sameLine(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // expected-error {{any words}} // want: hint expected-error "takes 1 index"
  memref.load %m[] : memref<4xf32> // expected-error-re {{a{{.*}}b}} // want: hint expected-error
  memref.load %m[] : memref<4xf32> // expected-warning {{no error}} // want: error index-count
  return
}
// -----
func.func @otherLines(%m: memref<4xf32>) {
  // expected-error@+1 {{next}}
  memref.load %m[] : memref<4xf32> // want: hint expected-error
  // expected-error @below {{past other expectations}}
  // expected-note @below {{like this one}}
  memref.load %m[] : memref<4xf32> // want: hint expected-error
  memref.load %m[] : memref<4xf32> // want: hint expected-error
  // expected-error@above {{before}}
  memref.load %m[] : memref<4xf32> // want: hint expected-error

  // expected-error@-2 {{further back}}
  memref.load %m[] : memref<4xf32> // want: error index-count
  return
}
// -----
func.func @blamedOnTheLoop(%i: index) {
  // expected-error@+1 {{we blame the yield}}
  scf.for %k = %i to %i step %i {
    scf.yield %k : index // want: hint expected-error
  }
  return
}
// -----
func.func @blamedOnWhatPrecedes() {
  arith.constant 1 : i8 // expected-error {{we blame the stray line}}
    : i8 // want: hint expected-error
  return
}
// -----
func.func @blamedOnWhatFollows(%x: f32) {
  linalg.fill ins(%x : f32) // want: hint expected-error
  return // expected-error {{we blame the op without outs}}
}
// -----
func.func @blamedOnItsNextLine(%m: memref<4xf32>) {
  memref.cast %m : memref<4xf32> // want: hint expected-error
    into memref< // expected-error {{we blame the line that lacks 'to'}}
      ?xf32>
  return
}
// -----
// expected-error@+1 {{nothing is wrong}} // want: warning unmet-expectation
func.func private @unmet()
// -----
// expected-error@+1 {{its dialect may object}}
"acme.op"() : () -> () // want: hint unchecked
// -----
// expected-error@+1 {{and so may this one}}
func.func private @tagged() attributes {acme.tag}
// -----
// Each section has its own symbols and aliases.
!own = i1
func.func private @unmet(!own)
// -----
// no oracle: it divides at any comment that starts like a divider
func.func private @twice()
// ---------- helpers ----------
func.func private @twice() // want: error redefined
// -----
func.func @readsNoFurther(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: error index-count
  // expected-error@+1 {{the parser stops here}}
  memref.load %m : memref<4xf32> // want: hint expected-error "as expected"
  memref.load %m[] : memref<4xf32> // want: hint expected-error "stops reading"
  return
}
// -----
// no oracle: it does not know acme
func.func @anotherParserStops(%m: memref<4xf32>) { // want: hint expected-error "never closed"
  // expected-error@+1 {{acme's parser stops here}}
  acme.op what
  memref.load %m[] : memref<4xf32> // want: hint expected-error "stops reading"
// -----
func.func @nextSection(%m: memref<4xf32>) {
  memref.load %m[] : memref<4xf32> // want: error index-count
  return
}
