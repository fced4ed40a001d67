// Argument n is binding n, used or not, and a scalar has a buffer of its own. The host's code is left out.
// declares: Shader
// has: OpEntryPoint GLCompute %scale "scale" %GlobalInvocationId
// has: OpExecutionMode %scale LocalSize 32 2 1
// has: OpDecorate %unused Binding 1
// has: OpDecorate %factor_buffer Binding 2
// has: %y = OpFMul %f32 %x %factor
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%m: memref<?xf32>, %unused: memref<4xi32>, %factor: f32) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 2, 1]>} {
      %i = func.call @position() : () -> index
      %x = memref.load %m[%i] : memref<?xf32>
      %y = arith.mulf %x, %factor : f32
      memref.store %y, %m[%i] : memref<?xf32>
      gpu.return
    }
    func.func @position() -> index {
      %i = gpu.global_id x
      return %i : index
    }
  }
  func.func @main() { // note: @main is left out
    %m = memref.alloc() : memref<4xf32>
    return
  }
}
// -----
// has: OpDecorate %a DescriptorSet 2
// has: OpDecorate %a Binding 7
// has: %i_buffer = OpVariable %ptr_Uniform_block_i32 Uniform
// has: %on_buffer = OpVariable %ptr_PushConstant_block_i32 PushConstant
// has: OpDecorate %array2_v4f32_stride16 ArrayStride 16
func.func @bound(%a: memref<8xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 7)>},
                 %i: index {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>},
                 %on: i1 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2), PushConstant>},
                 %table: memref<8xf32, 4> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 3)>})
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  scf.if %on {
    %x = memref.load %table[%i] : memref<8xf32, 4>
    memref.store %x, %a[%i] : memref<8xf32>
  }
  return
}
// -----
// Two kernels of one name, neither with a size.
// declares: Shader GroupNonUniform
gpu.module @first {
  gpu.func @k(%m: memref<4xindex>) kernel { // note: so it is 1x1x1
    %lane = gpu.lane_id
    %size = gpu.block_dim x // emits: nothing
    memref.store %size, %m[%lane] : memref<4xindex>
    gpu.return
  }
}
gpu.module @second {
  gpu.func @k() kernel { // note: its own name is taken // note: so it is 1x1x1
    gpu.return
  }
}
// -----
// The environment in the code wins over the client in the options, which still add capabilities.
// options: index64 Float64
// declares: Addresses Kernel Int64 Float64
// has: OpMemoryModel Physical64 OpenCL
// has: %a = OpFunctionParameter %ptr_CrossWorkgroup_f64
// has: %c = OpFunctionParameter %ptr_CrossWorkgroup_array8_f64
gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.4,
    [Kernel, Addresses], []>, api=OpenCL, #spirv.resource_limits<>>] {
  gpu.func @move(%a: memref<?xf64>, %c: memref<8xf64>, %scratch: memref<8xf64, 3>) kernel {
    %i = gpu.global_id x
    %size = gpu.block_dim y
    %lane = gpu.lane_id
    %x = memref.load %a[%i] : memref<?xf64>
    %y = math.exp %x : f64
    memref.store %y, %c[%size] : memref<8xf64>
    memref.store %y, %scratch[%lane] : memref<8xf64, 3>
    gpu.barrier
    gpu.return
  }
}
// -----
gpu.module @vulkan {
  gpu.func @a() kernel attributes {known_block_size = array<i32: 1, 1, 1>} { gpu.return }
}
gpu.module @opencl attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>} {
  gpu.func @b() kernel { // gap: its spirv.target_env differs
    gpu.return
  }
}
// -----
// A library imports what it only declares, and its names may be anything.
// has: OpDecorate %outside LinkageAttributes "outside" Import
// has: LinkageAttributes "a \"b\"" Export
func.func private @outside(f32) -> f32
func.func private @fill(%m: memref<?x?xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1, %c1] : memref<?x?xf32> // differs alone: only the caller knows the strides
  return
}
func.func @"a \"b\""(%m: memref<4x4xf32>, %0: f32, %i32: f32, %a.b-c: f32) -> (f32, f32) {
  %1 = call @outside(%0) : (f32) -> f32 // emits: FunctionCall
  %any = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  call @fill(%any, %1) : (memref<?x?xf32>, f32) -> () // note: @fill is inlined
  return %i32, %a.b-c : f32, f32
}
// -----
func.func private @outside()
func.func @again(%n: i32) {
  call @again(%n) : (i32) -> () // gap: it is recursive
  return
}
func.func @entry(%n: i32) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  call @again(%n) : (i32) -> ()
  call @outside() : () -> () // gap: Vulkan links no modules
  return
}
// -----
func.func @unstructured(%c: i1) {
  cf.assert %c, "no" // note: cannot stop a kernel
  cf.cond_br %c, ^next, ^next // gap: --lift-cf-to-scf
^next:
  return
}
// -----
// broken: the sum has the wrong type
func.func @goes_on(%x: f32) -> f32 {
  %n = arith.addi %x, %x : f32 // gap: it has an error
  %y = "other.op"(%x) : (f32) -> f32 // gap: foreign
  %z = arith.mulf %y, %n : f32 // emits: FMul
  return %z : f32
}
// -----
// Outlining leaves such jumps.
func.func @straight(%m: memref<4xf32>, %i: index) {
  cf.br ^next(%m, %i : memref<4xf32>, index) // emits: nothing
^next(%n: memref<4xf32>, %j: index):
  %x = arith.constant 1.0 : f32
  memref.store %x, %n[%j] : memref<4xf32> // emits: AccessChain Store
  return
}
// -----
func.func @for_ever() {
  cf.br ^again // gap: only structured control flow
^again:
  cf.br ^again // gap: only structured control flow
}
// -----
// broken: the kernel's signature, so each op inside is lowered alone, and one of them to nothing
gpu.module @m {
  gpu.func @main(%out: memre) kernel { // gap: it has an error
    %tile = memref.alloc() : memref<8xi32, 3>
    memref.dealloc %tile : memref<8xi32, 3>
    gpu.return
  }
}
// -----
// A kernel is found in another project's wrapper.
// has: OpEntryPoint GLCompute %k "k"
// declares: Shader GroupNonUniform
"x.executable"() ({ // note: only the functions
  builtin.module {
    func.func @k(%m: memref<64xindex>) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %i = gpu.subgroup_id : index
      %size = gpu.subgroup_size : index
      memref.store %size, %m[%i] : memref<64xindex>
      return
    }
  }
}) : () -> ()
