// disable: unused-value
// with TableGen
// no oracle: the dialect is in testdata/dialects
func.func @opaque(%n: i32, %x: f32) {
  lab.odd whichever <way> %x likes
  lab.odd %x as %any_name
  lab.odd %x attributes {lab.return}
  "lab.odd"(%x) : (f32) -> ()
  "lab.odd"(%n) : (i32) -> () // want: error op-type
  lab.half %x with any [remark] at all
  lab.half %n // want: error use-type
  lab.task count(%n : index) {
    %twice = arith.addi %n, %n : index
  }
  lab.task (%a: f32) {
    %negative = arith.negf %a : f32
  } count(%a: index) {
    %twice = arith.addi %a, %a : index
  }
  return
}

lab.func private @usual(%x: f32 {lab.hot}) -> f32 attributes {lab.inline} {
  %n = arith.addi %x, %x : i32 // want: error use-type
  lab.half %x // want: error terminator
}
lab.func @usual(f32) // want: error redefined

lab.func @unusual(%m: memref<4xf32>) -> %m {
  lab.return
}
