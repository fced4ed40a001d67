// disable: unused-value
// with TableGen
// no oracle: the dialect is in testdata/dialects
func.func @syntax(%i: index, %x: f32, %box: !lab.box<f32>) {
  lab.run [%i, 4]
  lab.run [] quiet tries 3 threads(%i)
  lab.run [1] threads(%x) // want: error use-type
  lab.run [1] tries 0 // want: error attribute
  lab.run [1,] // want: error syntax
  lab.tune <{level = 3}>
  lab.tune // want: error attribute "level"
  lab.shake %box : <f32>
  lab.shake %box <fast> : !lab.box<f32>
  lab.shake %box <quick> : <f32> // want: error invalid-type "slow | fast"
  lab.shake %x : f32 // want: error op-type "a box"
  lab.note #other.start : i32 -> #other.end
  lab.shaek %box : <f32> // want: error unknown-op // fix: lab.shake
  return
}

func.func @regions() {
  lab.race { lab.done }, { lab.done }
  lab.race {
    lab.tune <{level = 3}> // want: error terminator
  }
  lab.circuit {
    %early = lab.max_signed %late, %late : i8
    %late = lab.max_unsigned %early, %early : i8
  }
  lab.fork ^left, ^right, ^nowhere // want: error undefined
^left:
  lab.done // want: error placement
^right:
  return
}

func.func @terms(%text: !lab.text, %map: !lab.map<!lab.text -> f32>) {
  lab.say %text : text
  lab.keep %map : !lab.map<!lab.text -> f32>
  return
}
