// An mfma that takes one f32 from each lane takes it as a scalar.
func.func @step(%a: vector<1xf32>, %c: vector<16xf32>) -> vector<16xf32> {
  %d = amdgpu.mfma 32x32x2 %a * %a + %c blgp = none : vector<1xf32>, vector<1xf32>, vector<16xf32> // want: error op-type
  return %d : vector<16xf32>
}
