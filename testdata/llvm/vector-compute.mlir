// Reductions, masks, and each kind of thing that vector.print prints.
func.func @reduce(%ints: vector<3xi16>, %int: i16, %floats: vector<3xf32>, %with_nan: vector<3xf32>, %float: f32) {
  %add = vector.reduction <add>, %ints, %int : vector<3xi16> into i16
  vector.print %add : i16
  %mul = vector.reduction <mul>, %ints : vector<3xi16> into i16
  vector.print %mul : i16
  %minui = vector.reduction <minui>, %ints, %int : vector<3xi16> into i16
  vector.print %minui : i16
  %minsi = vector.reduction <minsi>, %ints : vector<3xi16> into i16
  vector.print %minsi : i16
  %maxui = vector.reduction <maxui>, %ints : vector<3xi16> into i16
  vector.print %maxui : i16
  %maxsi = vector.reduction <maxsi>, %ints, %int : vector<3xi16> into i16
  vector.print %maxsi : i16
  %and = vector.reduction <and>, %ints : vector<3xi16> into i16
  vector.print %and : i16
  %or = vector.reduction <or>, %ints : vector<3xi16> into i16
  vector.print %or : i16
  %xor = vector.reduction <xor>, %ints, %int : vector<3xi16> into i16
  vector.print %xor : i16
  %fadd = vector.reduction <add>, %floats, %float : vector<3xf32> into f32
  vector.print %fadd : f32
  %fmul = vector.reduction <mul>, %floats : vector<3xf32> into f32
  vector.print %fmul : f32
  %fminnumf = vector.reduction <minnumf>, %with_nan : vector<3xf32> into f32
  vector.print %fminnumf : f32
  %fmaxnumf = vector.reduction <maxnumf>, %with_nan, %float : vector<3xf32> into f32
  vector.print %fmaxnumf : f32
  %fminimumf = vector.reduction <minimumf>, %with_nan, %float : vector<3xf32> into f32
  vector.print %fminimumf : f32
  %fmaximumf = vector.reduction <maximumf>, %with_nan : vector<3xf32> into f32
  vector.print %fmaximumf : f32
  %fused = vector.fma %floats, %floats, %with_nan : vector<3xf32>
  vector.print %fused : vector<3xf32>
  %bytes = vector.bitcast %ints : vector<3xi16> to vector<6xi8>
  vector.print %bytes : vector<6xi8>
  return
}

func.func @lanes(%rows: index, %columns: index) {
  %mask = vector.create_mask %rows, %columns : vector<3x2xi1>
  vector.print %mask : vector<3x2xi1>
  %fixed = vector.constant_mask [1, 2, 1] : vector<2x2x2xi1>
  vector.print %fixed : vector<2x2x2xi1>
  %steps = vector.step : vector<4xindex>
  %changed = vector.insert %columns, %steps[%rows] : index into vector<4xindex>
  %second = vector.extract %changed[%rows] : index from vector<4xindex>
  %both = vector.from_elements %second, %rows, %rows, %columns : vector<2x2xindex>
  vector.print %both : vector<2x2xindex>
  return
}

func.func @main() {
  %ints = arith.constant dense<[-7, 300, 5]> : vector<3xi16>
  %int = arith.constant 9 : i16
  %floats = arith.constant dense<[1.0e8, -1.0e8, 0.25]> : vector<3xf32>
  %with_nan = arith.constant dense<[2.0, 0x7FC00000, -3.0]> : vector<3xf32>
  %float = arith.constant 2.5 : f32
  call @reduce(%ints, %int, %floats, %with_nan, %float) : (vector<3xi16>, i16, vector<3xf32>, vector<3xf32>, f32) -> ()
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %negative = arith.constant -1 : index
  call @lanes(%c2, %c1) : (index, index) -> ()
  call @lanes(%c1, %negative) : (index, index) -> ()

  %unsigned = arith.constant dense<[255, 1]> : vector<2xui8>
  %narrow = arith.constant dense<[-2, 3]> : vector<2xi3>
  %half = arith.constant dense<1.5> : vector<f16>
  %brain = arith.constant -0.5 : bf16
  %double = arith.constant 0.1 : f64
  vector.print %unsigned : vector<2xui8>
  vector.print %narrow : vector<2xi3>
  vector.print %half : vector<f16>
  vector.print punctuation <open>
  vector.print %brain : bf16 punctuation <comma>
  vector.print %double : f64 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print str " \"done\"\n"
  return
}
