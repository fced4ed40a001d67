package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

func gpuDialects() []Dialect { return []Dialect{gpuDialect(), amdgpuDialect()} }

func gpuDialect() Dialect {
	return Dialect{
		Name: "gpu",
		Ops: slices.Concat(
			gpuOps(),
			gpuFuncOps(),
			gpuLaunchOps(),
		),
	}
}

func gpuOps() (ops defs) {
	ops.add(
		gpuIndexOp("gpu.thread_id", ir.ThreadID, "Gives the position of this thread in its block, along one axis."),
		gpuIndexOp("gpu.block_id", ir.BlockID, "Gives the position of this block in the grid, along one axis."),
		gpuIndexOp("gpu.block_dim", ir.BlockDim, "Gives the number of threads in a block, along one axis."),
		gpuIndexOp("gpu.grid_dim", ir.GridDim, "Gives the number of blocks in the grid, along one axis."),
		gpuIndexOp("gpu.global_id", ir.GlobalID, "Gives the position of this thread in the whole grid, along one axis."),
	)
	ops.add(&ir.Def{
		Name:       "gpu.lane_id",
		Summary:    "Gives the position of this thread in its subgroup.",
		Format:     "(`upper_bound` $upper_bound^)? attr-dict",
		Results:    valueDefs{one("result", indexType)},
		Attrs:      attrs{maybe("upper_bound", indexAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.LaneID},
	}, &ir.Def{
		Name:    "gpu.barrier",
		Summary: "Waits for all threads of the block, and makes their writes visible to each other.",
		Format:  "(`memfence` $address_spaces^)? attr-dict",
		Attrs:   attrs{maybe("address_spaces", arrayAttr)}, // newer than MLIR 22
	}, &ir.Def{
		Name:     "gpu.wait",
		Summary:  "Waits for the given tokens or, if async, joins them into one.",
		Format:   asyncFormat + "attr-dict",
		Operands: valueDefs{asyncDependencies},
		Results:  valueDefs{asyncToken},
		Verify:   checkTokenNamed,
	}, &ir.Def{
		Name:       "gpu.alloc",
		Summary:    "Allocates a buffer in the device's memory.",
		Format:     asyncFormat + "(`host_shared` $hostShared^)? `(` $dynamicSizes `)` (`[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
		Operands:   valueDefs{asyncDependencies, variadic("dynamicSizes", indexType), variadic("symbolOperands", indexType)},
		Results:    valueDefs{one("memref", rankedMemRef), asyncToken},
		Attrs:      attrs{maybe("hostShared", unitAttr)},
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: affecting(allocates("memref", ir.Device, "dynamicSizes")),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkTokenNamed(c, op)
			verifyAllocation(c, op)
		},
	}, &ir.Def{
		Name:       "gpu.dealloc",
		Summary:    "Frees a buffer that gpu.alloc made.",
		Format:     asyncFormat + "$memref attr-dict `:` type($memref)",
		Operands:   valueDefs{asyncDependencies, one("memref", rankedMemRef)},
		Results:    valueDefs{asyncToken},
		Interfaces: affecting(ir.Effect{Kind: ir.Free, On: "memref", Token: "asyncToken"}),
		Verify:     checkTokenNamed,
	}, &ir.Def{
		Name:       "gpu.memcpy",
		Summary:    "Copies the second buffer into the first, between or within host and device.",
		Format:     asyncFormat + "$dst `,` $src `:` type($dst) `,` type($src) attr-dict",
		Operands:   valueDefs{asyncDependencies, one("dst", rankedMemRef), one("src", rankedMemRef)},
		Results:    valueDefs{asyncToken},
		Interfaces: copying("src", "dst"),
		Verify:     verifyMemcpy,
	}, &ir.Def{
		Name:     "gpu.host_register",
		Summary:  "Lets the device reach a buffer of the host.",
		Format:   "$value attr-dict `:` type($value)",
		Operands: valueDefs{one("value", kindOf("an unranked memref", ir.IsA[*ir.UnrankedMemRef]{}))},
	})
	return ops
}

func gpuIndexOp(name string, computes ir.Computation, summary string) *ir.Def {
	return &ir.Def{
		Name:       name,
		Summary:    summary,
		Interfaces: ir.Interfaces{Computes: computes},
		Format:     "$dimension (`upper_bound` $upper_bound^)? attr-dict",
		Results:    valueDefs{one("result", indexType)},
		Attrs:      attrs{required("dimension", dialectEnumAttr("#gpu.dim", gpuAxes...)), maybe("upper_bound", indexAttr)},
		Traits:     ir.Pure,
	}
}

var gpuAxes = []string{"x", "y", "z"}

// Axis returns 0, 1 or 2 for the x, y or z of an op such as gpu.thread_id.
func Axis(op *ir.Op) int { return slices.Index(gpuAxes, op.Keyword("dimension")) }

const asyncFormat = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) "

var (
	tokenType         = ir.DialectType{Name: "!gpu.async.token"}
	asyncDependencies = variadic("asyncDependencies", exactly(tokenType))
	asyncToken        = optional("asyncToken", exactly(tokenType))
)

// readAsync reads "async [%tokens]", of which both parts may be left out.
func readAsync(r *parser.Reader) {
	if word := r.Peek(); r.Accept("async") {
		r.Add(parser.Type, "asyncToken", word.Span(), tokenType.Name)
	}
	if r.At("[") {
		r.OperandList("[", "]", "asyncDependencies")
	}
}

func checkTokenNamed(c *ir.Checker, op *ir.Op) {
	if token := op.ResultGroup("asyncToken"); len(token) > 0 && token[0].Name() == "" && op.Node.Form == parser.Custom {
		c.Errorf(op.TypeSpan("asyncToken"), ir.CodeResultCount, "an async op gives a token, which needs a name")
	}
}

func verifyMemcpy(c *ir.Checker, op *ir.Op) {
	checkTokenNamed(c, op)
	checkElementsMatch(c, op, "src", "dst")
	if dst, src := op.MemRef("dst"), op.MemRef("src"); !slices.EqualFunc(dst.Shape, src.Shape, ir.Extent.MayEqual) {
		c.Errorf(op.TypeSpan("src"), ir.CodeType, "a copy needs one shape on both sides, but has %s and %s", dst, src)
	}
}
