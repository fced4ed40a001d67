func.func @f(%m: memref<8x8xf32>, %n: memref<8xi32, 1>, %one: memref<f32>, %i: i32, %x: f32) {
  %v = amdgpu.raw_buffer_load {boundsCheck = false, indexOffset = 1 : i32} %m[%i, %i] sgprOffset %i : memref<8x8xf32>, i32, i32 -> vector<4xf32>
  amdgpu.raw_buffer_store %x -> %one[] : f32 -> memref<f32>
  amdgpu.raw_buffer_atomic_fadd %x -> %m[%i, %i] : f32 -> memref<8x8xf32>, i32, i32
  amdgpu.raw_buffer_atomic_fmax %x -> %m[%i, %i] : f32 -> memref<8x8xf32>, i32, i32
  amdgpu.raw_buffer_atomic_smax %i -> %n[%i] : i32 -> memref<8xi32, 1>, i32
  amdgpu.raw_buffer_atomic_umin %i -> %n[%i] : i32 -> memref<8xi32, 1>, i32
  %old = amdgpu.raw_buffer_atomic_cmpswap %i, %i -> %n[%i] : i32 -> memref<8xi32, 1>, i32
  return
}
// -----
func.func @f(%m: memref<8xf32, 3>, %i: i32) {
  %v = amdgpu.raw_buffer_load %m[%i] : memref<8xf32, 3>, i32 -> f32 // want: error memory-space
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: i32) {
  %v = amdgpu.raw_buffer_load %m[%i] : memref<8x8xf32>, i32 -> f32 // want: error index-count
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: i32) {
  %v = amdgpu.raw_buffer_load %m[%i] : memref<8xf32>, i32 -> f16 // want: error op-type
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = amdgpu.raw_buffer_load %m[%i] : memref<8xf32>, index -> f32 // want: error op-type
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: i32) {
  %v = amdgpu.raw_buffer_load %m[%i] : memref<8xf32> -> f32 // want: error operand-count
  return
}
// -----
func.func @f(%m: memref<8xf64>, %i: i32, %x: f64) {
  amdgpu.raw_buffer_atomic_fadd %x -> %m[%i] : f64 -> memref<8xf64>, i32 // want: error op-type
  return
}
// -----
!fat = memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
func.func @f(%m: memref<8xf32, strided<[1], offset: ?>>, %lds: memref<64xf32, 3>, %i: index, %bytes: i64, %stride: i14) {
  %fat = amdgpu.fat_raw_buffer_cast %m resetOffset validBytes(%bytes) cacheSwizzleStride(%stride) boundsCheck(false)
  : memref<8xf32, strided<[1], offset: ?>> to !fat
  amdgpu.gather_to_lds %fat[%i], %lds[%i] : vector<4xf32>, !fat, memref<64xf32, 3>
  amdgpu.lds_barrier
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %fat = amdgpu.fat_raw_buffer_cast %m : memref<8xf32> to memref<8xf32> // want: error op-type // fix: fat_raw_buffer
  return
}
// -----
func.func @f(%m: memref<8xf32, affine_map<(i) -> (i + 1)>>) {
  %fat = amdgpu.fat_raw_buffer_cast %m resetOffset : memref<8xf32, affine_map<(i) -> (i + 1)>> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>> // want: error op-type "can be reset"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %lds: memref<8xf32, 3>, %i: index) {
  amdgpu.gather_to_lds %m[%i], %lds[%i] : vector<2xf32>, memref<8xf32>, memref<8xf32, 3> // want: error op-type "has 64"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  amdgpu.gather_to_lds %m[%i], %m[%i] : f32, memref<8xf32>, memref<8xf32> // want: error memory-space "destination"
  return
}
// -----
func.func @f(%lds: memref<8xf32, 3>, %i: index) {
  amdgpu.gather_to_lds %lds[%i], %lds[%i] : f32, memref<8xf32, 3>, memref<8xf32, 3> // want: error memory-space "source"
  return
}
// -----
func.func @f(%m: memref<8xf32>, %lds: memref<8xf32, strided<[2]>, 3>, %i: index) {
  amdgpu.gather_to_lds %m[%i], %lds[%i] : f32, memref<8xf32>, memref<8xf32, strided<[2]>, 3> // want: error unit-stride
  return
}
