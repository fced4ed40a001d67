// prints: 10 20 30 30
func.func @show(%k: index) {
  %r = scf.index_switch %k -> i32 // note: upstream 22 compares only the low 32
  case 7 {
    %a = arith.constant 10 : i32
    scf.yield %a : i32
  }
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
func.func @main() {
  %small = arith.constant 7 : index
  %large = arith.constant 17179869193 : index
  %low_half_of_large = arith.constant 9 : index
  %ends_like_small = arith.constant 4294967303 : index
  call @show(%small) : (index) -> ()
  call @show(%large) : (index) -> ()
  call @show(%low_half_of_large) : (index) -> ()
  call @show(%ends_like_small) : (index) -> ()
  return
}
