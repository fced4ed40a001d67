package dialect

// Attributes that the targets read from other dialects' ops.

var (
	entryPointABI = maybe("spirv.entry_point_abi",
		suchAs(anyAttr, "#spirv.entry_point_abi<workgroup_size = [64, 1, 1]>"))
	targetEnv = maybe("spirv.target_env", suchAs(anyAttr,
		"#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, "+
			"#spirv.resource_limits<>>"))
	pointerAttrs = attrs{maybe("llvm.noalias", unitAttr), maybe("llvm.align", alignmentAttr)}
)
