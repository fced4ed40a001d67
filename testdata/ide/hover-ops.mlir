func.func @f(%m: memref<8x8xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i, %i] : memref<8x8xf32>
//@ hover memref.load
//| ```mlir
//| memref.load %memref[%indices] : memref-type
//| ```
//| Reads the element at the given indices.
//|
//| ---
//|
//| **LLVM**
//|
//| ```llvm
//| %x.mul = mul nuw nsw i64 %i, 8
//| %x.index = add nuw nsw i64 %x.mul, %i
//| %x.addr = getelementptr inbounds nuw float, ptr %m.aligned, i64 %x.index
//| %x = load float, ptr %x.addr
//| ```
//@ target
//| llvm
//@ target %x => spirv
//| spirv
  %wrong = memref.load %m[%i] : memref<8x8xf32>
//@ hover memref.load
//| ```mlir
//| memref.load %memref[%indices] : memref-type
//| ```
//| Reads the element at the given indices.
  return %x : f32
}
// -----
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
//@ target
//| spirv
}
// -----
func.func @g() {
  amdgpu.lds_barrier
//@ target amdgpu => auto
//| amdgpu
  return
}
// -----
gpu.module @plain {
//@ target
//| amdgpu
}
