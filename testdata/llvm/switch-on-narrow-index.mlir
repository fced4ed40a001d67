// options: index-32
// prints: 30
func.func @main() {
  %k = arith.constant 17179869193 : index // note: does not fit an index of 32 bits, and becomes 9
  %r = scf.index_switch %k -> i32 // note: the case 17179869193 is left out
  case 17179869193 {
    %b = arith.constant 20 : i32
    scf.yield %b : i32
  }
  default {
    %c = arith.constant 30 : i32
    scf.yield %c : i32
  }
  vector.print %r : i32
  return
}
