// a case per line
func.func @assert(%b: i1) { cf.assert %b, "must hold" return }
func.func @a(%n: i32) { cf.assert %n, "must hold" return } // want: error use-type
func.func @b(%b: i1) { cf.assert %b, 3 return } // want: error attribute
func.func @jump(%n: i32) { cf.br ^loop(%n : i32) ^loop(%k: i32): cf.br ^loop(%k : i32) }
func.func @c(%n: i32) { cf.br ^next ^next(%k: i32): return } // want: error signature "takes 1 value"
func.func @d(%n: i32) { cf.br ^next(%n : i32) ^next(%k: i64): return } // want: error signature
func.func @e() { cf.br ^nxet ^next: return } // want: error undefined // fix: ^next
func.func @f() { ^entry: cf.br ^entry } // want: error region "entry block"
func.func @g() { cf.br ^twice ^twice: return ^twice: return } // want: error redefined
func.func @h() { cf.br ^empty ^empty: } // want: error terminator "empty"
func.func @i() { "cf.br"() : () -> () } // want: error region "1 successor"
func.func @choose(%b: i1) { cf.cond_br %b weights([3, 0]), ^yes(%b : i1), ^no ^yes(%k: i1): return ^no: return }
func.func @j(%b: i1) { cf.cond_br %b, ^end, ^end(%b : i1) ^end: return } // want: error signature
func.func @k(%b: i1) { cf.cond_br %b weights([1]), ^end, ^end ^end: return } // want: error attribute "two weights"
func.func @l(%b: i1) { cf.cond_br %b weights([0, 0]), ^end, ^end ^end: return } // want: error attribute
func.func @switch(%n: i8) { cf.switch %n : i8, [default: ^end, -1: ^one(%n : i8), 200: ^end] ^one(%k: i8): return ^end: return }
func.func @noCases(%n: ui8) { cf.switch %n : ui8, [default: ^end] ^end: return }
func.func @unsigned(%n: ui8) { cf.switch %n : ui8, [default: ^end, 255: ^end] ^end: return }
func.func @m(%n: index) { cf.switch %n : index, [default: ^end] ^end: return } // want: error op-type
func.func @n(%n: i8) { cf.switch %n : i8, [default: ^end, 1: ^end(%n : i8)] ^end: return } // want: error signature
func.func @o(%n: i8) { cf.switch %n : i8, [default: ^end, 99999999999999999999: ^end] ^end: return } // want: error attribute
func.func @p(%n: i8) { "cf.switch"(%n)[^end, ^end] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> () ^end: return } // want: error attribute "the flag is i8"
func.func @q(%n: i8) { "cf.switch"(%n)[^end, ^end] <{case_values = dense<1> : vector<2xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> () ^end: return } // want: error attribute "2 values"
func.func @r(%n: i8) { "cf.switch"(%n)[^end, ^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> () ^end: return } // want: error attribute "share"
// -----
func.func @moreValuesThanTypes(%n: i8) {
  cf.switch %n : i8, [default: ^end(%n, %n : i8)] // want: error syntax "passes 2 values"
^end(%a: i8, %b: i8):
  return
}
// -----
// The order of blocks in the text does not matter, and nothing is asked of one that cannot run.
func.func @dominance() -> i1 {
  cf.br ^first
^second:
  return %b : i1
^first:
  %b = arith.constant true
  cf.br ^second
^never:
  %loop = arith.xori %loop, %b : i1
  cf.br ^never
}
