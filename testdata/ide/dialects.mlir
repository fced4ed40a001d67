// with TableGen
func.func @hover(%x: f32, %box: !lab.box<f32>) {
//@ hover !lab.box
//| ```mlir
//| !lab.box<content>
//| ```
//| a box
//|
//| Defined in Lab.td, line 20.
//@ declaration !lab.box
//| Lab.td: def Lab_Box : TypeDef<Lab_Dialect, "Box"> {
  %ring, %start = ring.create : memref<8xf32>, !ring.cursor<8>
  %next = ring.push wait %x into %ring at %start : memref<8xf32>, !ring.cursor<8>
//@ hover ring.push
//| ```mlir
//| ring.push when_full %item into %ring at %at : ring-type, at-type
//| ```
//| Writes an item and moves on
//|
//| ```text
//| operand    item       any type
//| operand    ring       1D memref of any type values (written)
//| operand    at         a position in a ring
//| attribute  when_full  one of wait, overwrite
//| result     next       a position in a ring
//| ```
//| Stores `item` at the cursor, and gives the cursor of the next slot. After the last slot comes the first.
//|
//| ```mlir
//| %next = ring.push wait %x into %ring at %start : memref<8xf32>, !ring.cursor<8>
//| ```
//| Defined in RingOps.td, line 42.
//@ declaration ring.push
//| RingOps.td: def Ring_PushOp : Ring_Op<"push", [Ring_HoldsItem, AllTypesMatch<["at", "next"]>]> {
//@ declaration %next
//| nothing
//@ hover %next
//| ```mlir
//| %next : !ring.cursor<8>
//| ```
//@ signature into |%ring
//| ring.push when_full %item into «%ring» at %at : ring-type, at-type
//@ signature push |wait
//| ring.push «when_full» %item into %ring at %at : ring-type, at-type
  lab.shake %box : <f32>
//@ hover lab.shake
//| ```mlir
//| lab.shake %box (<speed>)? : box-type
//| ```
//| Shakes a box
//|
//| ```text
//| operand  box  a box
//| ```
//| Shaking
//|
//| A \[link\](https://example.org), \<b\>HTML\</b\> and \*stars\* stay text, but `a<b>` is code.
//|
//| - one
//|
//| - two
//|
//| Defined in Lab.td, line 80.
  lab.odd any %x
//@ hover lab.odd
//| ```mlir
//| lab.odd
//| ```
//| Has a syntax of its own
//|
//| ```text
//| operand  value  32-bit float
//| ```
//| C++ parses this op, so only its generic form is checked in full.
//|
//| Defined in Lab.td, line 149.
//@ declaration lab.odd
//| Lab.td: def Lab_OddOp : Lab_Op<"odd"> {
//@ signature any |%x
//| lab.odd
//@ complete any %|x
//| %x → %next  (!ring.cursor<8>)
//| %x → %ring  (memref<8xf32>)
//| %x → %start  (!ring.cursor<8>)
  return
}

func.func @complete(%x: f32, %ring: memref<8xf32>, %at: !ring.)
//@ complete !ring.|
//| !ring. → !ring.cursor  (<capacity>)
func.func @typing(%x: f32, %ring: memref<8xf32>, %at: !ring.cursor<8>) {
  ring.pu
//@ complete ring.pu|
//| ring.pu → ring.push  ⇥ ${1:%result} = ring.push ${2|wait,overwrite|} ${3:%item} into ${4:%ring} at ${5:%at} : ${6:ring-type}, ${7:at-type}
  ring.push·
//@ complete push·|
//| wait  (when_full)
//| overwrite  (when_full)
  ring.push wait %x into %
//@ complete into %|
//| % → %ring  (memref<8xf32>)
//| % → %x  (f32)
//| % → %at  (!ring.cursor<8>)
  ring.peek %ring at %at :·
//@ complete :·|
//| memref<8xf32>  (the operand's type)
//| memref  ⇥ memref<${1:4x4}x${2:f32}>
//| vector  ⇥ vector<${1:4}x${2:f32}>
  lab.note #lab.
//@ complete #lab.|
//| #lab. → #lab.speed  (<slow | fast>)
  return
}
