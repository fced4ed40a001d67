package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Spellings of other versions of MLIR that change an op's shape. Those that only
// change a word stand with their op. An older one gets a warning, a newer one nothing.

// respellAffineFor reads the generic form of MLIR 17 and older.
func respellAffineFor(b *ir.Builder) {
	op := b.Op
	lower, upper := op.Map("lower_bound"), op.Map("upper_bound")
	if lower == nil || upper == nil || op.Node.Form != parser.Generic {
		return
	}
	carried := -lower.Inputs() - upper.Inputs()
	for range op.Pieces(parser.Operand) {
		carried++
	}
	segments := []int64{int64(lower.Inputs()), int64(upper.Inputs()), int64(carried)}
	sizes := &ir.DenseArray{Element: ir.I32, Values: segments}
	b.SetAttr("lowerBoundMap", lower)
	b.SetAttr("upperBoundMap", upper)
	b.SetAttr("operandSegmentSizes", sizes)
	d := b.Outdatedf(op.NameSpan(),
		"MLIR 22 calls the bounds lowerBoundMap and upperBoundMap, and needs operandSegmentSizes")
	d.Fixes = []source.Fix{{Title: "Write the attributes of MLIR 22", Edits: []source.Edit{
		{Span: op.AttrSpan("lower_bound"), Text: "operandSegmentSizes = " + sizes.String() + ", lowerBoundMap"},
		{Span: op.AttrSpan("upper_bound"), Text: "upperBoundMap"},
	}}}
}

// formerList reads a list of integers that was once [1, 2] under the former name, and is now array<i64: 1, 2>.
func formerList(former, present string) func(*ir.Builder) {
	return func(b *ir.Builder) {
		written := b.Op.Attr(former)
		ints, ok := ir.IntsOf(written)
		if ok && ir.Is[*ir.ArrayAttr](written) && b.Op.Node.Form == parser.Generic {
			list := &ir.DenseArray{Element: ir.I64, Values: ints}
			b.SetAttr(present, list)
			b.Outdatedf(b.Op.NameSpan(), "MLIR 22 writes %s = %s", present, list)
		}
	}
}

// respellTransfer reads the generic form of MLIR 19 and older, which could leave in_bounds out.
func respellTransfer(b *ir.Builder) {
	if m := b.Op.Map("permutation_map"); m != nil && b.Op.Attr("in_bounds") == nil && b.Op.Node.Form == parser.Generic {
		b.SetAttr("in_bounds", ir.NewArray(slices.Repeat([]ir.Attr{ir.Bool(false)}, len(m.Results))))
		b.Outdatedf(b.Op.NameSpan(), "MLIR 22 needs 'in_bounds' in the generic form")
	}
}

// Up to MLIR 17, scf.parallel ended with scf.yield, and had an scf.reduce for each result before it.

func respellYield(b *ir.Builder) {
	op := b.Op
	isOperand := func(p parser.Piece) bool { return p.Role == parser.Operand }
	if op.Parent().Name() != "scf.parallel" || slices.ContainsFunc(op.Node.Pieces, isOperand) {
		return
	}
	if op.Block.Region.Node.IndexFunc(isReduce) < 0 {
		d := b.Outdatedf(op.NameSpan(), "in MLIR 22, scf.parallel ends with scf.reduce")
		if op.Node.Form == parser.Custom {
			d.Fix("Write scf.reduce", op.NameSpan(), "scf.reduce")
		}
	}
	b.GiveUp()
}

func respellReduce(b *ir.Builder) {
	op, region := b.Op, b.Op.Block.Region
	last := region.Node.Len() - 1
	yields := region.Node.At(last).Name == "scf.yield"
	var edits []source.Edit
	for _, parenthesis := range op.Pieces(parser.Keyword) {
		for _, t := range op.Pieces(parser.Type) {
			edits = []source.Edit{{Span: parenthesis}, {Span: source.Span{Start: t.End, End: t.End}, Text: ")"}}
		}
	}
	if edits == nil && (!yields || op.Node.Form == parser.Custom) {
		return
	}
	d := b.Outdatedf(op.NameSpan(),
		"in MLIR 22, one scf.reduce ends the loop and takes all values, as in scf.reduce(%%a, %%b : f32, f32)")
	if yields {
		edits = append(edits, source.Edit{Span: source.Span{Start: op.Span().End, End: region.NodeSpan(last).End}})
		last--
	}
	alone := region.Node.IndexFunc(isReduce) == last
	if alone && op.Node.Form == parser.Custom {
		d.Fixes = []source.Fix{{Title: "Write it as MLIR 22 does", Edits: edits}}
	}
	if yields || !alone {
		b.GiveUp()
	}
}

