// The ops that only workgroup memory has.
func.func @transpose_f16(%m: memref<64xf16, 3>, %i: index) -> vector<4xf16> {
  %r = amdgpu.transpose_load %m[%i] : memref<64xf16, 3> -> vector<4xf16>
  return %r : vector<4xf16>
}
func.func @transpose_i8(%m: memref<64xi8, 3>, %i: index) -> vector<8xi8> {
  %r = amdgpu.transpose_load %m[%i] : memref<64xi8, 3> -> vector<8xi8>
  return %r : vector<8xi8>
}
func.func @transpose_i4(%m: memref<64xi8, 3>, %i: index) -> vector<16xi4> {
  %r = amdgpu.transpose_load %m[%i] : memref<64xi8, 3> -> vector<16xi4>
  return %r : vector<16xi4>
}
func.func @transpose_i6(%m: memref<64xi8, 3>, %i: index) -> vector<16xi6> {
  %r = amdgpu.transpose_load %m[%i] : memref<64xi8, 3> -> vector<16xi6>
  return %r : vector<16xi6>
}
func.func @gather_1(%g: memref<64xi8, 1>, %m: memref<64xi8, 3>, %i: index, %j: index) {
  amdgpu.gather_to_lds %g[%i], %m[%j] : vector<1xi8>, memref<64xi8, 1>, memref<64xi8, 3>
  return
}
func.func @gather_2(%g: memref<64xi8, 1>, %m: memref<64xi8, 3>, %i: index, %j: index) {
  amdgpu.gather_to_lds %g[%i], %m[%j] : vector<2xi8>, memref<64xi8, 1>, memref<64xi8, 3>
  return
}
func.func @gather_4(%g: memref<64xi8, 1>, %m: memref<64xi8, 3>, %i: index, %j: index) {
  amdgpu.gather_to_lds %g[%i], %m[%j] : vector<4xi8>, memref<64xi8, 1>, memref<64xi8, 3>
  return
}
func.func @gather_12(%g: memref<64xi8, 1>, %m: memref<64xi8, 3>, %i: index, %j: index) {
  amdgpu.gather_to_lds %g[%i], %m[%j] : vector<12xi8>, memref<64xi8, 1>, memref<64xi8, 3>
  return
}
func.func @gather_16(%g: memref<64xi8, 1>, %m: memref<64xi8, 3>, %i: index, %j: index) {
  amdgpu.gather_to_lds %g[%i], %m[%j] : vector<16xi8>, memref<64xi8, 1>, memref<64xi8, 3>
  return
}
