// with TableGen
func.func @hover(%x: f32, %box: !lab.box<f32>) {
//@ hover !lab.box
//@ declaration !lab.box
  %ring, %start = ring.create : memref<8xf32>, !ring.cursor<8>
  %next = ring.push wait %x into %ring at %start : memref<8xf32>, !ring.cursor<8>
//@ hover ring.push
//@ declaration ring.push
//@ declaration %next
//@ hover %next
//@ signature into |%ring
//@ signature push |wait
  lab.shake %box : <f32>
//@ hover lab.shake
  lab.odd any %x
//@ hover lab.odd
//@ declaration lab.odd
//@ signature any |%x
//@ complete any %|x
  return
}

func.func @complete(%x: f32, %ring: memref<8xf32>, %at: !ring.)
//@ complete !ring.|
func.func @typing(%x: f32, %ring: memref<8xf32>, %at: !ring.cursor<8>) {
  ring.pu
//@ complete ring.pu|
  ring.push·
//@ complete push·|
  ring.push wait %x into %
//@ complete into %|
  ring.peek %ring at %at :·
//@ complete :·|
  lab.tune {speed = #lab.}
//@ complete #lab.|
  return
}
