// disable: unused-value
// no oracle: these spellings are newer than MLIR 22
func.func @f(%v: vector<4x8xf32>, %m: memref<8xf32>, %lds: memref<8xf32, 3>, %i: i32, %n: index, %x: f32) {
  %a = vector.extract_strided_slice %v offsets = [2], sizes = [2], strides = [1] : vector<4x8xf32> to vector<2x8xf32>
  %b = vector.insert_strided_slice %a, %v offsets = [0, 0], strides = [1, 1] : vector<2x8xf32> into vector<4x8xf32>
  %old = amdgpu.raw_buffer_atomic_fadd %x -> %m[%i] : f32 -> memref<8xf32>, i32
  amdgpu.gather_to_lds async %m[%n], %lds[%n] : f32, memref<8xf32>, memref<8xf32, 3>
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  return
}
func.func @g(%row: memref<1x8xf32>, %any: memref<*xf32>, %v: vector<4xindex>) {
  memref.cast %row : memref<1x8xf32> to memref<1x8xf32, strided<[64, 1]>>
  memref.cast %row : memref<1x8xf32> to memref<?x8xf32, strided<[64, 1]>>
  memref.cast %any : memref<*xf32> to memref<*xf32>
  %parts:2 = affine.delinearize_index %v into (2, 3) : vector<4xindex>, vector<4xindex>
  %whole = affine.linearize_index [%parts#0, %parts#1] by (2, 3) : vector<4xindex>
  return
}
memref.global "private" constant @aligned : memref<2xf32> = dense<0.5> alignment = 64
func.func @h(%a: i8) {
  %wide = arith.extui %a nneg : i8 to i32
  %real = arith.uitofp %a nneg : i8 to f32
  %list = arith.constant dense<tensor<2xi8> : [1 : i8, 2 : i8]>
  "acme.op"() {empty = array<i0: 0, 0>} : () -> () // want: hint unchecked
  return
}
func.func @laterOps(%a: i8, %x: f32) {
  %steps = vector.step : vector<4xi32>
  %difference, %borrow = arith.subui_extended %a, %a : i8, i1 // want: hint unchecked
  %flushed = arith.flush_denormals %x : f32
  return
}
func.func @scan(%v: vector<16xf32>, %start: vector<f32>) -> vector<16xf32> {
  %sums:2 = vector.scan <add>, %v, %start reduction_dim = 0, inclusive = true : vector<16xf32>, vector<f32>
  return %sums#0 : vector<16xf32>
}
func.func @flags(%a: vector<16xi8>, %c: vector<8xi32>) {
  %d = amdgpu.wmma 16x16x16 %a * %a + %c unsignedA clamp : vector<16xi8>, vector<16xi8>, vector<8xi32>
  %e = amdgpu.wmma 16x16x16 %a * %a + %c clamped : vector<16xi8>, vector<16xi8>, vector<8xi32> // want: error syntax
  return
}
func.func @blocks(%a: f32, %c: vector<32xf32>) {
  %d = amdgpu.mfma 32x32x1 %a * %a + %c blocks(2) blgp = none : f32, f32, vector<32xf32>
  return
}
