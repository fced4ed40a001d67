func.func @lacking(%x: i32, %f: f32) -> (i32, f32) {
  %wide = arith.extsi %x : i32 to i64 // gap: i64 needs the capability Int64
  %y = arith.trunci %wide : i64 to i32 // gap: Int64
  %double = arith.extf %f : f32 to f64 // gap: f64 needs the capability Float64
  %g = arith.truncf %double : f64 to f32 // gap: Float64
  return %y, %g : i32, f32
}
// -----
// options: Float64
func.func @doubles(%x: f64) -> (f64, f64) {
  %root = math.sqrt %x : f64
  %sine = math.sin %x : f64 // gap: only for 16 and 32 bits
  return %root, %sine : f64, f64
}
// -----
func.func @approximated(%x: f32, %n: i32) -> (f32, f32, i1) {
  %e = math.erf %x : f32 // note: erf is approximated
  %p = math.fpowi %x, %n : f32, i32
  %normal = math.isnormal %x : f32
  return %e, %p, %normal : f32, f32, i1
}
// -----
// Vulkan leaves OpSRem undefined for negative operands.
// options: int8
func.func @remainder(%x: i32, %y: i32) -> i32 { // note: the capability 'int8' changes nothing here
  %r = arith.remsi %x, %y : i32 // emits: SDiv IMul ISub
  return %r : i32
}
// -----
// Constants that are hard to spell come out the same from the assembler.
// options: Float16 Float64 Int8 Int64
func.func @constants() -> (vector<4xf32>, vector<4xf16>, vector<4xf64>, vector<2xi8>, i64, vector<2xi1>) {
  %0 = arith.constant dense<[0x7FC00001, 0xFF800000, 0x00000001, 0x80000000]> : vector<4xf32>
  %1 = arith.constant dense<[0x7E00, 0x7C00, 0x0001, 0x2E66]> : vector<4xf16>
  %2 = arith.constant dense<[0x7FF8000000000000, 0xFFF0000000000000, 0x0000000000000001, 0x3FB999999999999A]> : vector<4xf64>
  %3 = arith.constant dense<[-128, 127]> : vector<2xi8>
  %4 = arith.constant -9223372036854775808 : i64
  %5 = arith.constant dense<[true, false]> : vector<2xi1>
  return %0, %1, %2, %3, %4, %5 : vector<4xf32>, vector<4xf16>, vector<4xf64>, vector<2xi8>, i64, vector<2xi1>
}
// -----
// A case that no index can reach must not be cut to one that can.
func.func @pick(%k: index, %a: i32, %b: i32) -> i32 {
  %r = scf.index_switch %k -> i32 // note: the case 17179869193 is left out
  case 17179869193 { scf.yield %a : i32 }
  default { scf.yield %b : i32 }
  return %r : i32
}
// -----
// options: index64
// has: OpConstant %i64 17179869193
func.func @pick(%k: index, %a: i32, %b: i32) -> i32 {
  %r = scf.index_switch %k -> i32 // note: upstream 22 compares only the low 32
  case 17179869193 { scf.yield %a : i32 }
  default { scf.yield %b : i32 }
  return %r : i32
}
