package dialect

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func gpuDialects() []Dialect { return []Dialect{gpuDialect(), amdgpuDialect(), rocdlDialect()} }

func gpuDialect() Dialect {
	return Dialect{
		Name:     "gpu",
		Complete: true,
		Ops: slices.Concat(
			gpuIDOps(), gpuThreadOps(), gpuSubgroupOps(), gpuMMAOps(),
			gpuFuncOps(), gpuLaunchOps(), gpuHostOps(), gpuSparseOps(),
		),
	}
}

func gpuIDOps() (ops defs) {
	const bound = "(`upper_bound` $upper_bound^)? attr-dict"
	id := ir.Def{
		Format:  bound,
		Results: valueDefs{one("result", indexType)},
		Attrs:   attrs{maybe("upper_bound", indexAttr)},
		Traits:  ir.Pure,
	}
	ops.add(named("gpu.lane_id", "Gives the position of this thread in its subgroup.", computing(ir.LaneID, id)))

	id.Format = bound + " `:` type($result)"
	ops.addComputations("gpu", id, computations{
		{"subgroup_id", ir.SubgroupID, "Gives the position of this thread's subgroup in its block."},
		{"subgroup_size", ir.SubgroupSize, "Gives the number of threads in a subgroup."},
		{"num_subgroups", ir.NumSubgroups, "Gives the number of subgroups in a block."},
	})

	id.Format = "$dimension " + bound
	id.Attrs = attrs{required("dimension", dialectEnumAttr("#gpu.dim", gpuAxes...)), maybe("upper_bound", indexAttr)}
	ops.addComputations("gpu", id, computations{
		{"thread_id", ir.ThreadID, "Gives the position of this thread in its block, along one axis."},
		{"block_id", ir.BlockID, "Gives the position of this block in the grid, along one axis."},
		{"block_dim", ir.BlockDim, "Gives the number of threads in a block, along one axis."},
		{"grid_dim", ir.GridDim, "Gives the number of blocks in the grid, along one axis."},
		{"global_id", ir.GlobalID, "Gives the position of this thread in the whole grid, along one axis."},
		{"cluster_id", ir.ClusterID, "Gives the position of this cluster of blocks in the grid, along one axis."},
		{"cluster_dim", ir.ClusterDim, "Gives the number of clusters in the grid, along one axis."},
		{"cluster_block_id", ir.ClusterBlockID, "Gives the position of this block in its cluster, along one axis."},
		{"cluster_dim_blocks", ir.ClusterDimBlocks, "Gives the number of blocks in a cluster, along one axis."},
	})
	return ops
}

var gpuAxes = []string{"x", "y", "z"}

// Axis returns 0, 1 or 2 for the x, y or z of an op such as gpu.thread_id or rocdl.workitem.id.x.
func Axis(op *ir.Op) int {
	return slices.Index(gpuAxes, cmp.Or(op.Interfaces().Axis, op.Keyword("dimension")))
}

func gpuThreadOps() (ops defs) {
	printable := kindOf("an integer, an index or a float", ir.Any{isNumber, ir.OneOf{ir.Index}})
	bytes := kindOf("a 1-D memref of i8", ir.IsA[*ir.MemRef]{}, ir.Rank(1), ir.Element{Is: ir.OneOf{ir.I8}})
	ops.add(&ir.Def{
		Name:    "gpu.barrier",
		Summary: "Waits for all threads of the block, and makes their writes visible to each other.",
		// All three clauses are newer than MLIR 22.
		Format: "oilist(`named` `(` $named `:` type($named) `)` | `memfence` $address_spaces | `scope` $scope)" +
			" attr-dict",
		Operands: valueDefs{optional("named", anyType)},
		Attrs: attrs{
			maybe("address_spaces", arrayAttr),
			maybe("scope", angledAttr("#gpu.barrier_scope", "workgroup", "subgroup", "cluster")),
		},
		Interfaces: ir.Interfaces{Barrier: &ir.Barrier{Fences: ir.AllMemory}},
		Respell:    giveUpOnOtherBarriers,
	}, &ir.Def{
		Name:     "gpu.printf",
		Summary:  "Prints values from each thread, as C's printf does.",
		Usage:    `"format" (, %arg : type)?`,
		Read:     readPrintf,
		Operands: valueDefs{variadic("args", printable)},
		Attrs:    attrs{required("format", stringAttr)},
		Verify:   checkPrintfComma,
	}, &ir.Def{
		Name:    "gpu.dynamic_shared_memory",
		Summary: "Gives the bytes of workgroup memory whose number the launch chose.",
		Format:  "attr-dict `:` type($resultMemref)",
		Results: valueDefs{one("resultMemref", bytes)},
		Traits:  ir.Pure,
		Verify:  verifyDynamicSharedMemory,
	})
	return ops
}

// giveUpOnOtherBarriers leaves a barrier without a meaning if it is not for just the workgroup.
func giveUpOnOtherBarriers(b *ir.Builder) {
	scope, scoped := b.Op.Attr("scope").(ir.DialectAttr)
	isNamed := b.Op.Node.Form == parser.Custom && countPieces(b.Op, parser.Operand, "named") > 0
	if isNamed || scoped && scope.Body != "workgroup" {
		b.GiveUp()
	}
}

func readPrintf(r *parser.Reader) {
	r.UntypedAttribute("format")
	r.AttrDict()
	switch {
	case r.Accept(","):
	case r.AtValue() && !r.Peek().LeadsLine && r.PeekSecond().Text != "=":
		r.Imply(parser.Hole, "format", "") // MLIR 19 has no comma here
	default:
		return
	}
	r.Operands("args")
	r.Expect(":")
	r.Types("args")
}

func checkPrintfComma(c *ir.Checker, op *ir.Op) {
	for _, at := range op.Pieces(parser.Hole) {
		c.Outdatedf(op.SpanOf("args"), "MLIR 22 writes a comma before the values").Fix("Add the comma", at, ",")
	}
}

func verifyDynamicSharedMemory(c *ir.Checker, op *ir.Op) {
	t, at := op.MemRef("resultMemref"), op.TypeSpan("resultMemref")
	want := ir.NewMemRef(make([]ir.Extent, 1), ir.I8, t.Layout, workgroupSpace)
	var d *source.Diagnostic
	switch {
	case t.Space != workgroupSpace:
		d = c.Errorf(at, CodeMemorySpace, "this memory is in %s, which %s is not", workgroupSpace, t)
	case !t.Shape[0].IsDynamic():
		d = c.Errorf(at, ir.CodeType, "only the launch knows the size of this memory, so it is ?, not %s", t.Shape[0])
	default:
		return
	}
	d.Fix("Write "+want.String(), at, want.String())
}
