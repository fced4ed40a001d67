// a case per line
#two = affine_map<(d)[s] -> (d, s)>
#positive = affine_set<(d)[s] : (d - 1 >= 0, s == 2, d <= s)>
func.func @forAndIf(%i: index, %n: i32, %x: f32) {
  affine.for %k = -4 to %i step 2 { }
  affine.for %k = max #two(%i)[%i] to min #two(%i)[%i] { }
  affine.for %k = 0 to 4 iter_args(%a = %x) -> (f32) { affine.yield %a : f32 }
  affine.for %k = #two(%i)[%i] to 4 { } // want: error attribute "'max'" // fix: max
  affine.for %k = 0 to #two(%i)[%i] { } // want: error attribute // fix: min
  affine.for %k = 0 to min #two(%i) { } // want: error operand-count
  affine.for %k = 0 to affine_map<() -> ()>() { } // want: error attribute
  affine.for %k = 0 to %n { } // want: error use-type
  affine.for %k = 0 to 1.5 { } // want: error syntax
  affine.for %k = 0 to 4 step -1 { } // want: error step
  affine.for %k = 0 to 4 step %i { } // want: error syntax
  affine.for %k = 0 to 4 iter_args(%a = %x) -> (f32) { affine.yield } // want: error signature
  affine.for %k = 0 to 4 { scf.yield } // want: error placement
  affine.if #positive(%i)[%i] { }
  affine.if #positive(%i)[%i] -> f32 { affine.yield %x : f32 } else { affine.yield %x : f32 }
  affine.if #positive(%i) { } // want: error operand-count
  affine.if #two(%i)[%i] { } // want: error attribute "set"
  affine.if #positive(%i)[%i] -> f32 { affine.yield %x : f32 } // want: error region
  scf.execute_region { affine.yield } // want: error placement
  return
}
// -----
// a case per line
func.func @parallel(%i: index, %n: i32, %s: si32, %u: ui32, %x: f32) {
  affine.parallel (%j, %k) = (0, max(%i, 1)) to (symbol(%i), min(8, %i + 2)) step (1, 2) { }
  affine.parallel (%k) = (0) to (4) reduce ("addf", "muli", "assign") -> (f32, i32, index) { affine.yield %x, %n, %k : f32, i32, index }
  affine.parallel (%k) = (0) to (4) reduce ("maxs", "minu") -> (si32, ui32) { affine.yield %s, %u : si32, ui32 }
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [99], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({ ^bb0(%k: index): affine.yield %x : f32 }) : () -> f32 // want: error attribute "no kind"
  affine.parallel (%k) = (0, 0) to (4) { } // want: error syntax
  affine.parallel (%k) = (0) to (min()) { } // want: error attribute
  affine.parallel (%k) = (0) to (4) step (%i) { } // want: error step
  affine.parallel (%k) = (0) to (4) -> f32 { affine.yield %x : f32 } // want: error attribute "0 reductions"
  affine.parallel (%k) = (0) to (4) reduce (addf) -> f32 { affine.yield %x : f32 } // want: error syntax "quotes"
  affine.parallel (%k) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 } // want: error attribute
  affine.parallel (%k) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 } // want: error op-type
  affine.parallel (%k) = (0) to (4) reduce ("maxs") -> i32 { affine.yield %n : i32 } // want: error op-type
  affine.parallel (%k) = (0) to (4) reduce ("addf") -> f32 { affine.yield %n : i32 } // want: error signature
  return
}
