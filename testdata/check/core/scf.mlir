// disable: unused-value
// a case per line
func.func @loops(%i: index, %n: i32, %x: f32, %b: i1) {
  scf.for %k = %i to %i step %i { }
  scf.for unsigned %k = %n to %n step %n : i32 { arith.addi %k, %n : i32 } {acme.unroll}
  scf.for %k = %i to %i step %i iter_args(%a = %x, %c = %n) -> (f32, i32) { scf.yield %a, %c : f32, i32 }
  scf.for %k = %i to %n step %i { } // want: error use-type
  scf.for %k = %x to %x step %x : f32 { } // want: error op-type
  scf.for %k = %i to %i { } // want: error syntax "step"
  scf.for %k = %i to %i step %i iter_args(%a = %x) -> (f32, f32) { } // want: error syntax "carries 1 value"
  scf.for %k = %i to %i step %i iter_args(%a = %n) -> (f32) { scf.yield %a : f32 } // want: error use-type
  scf.for %k = %i to %i step %i iter_args(%a = %x) -> (f32) { } // want: error signature "yielding (f32)"
  scf.for %k = %i to %i step %i iter_args(%a = %x) -> (f32) { scf.yield %n : i32 } // want: error signature
  scf.for %k = %i to %i step %i { scf.yield %x : f32 } // want: error signature
  scf.for %k = %i to %i step %i { cf.br ^next ^next: scf.yield } // want: error region "one block"
  scf.for %k = %i to %i step %i { ub.unreachable } // want: error terminator
  "scf.for"(%i, %i, %i, %x) ({ ^bb0(%k: index, %a: f32): scf.yield }) : (index, index, index, f32) -> () // want: error signature
  "scf.for"(%i, %i, %i) ({ ^bb0(%k: i32): scf.yield }) : (index, index, index) -> () // want: error signature
  "scf.for"(%i, %i, %i) ({ }) : (index, index, index) -> () // want: error region "needs a block"
  scf.while (%a = %n) : (i32) -> f32 { scf.condition(%b) %x : f32 } do { ^bb0(%c: f32): scf.yield %n : i32 } attributes {acme.tag}
  scf.while : () -> () { scf.condition(%b) } do { scf.yield }
  scf.while : () -> f32 { scf.condition(%b) } do { ^bb0(%c: f32): scf.yield } // want: error signature
  scf.while : () -> f32 { scf.condition(%b) %x : f32 } do { scf.yield } // want: error signature
  scf.while (%a = %n) : (i32) -> () { scf.condition(%b) } do { scf.yield %x : f32 } // want: error signature
  scf.while : () -> () { scf.yield } do { scf.yield } // want: error terminator "scf.condition"
  scf.while : () -> () { scf.condition(%b) } do { scf.condition(%b) } // want: error terminator
  scf.while : () -> () { scf.condition(%n) } do { scf.yield } // want: error use-type
  scf.execute_region { scf.condition(%b) } // want: error placement
  return
}
// -----
// a case per line
func.func @choices(%i: index, %n: i32, %x: f32, %b: i1) {
  scf.if %b { }
  scf.if %b -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
  scf.if %n { } // want: error use-type
  scf.if %b -> f32 { scf.yield %x : f32 } // want: error region "else"
  scf.if %b -> f32 { scf.yield %x : f32 } else { scf.yield %n : i32 } // want: error signature
  scf.if %b { %inner = arith.constant true } else { cf.assert %inner, "" } // want: error undefined
  scf.index_switch %i -> f32 case 1 { scf.yield %x : f32 } case -2 { scf.yield %x : f32 } default { scf.yield %x : f32 }
  scf.index_switch %i default { }
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { } // want: error attribute "twice"
  scf.index_switch %i -> f32 case 1 { scf.yield } default { scf.yield %x : f32 } // want: error signature
  scf.index_switch %n default { } // want: error use-type
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> () // want: error attribute
  scf.execute_region -> f32 no_inline { cf.br ^end ^end: scf.yield %x : f32 }
  scf.execute_region -> f32 { cf.br ^end ^end: scf.yield } // want: error signature
  scf.execute_region { ^bb0(%a: f32): scf.yield } // want: error signature
  scf.execute_region { } // want: error region
  return
}
// -----
// a case per line
func.func @parallel(%i: index, %n: i32, %x: f32) {
  %zero = arith.constant 0 : index
  scf.parallel (%j, %k) = (%i, %i) to (%i, %i) step (%i, %i) { }
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): scf.reduce.return %a : f32 } }
  scf.parallel () = () to () step () { } // want: error operand-count
  scf.parallel (%k) = (%i, %i) to (%i) step (%i) { } // want: error syntax "2 entries for 1 loop"
  scf.parallel (%k) = (%i) to (%i) step (%zero) { } // want: error step
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { scf.reduce } // want: error signature
  scf.parallel (%k) = (%i) to (%i) step (%i) -> f32 { scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): scf.reduce.return %a : f32 } } // want: error signature
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { scf.reduce(%x : f32) } // want: error region
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { scf.reduce(%x : f32) { ^bb0(%a: f32): scf.reduce.return %a : f32 } } // want: error signature "(f32, f32)"
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): scf.reduce.return %n : i32 } } // want: error signature
  scf.execute_region { scf.reduce } // want: error placement
  scf.execute_region { scf.reduce.return %x : f32 } // want: error placement
  return
}
// -----
// a case per line
!t = tensor<4xf32>
func.func @forall(%i: index, %t: !t, %m: memref<4xf32>) {
  scf.forall (%j, %k) in (4, %i) { } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  scf.forall (%k) = (1) to (%i) step (2) { }
  scf.forall (%k) in (4) shared_outs(%o = %t) -> (!t) { scf.forall.in_parallel { tensor.parallel_insert_slice %t into %o[0] [4] [1] : !t into !t } }
  scf.forall (%k) in (4, 4) { } // want: error syntax
  scf.forall (%k) in (4) shared_outs(%o = %m) -> (memref<4xf32>) { } // want: error op-type "tensor"
  scf.forall (%k) in (4) { scf.forall.in_parallel { arith.constant true } } // want: error placement
  scf.forall (%k) in (4) { } {mapping = [#gpu.thread<y>, #gpu.thread<x>]} // want: error attribute "2 entries"
  scf.forall (%k) in (4) { } {mapping = [1]} // want: error attribute
  "scf.forall"(%i) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({ ^bb0(%k: index): scf.forall.in_parallel { } }) : (index) -> () // want: error operand-count
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4, 4>, staticStep = array<i64: 1>}> ({ ^bb0(%k: index): scf.forall.in_parallel { } }) : () -> () // want: error attribute
  scf.execute_region { scf.forall.in_parallel { } } // want: error placement
  return
}
