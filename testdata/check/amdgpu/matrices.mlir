// disable: unused-value
// a case per line
func.func @mfma(%x: f32, %d: f64, %w: i64, %h: vector<4xf16>, %b: vector<4xbf16>, %e: vector<8xf8E4M3FNUZ>, %f: vector<8xf8E5M2FNUZ>, %c4: vector<4xf32>, %c32: vector<32xf32>, %i4: vector<4xi32>) {
  %0 = amdgpu.mfma 16x16x16 %h * %h + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.mfma 32x32x1 %x * %x + %c32 {blocks = 2 : i32, cbsz = 1 : i32, abid = 1 : i32} blgp = bcast_second_32 : f32, f32, vector<32xf32>
  %2 = amdgpu.mfma 16 x 16 x 32 %e * %f + %c4 blgp = none : vector<8xf8E4M3FNUZ>, vector<8xf8E5M2FNUZ>, vector<4xf32>
  %3 = amdgpu.mfma 16x16x32 %w * %w + %i4 blgp = none : i64, i64, vector<4xi32>
  %4 = amdgpu.mfma 4x4x4 %d * %d + %d {blocks = 4 : i32, negateA} blgp = none : f64, f64, f64
  %5 = amdgpu.mfma 16x16x32 %h * %h + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // want: error op-type "16 * 32 / 64 = 8"
  %6 = amdgpu.mfma 16x16x16 %h * %h + %c32 blgp = none : vector<4xf16>, vector<4xf16>, vector<32xf32> // want: error op-type "destC"
  %7 = amdgpu.mfma 16x16x16 %h * %b + %c4 blgp = none : vector<4xf16>, vector<4xbf16>, vector<4xf32> // want: error op-type "one type"
  %8 = amdgpu.mfma 16x17x16 %h * %h + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // want: error attribute
  %9 = amdgpu.mfma 16x16 %h * %h + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // want: error syntax
  %10 = amdgpu.mfma 16x16x16 %h * %h + %c4 {abid = 1 : i32} blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // want: error attribute
  %11 = amdgpu.mfma 16x16x16 %h * %h + %c4 {negateC} blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // want: error attribute
  %12 = amdgpu.mfma 4x4x4 %d * %d + %d {blocks = 4 : i32} blgp = rotate_16_right : f64, f64, f64 // want: error attribute
  return
}
// -----
// a case per line
func.func @others(%a: vector<32xf4E2M1FN>, %s: f8E8M0FNU, %ss: vector<4xf8E8M0FNU>, %h4: vector<4xf16>, %h8: vector<8xf16>, %c: vector<4xf32>, %i8: vector<4xi8>, %i16: vector<2xi16>) {
  %0 = amdgpu.scaled_mfma 16x16x128 (%s[0] * %a) * (%ss[3] * %a) + %c : f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf32>
  %1 = amdgpu.scaled_mfma 16x16x128 (%s[4] * %a) * (%s[0] * %a) + %c : f8E8M0FNU, vector<32xf4E2M1FN>, f8E8M0FNU, vector<32xf4E2M1FN>, vector<4xf32> // want: error attribute
  %2 = amdgpu.sparse_mfma 16x16x32 %h4 * %h8 + %c sparse(%i8 : vector<4xi8>) {abid = 1 : i32} : vector<4xf16>, vector<8xf16>, vector<4xf32>
  %3 = amdgpu.sparse_mfma 16x16x32 %h8 * %h8 + %c sparse(%i8 : vector<4xi8>) : vector<8xf16>, vector<8xf16>, vector<4xf32> // want: error op-type "half"
  %4 = amdgpu.sparse_mfma 16x16x32 %h4 * %h8 + %c sparse(%i16 : vector<2xi16>) : vector<4xf16>, vector<8xf16>, vector<4xf32> // want: error op-type "indices"
  return
}
// -----
// a case per line
func.func @wmma(%h: vector<16xf16>, %h8: vector<8xf16>, %b: vector<16xui8>, %c: vector<8xf32>, %n: vector<8xi32>, %e: vector<64xf8E4M3FN>, %q: vector<64xf4E2M1FN>, %s: vector<4xf8E8M0FNU>, %t: vector<4xf8E4M3FN>) {
  %0 = amdgpu.wmma 16x16x16 %h * %h + %h {subwordOffset = 1 : i32} : vector<16xf16>, vector<16xf16>, vector<16xf16>
  %1 = amdgpu.wmma 16x16x16 %b * %b + %n {clamp} : vector<16xui8>, vector<16xui8>, vector<8xi32>
  %2 = amdgpu.wmma 16x16x16 %h * %h8 + %c : vector<16xf16>, vector<8xf16>, vector<8xf32> // want: error op-type
  %3 = amdgpu.wmma 16x16x16 %h * %h + %n : vector<16xf16>, vector<16xf16>, vector<8xi32> // want: error op-type
  %4 = amdgpu.wmma 16x16x16 %h * %h + %c {clamp} : vector<16xf16>, vector<16xf16>, vector<8xf32> // want: error attribute
  %5 = amdgpu.scaled_wmma 16x16x128 (%s * %e) * (%t * %q) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 16 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E4M3FN>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf32>
  %6 = amdgpu.scaled_wmma 16x16x128 (%t * %e) * (%s * %q) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E4M3FN>, vector<64xf8E4M3FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32> // want: error op-type "scales"
  %7 = amdgpu.scaled_wmma 32x16x128 (%s * %q) * (%s * %q) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32> // want: error op-type
  return
}
