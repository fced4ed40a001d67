// What the attributes of a matrix op do. matrix_test.go generates the shapes and types.
func.func @broadcast(%a: f32, %b: f32, %c: vector<32xf32>) -> vector<32xf32> {
  %r = amdgpu.mfma 32x32x1 %a * %b + %c {blocks = 2 : i32, cbsz = 1 : i32, abid = 1 : i32} blgp = bcast_second_32 : f32, f32, vector<32xf32>
  return %r : vector<32xf32>
}
func.func @rotate_b(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) -> vector<4xf32> {
  %r = amdgpu.mfma 16x16x16 %a * %b + %c blgp = rotate_16_right : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @negate(%a: f64, %b: f64, %c: vector<4xf64>) -> vector<4xf64> {
  %r = amdgpu.mfma 16x16x4 %a * %b + %c {negateA, negateC} blgp = none : f64, f64, vector<4xf64>
  return %r : vector<4xf64>
}
func.func @one_scale(%a: vector<32xf4E2M1FN>, %b: vector<32xf4E2M1FN>, %c: vector<4xf32>, %s: f8E8M0FNU) -> vector<4xf32> {
  %r = amdgpu.scaled_mfma 16x16x128 (%s[0] * %a) * (%s[0] * %b) + %c : f8E8M0FNU, vector<32xf4E2M1FN>, f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @sparse_set(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %s: vector<4xi8>) -> vector<4xf32> {
  %r = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%s : vector<4xi8>) {abid = 1 : i32} : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @high_halves(%a: vector<16xf16>, %b: vector<16xf16>, %c: vector<16xf16>) -> vector<16xf16> {
  %r = amdgpu.wmma 16x16x16 %a * %b + %c {subwordOffset = 1 : i32} : vector<16xf16>, vector<16xf16>, vector<16xf16>
  return %r : vector<16xf16>
}
func.func @unsigned_rdna3(%a: vector<16xi8>, %b: vector<16xi8>, %c: vector<8xi32>) -> vector<8xi32> {
  %r = amdgpu.wmma 16x16x16 %a * %b + %c {unsignedA, clamp} : vector<16xi8>, vector<16xi8>, vector<8xi32>
  return %r : vector<8xi32>
}
func.func @unsigned_rdna4(%a: vector<8xi8>, %b: vector<8xi8>, %c: vector<8xi32>) -> vector<8xi32> {
  %r = amdgpu.wmma 16x16x16 %a * %b + %c {unsignedB} : vector<8xi8>, vector<8xi8>, vector<8xi32>
  return %r : vector<8xi32>
}
func.func @unsigned_type(%a: vector<8xui8>, %b: vector<8xui8>, %c: vector<8xi32>) -> vector<8xi32> {
  %r = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xui8>, vector<8xui8>, vector<8xi32>
  return %r : vector<8xi32>
}
func.func @unsigned_gfx1250(%a: vector<32xi8>, %b: vector<32xi8>, %c: vector<8xi32>) -> vector<8xi32> {
  %r = amdgpu.wmma 16x16x64 %a * %b + %c {unsignedA, clamp} : vector<32xi8>, vector<32xi8>, vector<8xi32>
  return %r : vector<8xi32>
}
func.func @scales_of_16(%a: vector<64xf4E2M1FN>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>, %s: vector<8xf8E4M3FN>) -> vector<8xf32> {
  %r = amdgpu.scaled_wmma 16x16x128 (%s * %a) * (%s * %b) + %c {a_first_scale_lane = 16 : i32, b_first_scale_lane = 0 : i32} : vector<8xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf32>
  return %r : vector<8xf32>
}
