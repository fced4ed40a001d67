// a case per line
func.func @index(%i: index, %n: i32, %u: ui8, %x: f32) {
  index.add %i, %i
  index.ceildivs %i, %n // want: error use-type
  "index.mul"(%i, %i) : (index, index) -> i64 // want: error op-type // fix: index
  index.casts %u : ui8 to index
  index.castu %i : index to i32
  index.casts %n : i32 to i64 // want: error op-type
  index.castu %x : f32 to index // want: error op-type
  index.cmp sge(%i, %i)
  index.cmp oeq(%i, %i) // want: error syntax
  index.constant -3
  index.constant 99999999999999999999 // want: error attribute
  "index.constant"() <{value = 1 : i32}> : () -> index // want: error attribute
  index.bool.constant false
  index.bool.constant 1
  index.bool.constant 2 // want: error literal
  index.sizeof
  "index.sizeof"(%i) : (index) -> index // want: error operand-count
  return
}
// -----
func.func @family(%i: index) {
  index.mul %i, %i
  index.divs %i, %i
  index.ceildivs %i, %i
  index.ceildivu %i, %i
  index.floordivs %i, %i
  index.rems %i, %i
  index.remu %i, %i
  index.maxs %i, %i
  index.maxu %i, %i
  index.mins %i, %i
  index.minu %i, %i
  index.shl %i, %i
  index.shrs %i, %i
  index.shru %i, %i
  index.and %i, %i
  index.or %i, %i
  index.xor %i, %i
  return
}
