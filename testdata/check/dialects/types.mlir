// disable: unused-value
// with TableGen
// no oracle: the dialect is in testdata/dialects
func.func @flow(%c: i1, %n: i32, %x: f32, %bits: !lab.i32, %clock: !lab.clock) {
  %max = lab.max_signed %n, %n : i32
  %a = arith.addf %max, %x : f32 // want: error use-type
  %b = lab.max_signed %x, %x : f32 // want: error op-type
  %chosen = lab.select %c, %x, %x : i1, f32
  %d = lab.select %c, %x, %n : i1, f32 // want: error use-type

  // Groups match member by member, whether or not their results have names.
  %kept:2 = lab.keep %n, %x : i32, f32
  lab.keep %n, %x : i32, f32
  %e = arith.addf %kept#1, %chosen : f32
  %f = arith.addf %kept#0, %x : f32 // want: error use-type
  %g = lab.keep %n, %x : i32, f32 // want: error result-count

  %box = lab.wrap %x : f32
  lab.shake %box : <f32>
  %h = arith.negf %box : f32 // want: error use-type "!lab.box<f32>"

  // C++ may take i32 for !lab.i32, and makes a clock that is no builtin type.
  %flipped = lab.flip %bits : i32
  lab.keep %flipped : !lab.i32
  lab.tick %clock
  lab.tick %c // want: error op-type "a clock"
  return
}

// An op from TableGen may have the interface that a built-in op asks for.
func.func @interfaces(%t: tensor<4xf32>, %x: f32) {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      lab.half %x
    }
  }
  return
}
