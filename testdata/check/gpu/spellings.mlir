// disable: unused-value
func.func @f(%h: vector<4xf16>, %c: vector<4xf32>) {
  %0 = amdgpu.mfma %h * %h + %c {m = 16 : i32, n = 16 : i32, k = 16 : i32, blocks = 1 : i32} blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // want: warning old-spelling // fix: 16x16x16
  return
}
// -----
func.func @f(%h: vector<16xf16>, %c: vector<8xf32>) {
  %0 = amdgpu.wmma %h * %h + %c : vector<16xf16>, vector<16xf16>, vector<8xf32> // want: warning old-spelling // fix: 16x16x16
  return
}
// -----
func.func @f(%x: f32) {
  gpu.printf "%f" %x : f32 // want: warning old-spelling // fix: comma
  return
}
// -----
func.func @f(%x: f32) {
  %0 = gpu.subgroup_reduce max %x : (f32) -> f32 // want: warning old-spelling // fix: maxnumf
  return
}
// -----
// no oracle: these are the spellings of MLIR after 22
func.func @f(%m: memref<8x8xf16>, %i: index, %j: i32, %x: f32, %p: i1, %r: !llvm.ptr<8>, %c: vector<4xf32>, %h: vector<8xf16>, %k: vector<16xf16>, %s: vector<2xi16>) {
  %0 = amdgpu.raw_buffer_load boundsCheck(true) %m[%j, %j] indexOffset(1) : memref<8x8xf16>, i32, i32 -> f16
  %1 = gpu.subgroup_mma_load_matrix %m[%i, %i] leadDimension 8 transpose : memref<8x8xf16> -> !gpu.mma_matrix<8x8xf16, "AOp">
  %2 = gpu.ballot %p : i64 // want: hint unchecked
  %3 = amdgpu.global_transpose_load %m[%i, %i] : memref<8x8xf16> -> vector<8xf16> // want: hint unchecked
  %4 = amdgpu.sparse_mfma 16x16x64 %h * %k + %c sparse(%s : vector<2xi16>) : vector<8xf16>, vector<16xf16>, vector<4xf32>
  %5 = rocdl.raw.ptr.buffer.load %r, %j, %j, gfx942<sc0|nt> : f32
  %6 = rocdl.mfma.f32.16x16x4f32 %x, %x, %c, 0, 0, none : (f32, f32, vector<4xf32>) -> vector<4xf32>
  %7 = rocdl.raw.ptr.buffer.atomic.fadd %x, %r, %j, %j, 0 : f32
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  amdgpu.sched_barrier allow = valu|salu
  rocdl.sched.barrier none
  rocdl.sched.group.barrier mfma_wmma, 1, 0
  return
}
