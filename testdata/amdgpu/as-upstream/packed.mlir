// Conversions to and from small floats.
func.func @widen_fp8(%x: vector<4xf8E4M3FN>) -> f32 { // crashes(gfx942): upstream
  %r = amdgpu.ext_packed_fp8 %x[2] : vector<4xf8E4M3FN> to f32
  return %r : f32
}
func.func @widen_pair_fp8(%x: vector<4xf8E4M3FN>) -> vector<2xf32> { // crashes(gfx942): upstream
  %r = amdgpu.ext_packed_fp8 %x[1] : vector<4xf8E4M3FN> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @round_fp8(%x: f32, %y: f32, %old: vector<4xf8E4M3FN>) -> vector<4xf8E4M3FN> { // crashes(gfx942): upstream
  %r = amdgpu.packed_trunc_2xfp8 %x, %y into %old[word 1] : f32 to vector<4xf8E4M3FN> into vector<4xf8E4M3FN>
  return %r : vector<4xf8E4M3FN>
}
func.func @round_randomly_fp8(%x: f32, %seed: i32, %old: vector<4xf8E4M3FN>) -> vector<4xf8E4M3FN> { // crashes(gfx942): upstream
  %r = amdgpu.packed_stoch_round_fp8 %x + %seed into %old[2] : f32 to vector<4xf8E4M3FN> into vector<4xf8E4M3FN>
  return %r : vector<4xf8E4M3FN>
}
func.func @widen_bf8_fnuz(%x: vector<4xf8E5M2FNUZ>) -> f32 { // crashes(gfx950 gfx12): upstream
  %r = amdgpu.ext_packed_fp8 %x[2] : vector<4xf8E5M2FNUZ> to f32
  return %r : f32
}
func.func @widen_pair_bf8_fnuz(%x: vector<4xf8E5M2FNUZ>) -> vector<2xf32> { // crashes(gfx950 gfx12): upstream
  %r = amdgpu.ext_packed_fp8 %x[1] : vector<4xf8E5M2FNUZ> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @round_bf8_fnuz(%x: f32, %y: f32, %old: vector<4xf8E5M2FNUZ>) -> vector<4xf8E5M2FNUZ> { // crashes(gfx950 gfx12): upstream
  %r = amdgpu.packed_trunc_2xfp8 %x, %y into %old[word 1] : f32 to vector<4xf8E5M2FNUZ> into vector<4xf8E5M2FNUZ>
  return %r : vector<4xf8E5M2FNUZ>
}
func.func @round_randomly_bf8_fnuz(%x: f32, %seed: i32, %old: vector<4xf8E5M2FNUZ>) -> vector<4xf8E5M2FNUZ> { // crashes(gfx950 gfx12): upstream
  %r = amdgpu.packed_stoch_round_fp8 %x + %seed into %old[2] : f32 to vector<4xf8E5M2FNUZ> into vector<4xf8E5M2FNUZ>
  return %r : vector<4xf8E5M2FNUZ>
}
func.func @scale_f8E4M3FN_to_f32(%x: vector<4xf8E4M3FN>, %s: f32) -> vector<2xf32> {
  %r = amdgpu.scaled_ext_packed %x[1], %s : vector<4xf8E4M3FN> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @scale_f32_to_f8E4M3FN(%x: vector<2xf32>, %s: f32, %old: vector<4xf8E4M3FN>) -> vector<4xf8E4M3FN> {
  %r = amdgpu.packed_scaled_trunc %x into %old[1], %s : vector<2xf32> to vector<4xf8E4M3FN> into vector<4xf8E4M3FN>
  return %r : vector<4xf8E4M3FN>
}
func.func @scale_f8E5M2_to_f16(%x: vector<4xf8E5M2>, %s: f32) -> vector<2xf16> {
  %r = amdgpu.scaled_ext_packed %x[0], %s : vector<4xf8E5M2> to vector<2xf16>
  return %r : vector<2xf16>
}
func.func @scale_f16_to_f8E5M2(%x: vector<2xf16>, %s: f32, %old: vector<4xf8E5M2>) -> vector<4xf8E5M2> {
  %r = amdgpu.packed_scaled_trunc %x into %old[0], %s : vector<2xf16> to vector<4xf8E5M2> into vector<4xf8E5M2>
  return %r : vector<4xf8E5M2>
}
func.func @scale_f4E2M1FN_to_bf16(%x: vector<8xf4E2M1FN>, %s: f32) -> vector<2xbf16> {
  %r = amdgpu.scaled_ext_packed %x[3], %s : vector<8xf4E2M1FN> to vector<2xbf16>
  return %r : vector<2xbf16>
}
func.func @scale_bf16_to_f4E2M1FN(%x: vector<2xbf16>, %s: f32, %old: vector<8xf4E2M1FN>) -> vector<8xf4E2M1FN> {
  %r = amdgpu.packed_scaled_trunc %x into %old[3], %s : vector<2xbf16> to vector<8xf4E2M1FN> into vector<8xf4E2M1FN>
  return %r : vector<8xf4E2M1FN>
}
func.func @scale_f4E2M1FN_to_f32(%x: vector<8xf4E2M1FN>, %s: f32) -> vector<2xf32> {
  %r = amdgpu.scaled_ext_packed %x[2], %s : vector<8xf4E2M1FN> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @scale_f32_to_f4E2M1FN(%x: vector<2xf32>, %s: f32, %old: vector<8xf4E2M1FN>) -> vector<8xf4E2M1FN> {
  %r = amdgpu.packed_scaled_trunc %x into %old[2], %s : vector<2xf32> to vector<8xf4E2M1FN> into vector<8xf4E2M1FN>
  return %r : vector<8xf4E2M1FN>
}
func.func @scale_matrix_f4E2M1FN_to_f16(%x: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) -> vector<8xf16> {
  %r = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(32) firstScaleLane(16) firstScaleByte(2)
      : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>
  return %r : vector<8xf16>
}
func.func @scale_matrix_f4E2M1FN_to_f32(%x: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) -> vector<8xf32> {
  %r = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(16) firstScaleLane(0) firstScaleByte(1)
      : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return %r : vector<8xf32>
}
func.func @scale_matrix_f8E4M3FN_to_bf16(%x: vector<8xf8E4M3FN>, %s: vector<4xf8E8M0FNU>) -> vector<8xbf16> {
  %r = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(32) firstScaleLane(16) firstScaleByte(3)
      : vector<8xf8E4M3FN>, vector<4xf8E8M0FNU> -> vector<8xbf16>
  return %r : vector<8xbf16>
}
func.func @scale_matrix_f8E5M2_to_f32(%x: vector<8xf8E5M2>, %s: vector<4xf8E8M0FNU>) -> vector<8xf32> {
  %r = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(16) firstScaleLane(16) firstScaleByte(2)
      : vector<8xf8E5M2>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return %r : vector<8xf32>
}
func.func @scale_matrix_f6E2M3FN_to_f16(%x: vector<16xf6E2M3FN>, %s: vector<4xf8E8M0FNU>) -> vector<16xf16> {
  %r = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(16) firstScaleLane(16) firstScaleByte(0)
      : vector<16xf6E2M3FN>, vector<4xf8E8M0FNU> -> vector<16xf16>
  return %r : vector<16xf16>
}
func.func @scale_matrix_f6E3M2FN_to_bf16(%x: vector<16xf6E3M2FN>, %s: vector<4xf8E8M0FNU>) -> vector<16xbf16> {
  %r = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(32) firstScaleLane(0) firstScaleByte(2)
      : vector<16xf6E3M2FN>, vector<4xf8E8M0FNU> -> vector<16xbf16>
  return %r : vector<16xbf16>
}
