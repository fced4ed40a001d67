package spirv

import (
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Instructions that only this target's rules emit.
const (
	opShared flat.Opcode = "shared" // is like an Alloca, but all with the same Text are one buffer
	opTable  flat.Opcode = "table"  // is like an opShared, and holds the constant of the global named Text
	opFetch  flat.Opcode = "fetch"  // (image, coordinates...)
)

// Target returns the rules and refusals, as they are for Vulkan.
func Target() *flat.Target { return (&plan{options: Options{IndexWidth: 32}}).target() }

func (p *plan) target() *flat.Target {
	rules := map[string]flat.Rule{
		"func.func": p.lowerFunction, "gpu.func": p.lowerFunction, "func.call": p.lowerCall,
		"func.return": lowerReturn, "gpu.return": lowerReturn,
		"cf.br":      lowerJump,
		"gpu.module": (*flat.Builder).Symbols,
		"gpu.barrier": func(b *flat.Builder, _ *ir.Op) {
			b.Barrier(flat.Sync{Scope: flat.Workgroup, Ordering: flat.AcquireRelease}, "")
		},

		"gpu.thread_id": builtIn("LocalInvocationId"), "gpu.block_id": builtIn("WorkgroupId"),
		"gpu.global_id": builtIn("GlobalInvocationId"), "gpu.grid_dim": builtIn("NumWorkgroups"),
		"gpu.lane_id": builtIn("SubgroupLocalInvocationId"), "gpu.block_dim": p.lowerBlockDim,
		"gpu.subgroup_id": builtIn("SubgroupId"), "gpu.num_subgroups": builtIn("NumSubgroups"),
		"gpu.subgroup_size": builtIn("SubgroupSize"),

		"memref.alloca": lowerAlloca, "memref.alloc": lowerAlloc, "memref.dealloc": lowerDealloc,
		"memref.get_global": p.lowerGetGlobal, "memref.load": lowerLoad, "memref.copy": flat.CopyByElement,
		"memref.global": func(*flat.Builder, *ir.Op) {}, // declared by its first use
		"memref.alloca_scope": func(b *flat.Builder, op *ir.Op) {
			b.SetEachResult(b.Run(op.Regions[0], ir.ValueTypes(op.Results)))
		},
		"memref.prefetch": dropped("it is only a hint"),
		"affine.prefetch": dropped("it is only a hint"),
		"cf.assert":       dropped("SPIR-V cannot stop a kernel"),

		"arith.truncf":         p.lowerTruncF,
		"arith.mulsi_extended": extendedProduct("smulh"), "arith.mului_extended": extendedProduct("umulh"),
	}
	// SPIR-V has these functions, or better formulas than flat's.
	for _, name := range []string{"rsqrt", "expm1", "log1p", "asinh", "acosh", "atanh", "cbrt", "erf", "erfc"} {
		rules["math."+name] = flat.MathRule(name)
	}
	global, _ := p.env.space(nil)
	return &flat.Target{
		Title: title, IndexWidth: p.options.IndexWidth, Packs: true, Rules: rules, Refusals: refusals,
		Space: p.env.space, ForeignSpace: &flat.Pointer{Space: global},
	}
}

const (
	title        = "SPIR-V"
	unstructured = "only structured control flow is lowered; run --lift-cf-to-scf first"
	noPointers   = "SPIR-V has no pointers to functions"
)

var refusals = flat.KernelRefusals("SPIR-V has no DMA engine; use memref.copy", map[string]string{
	"cf.cond_br": unstructured, "cf.switch": unstructured,
	"func.call_indirect": noPointers, "func.constant": noPointers,
	"memref.realloc": "a kernel has no heap",
	"vector.print":   "a kernel cannot print; store the value in a buffer",
	"amdgpu":         "it exists only on AMDGPU", "llvm": "it exists only on LLVM's targets",
})

// straight says that a region's blocks run one after another, as those of an outlined kernel may.
type straight bool

func isStraight(function *ir.Op) straight {
	for _, block := range function.Region("body").Blocks {
		if last := block.Last(); last != nil {
			if next := last.Successors(); len(next) > 0 && (!last.Is("cf.br") || !leadsOn(block, next)) {
				return false
			}
		}
	}
	return true
}

func leadsOn(block *ir.Block, next []ir.Successor) bool {
	return len(next) == 1 && next[0].Block != nil && next[0].Block.Index() > block.Index()
}

func lowerJump(b *flat.Builder, op *ir.Op) {
	if !isFunction(op.Parent()) || !bool(ir.Fact(op.Parent(), isStraight)) {
		b.Refuse(unstructured)
	}
	flat.Shared(op.Name())(b, op)
}

func dropped(why string) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) { b.Notef("%s leaves no code, as %s", op.Name(), why) }
}

func builtIn(name string) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) {
		id := flat.ID{Kind: op.Interfaces().Computes, Axis: flat.NoAxis}
		if op.Attr("dimension") != nil {
			id.Axis = dialect.Axis(op)
		}
		b.SetResults(b.ReadID(id, name, b.Index))
	}
}

func (p *plan) lowerBlockDim(b *flat.Builder, op *ir.Op) {
	function := b.Current().Source
	switch size := workgroupSize(function); {
	case size != nil:
		b.SetResults(b.Const(int64(size[dialect.Axis(op)])))
	case p.env.openCL:
		builtIn("WorkgroupSize")(b, op)
	case isEntry(function):
		b.SetResults(b.Const(1))
	default:
		b.Refuse("on Vulkan the size is a constant of the entry point, and this function is none; " +
			"pass it as an argument")
	}
}

func extendedProduct(high string) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) {
		operands, results := b.PartsOfAll(op.Uses), make([][]*flat.Value, 2)
		for i, x := range operands[0] {
			y := operands[1][i]
			results[0] = append(results[0], b.Mul(x, y))
			results[1] = append(results[1], b.Math(high, x, y))
		}
		b.SetEachResult(results)
	}
}
