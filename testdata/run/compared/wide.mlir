// Integers of more than 64 bits, and products and roundings that need more than their operands have.
func.func @show(%x: i128) {
  %c64 = arith.constant 64 : i128
  %shifted = arith.shrui %x, %c64 : i128
  %high = arith.trunci %shifted : i128 to i64
  %low = arith.trunci %x : i128 to i64
  vector.print %high : i64
  vector.print %low : i64
  return
}

func.func @main() {
  %x = arith.constant -123456789012345678901234567890 : i128
  %small = arith.constant -977 : i16
  %y = arith.extsi %small : i16 to i128
  %slot = memref.alloca() : memref<i128>
  %product = arith.muli %x, %y : i128
  memref.store %product, %slot[] : memref<i128>
  %again = memref.load %slot[] : memref<i128>
  call @show(%again) : (i128) -> ()
  %c70 = arith.constant 70 : i128
  %shifted = arith.shrsi %x, %c70 : i128
  call @show(%shifted) : (i128) -> ()
  %mixed = arith.xori %x, %y : i128
  %least = arith.minui %mixed, %y : i128
  call @show(%least) : (i128) -> ()
  %quotient = arith.floordivsi %x, %c70 : i128
  call @show(%quotient) : (i128) -> ()
  %less = arith.cmpi slt, %x, %c70 : i128
  vector.print %less : i1

  %a = arith.constant -9000000000000000001 : i64
  %b = arith.constant 7000000000000000003 : i64
  %signed:2 = arith.mulsi_extended %a, %b : i64
  %unsigned:2 = arith.mului_extended %a, %b : i64
  vector.print %signed#1 : i64
  vector.print %unsigned#1 : i64

  // Each is just past a tie, which a float64 on the way would lose.
  %odd = arith.constant 1152921573326323713 : i64
  %rounded = arith.sitofp %odd : i64 to f32
  %bits = arith.bitcast %rounded : f32 to i32
  vector.print %bits : i32
  %p = arith.constant 0x3F800800 : f32
  %tiny = arith.constant 1.0e-30 : f32
  %fused = math.fma %p, %p, %tiny : f32
  %fusedBits = arith.bitcast %fused : f32 to i32
  vector.print %fusedBits : i32
  %swapped = llvm.call_intrinsic "llvm.bswap"(%fusedBits) : (i32) -> i32
  %reversed = llvm.call_intrinsic "llvm.bitreverse"(%swapped) : (i32) -> i32
  vector.print %reversed : i32
  return
}