// onVectors leaves an op unchecked if it computes on vectors, as it can after MLIR 22.
func onVectors(b *ir.Builder) {
	isVector := func(p parser.Piece) bool { return vectorOfIndex.MatchString(p.Text) }
	if b.Op.Node.Form == parser.Custom && slices.ContainsFunc(b.Op.Node.Pieces, isVector) {
		b.GiveUp()
	}
}

var vectorOfIndex = lazyregexp.New(`^vector<.*index>$`)

// IsTensorStore reports whether op is the memref.tensor_store of MLIR 17 and older.
func IsTensorStore(op *ir.Op) bool { return op.Name() == "memref.tensor_store" }

// removedOps says how MLIR 22 writes the ops of MLIR 16 to 21 that did more than change their name.
var removedOps = map[string]string{
	"gpu.module_end": "nothing, since a gpu.module has no terminator",

	"linalg.batch_matmul_transpose_a": "linalg.batch_matmul, with indexing_maps that transpose the first operand",
	"linalg.batch_matmul_transpose_b": "linalg.batch_matmul, with indexing_maps that transpose the second operand",
	"linalg.elemwise_binary":          "linalg.elementwise kind=#linalg.elementwise_kind<...>",
	"linalg.elemwise_unary":           "linalg.elementwise kind=#linalg.elementwise_kind<...>",
	"linalg.matmul_transpose_a":       "linalg.matmul, with indexing_maps that transpose the first operand",
	"linalg.matmul_transpose_b":       "linalg.matmul, with indexing_maps that transpose the second operand",
	"linalg.matmul_unsigned":          "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}",

	"memref.tensor_store": "bufferization.materialize_in_destination %tensor in writable %memref",

	"vector.extractelement":         "vector.extract %vector[%index] : element from type",
	"vector.flat_transpose":         "vector.transpose between shape casts, or llvm.intr.matrix.transpose",
	"vector.insertelement":          "vector.insert %element, %vector[%index] : element into type",
	"vector.matrix_multiply":        "vector.contract, or llvm.intr.matrix.multiply",
	"vector.reshape":                "vector.shape_cast",
	"vector.splat":                  "vector.broadcast %element : element to type",
	"vector.warp_execute_on_lane_0": "gpu.warp_execute_on_lane_0, which ends with gpu.yield",
}

// IsRemoved reports whether only an older MLIR has an op of this name, which then gets a warning.
func IsRemoved(name string) bool { return removedOps[name] != "" }

// laterOps are those that MLIR has added after 22 to a dialect that is otherwise known in full. They are foreign.
var laterOps = []string{
	"amdgpu.dot", "amdgpu.ds_async_barrier_arrive", "amdgpu.ds_barrier_arrive", "amdgpu.ds_barrier_init",
	"amdgpu.ds_barrier_poll_state", "amdgpu.ds_barrier_state_init_count", "amdgpu.ds_barrier_state_pending_count",
	"amdgpu.ds_barrier_state_phase", "amdgpu.ds_barrier_state_phase_parity", "amdgpu.global_load_async_to_lds",
	"amdgpu.global_prefetch", "amdgpu.global_transpose_load", "amdgpu.permlane_var", "amdgpu.sparse_wmma",
	"arith.convertf", "arith.flush_denormals", "arith.subui_extended",
	"gpu.ballot", "gpu.initialize_named_barrier",
}

// checkRemoved reports whether op belongs to another version of MLIR, and warns if that is an older one.
func checkRemoved(c *ir.Checker, op *ir.Op, name source.Span) bool {
	present, removed := removedOps[op.Name()]
	if removed {
		c.Outdatedf(name, "MLIR 22 writes this as %s", present)
	}
	return removed || slices.Contains(laterOps, op.Name())
}

func isReduce(n *parser.Node) bool { return n.Name == "scf.reduce" }
