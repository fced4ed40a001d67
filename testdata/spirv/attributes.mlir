// Each section is also lowered by upstream's passes, whose memory operands, decorations and modes ours must have.
// has: OpLoad %f32 %x_ptr Aligned|Nontemporal 16
// has: OpStore %b_ptr %x Aligned|Nontemporal 16
!buffer = memref<4xf32, #spirv.storage_class<StorageBuffer>>
gpu.module @m attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.func @k(%a: !buffer, %b: !buffer) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %c = arith.constant 0 : index
    %x = memref.load %a[%c] {nontemporal = true, alignment = 16} : !buffer
    memref.store %x, %b[%c] {nontemporal = true, alignment = 16} : !buffer
    memref.store %x, %a[%c] {nontemporal = true} : !buffer
    gpu.return
  }
}
// -----
// A vector that is accessed in parts has its alignment only at the first.
// has: OpLoad %f32 %v_ptr Aligned 16
// has: OpLoad %f32 %v_ptr_1 Aligned 4
// has: OpLoad %f32 %v_ptr_2 Aligned 8
gpu.module @m {
  gpu.func @k(%a: memref<64xf32>, %h: memref<64xi16>, %i: index) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %v = vector.load %a[%i] {alignment = 16} : memref<64xf32>, vector<4xf32>
    vector.store %v, %a[%i] {alignment = 16} : memref<64xf32>, vector<4xf32>
    %n = memref.load %h[%i] {alignment = 32, nontemporal = true} : memref<64xi16> // note: emulated
    memref.store %n, %h[%i] {nontemporal = true} : memref<64xi16> // note: emulated // note: nontemporal are left out
    gpu.return
  }
}
// -----
// declares: Shader SPV_KHR_storage_buffer_storage_class SPV_KHR_no_integer_wrap_decoration
// has: OpDecorate %sum NoSignedWrap
// has: OpDecorate %product NoUnsignedWrap
// has: OpFunction %void DontInline
gpu.module @m attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  gpu.func @k(%a: memref<i32>, %n: i32) kernel attributes { // note: on Vulkan the host asks for it // note: lacks the capability SignedZeroInfNanPreserve
    spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1], subgroup_size = 32, target_width = 32>,
    function_control = #spirv.function_control<DontInline>
  } {
    %sum = arith.addi %n, %n overflow<nsw> : i32
    %product = arith.muli %sum, %n overflow<nuw> : i32
    %shifted = arith.shli %product, %n overflow<nsw, nuw> : i32
    memref.store %shifted, %a[] : memref<i32>
    gpu.return
  }
}
// -----
// has: OpExecutionMode %k SubgroupSize 16
// has: OpExecutionMode %k SignedZeroInfNanPreserve 32
// has: OpDecorate %a Restrict
// has: OpDecorate %x FPRoundingMode RTZ
!buffer = memref<1xf32, #spirv.storage_class<CrossWorkgroup>>
gpu.module @m attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Kernel, Addresses, Float64, SubgroupDispatch, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]>, #spirv.resource_limits<>>} {
  gpu.func @k(%a: !buffer {spirv.decoration = #spirv.decoration<Restrict>}, %d: f64, %i: index) kernel attributes {
    spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 16, target_width = 32>
  } {
    %x = arith.truncf %d toward_zero : f64 to f32
    memref.store %x, %a[%i] : !buffer
    gpu.return
  }
}
// -----
// has: OpDecorate %helper LinkageAttributes "public_name" Export
func.func @helper(%x: f32, %y: f32) -> f32 attributes { // note: the attribute relaxed_precision is left out
  linkage_attributes = #spirv.linkage_attributes<linkage_name = "public_name", linkage_type = <Export>>, relaxed_precision
} {
  %most = arith.maximumf %x, %y fastmath<nnan> : f32 // emits: FOrdLessThan FOrdEqual Bitcast SLessThan LogicalAnd LogicalOr Select
  return %most : f32
}
