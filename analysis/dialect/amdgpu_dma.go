package dialect

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// The ops for the tensor data mover, which copies whole tiles between global and workgroup memory.
// A base captures its two buffers, and the other ops reach them through it.

var (
	dmaDescriptorType = ir.DialectType{Name: "!amdgpu.tdm_descriptor"}
	dmaBase           = kindOf("the base of a transfer", ir.IsA[ir.DialectType]{})
)

const dmaTile = " `globalSize` custom<DynamicIndexList>($global_dynamic_sizes, $global_static_sizes)" +
	" `globalStride` custom<DynamicIndexList>($global_dynamic_strides, $global_static_strides)" +
	" `sharedSize` custom<DynamicIndexList>($shared_dynamic_sizes, $shared_static_sizes)" +
	" (`padShared` `(` $pad_amount^ `every` $pad_interval `)`)?" +
	" (`workgroupMask` $workgroup_mask^ (`earlyTimeout` $early_timeout^)?)?" +
	" (`atomicBarrier` `(` $atomic_barrier_address^ `[` $atomic_barrier_indices `]`" +
	" `:` type($atomic_barrier_address) `)`)?" +
	" (`iterate` $global_increment^ `,` $lds_increment `,` $iteration_count)? attr-dict `:` type($base)"

func amdgpuDMAOps() (ops defs) {
	ops.add(
		dmaBaseOp("amdgpu.make_dma_base", "!amdgpu.tdm_base",
			"Pairs the places in global and in workgroup memory between which a tile moves."),
		dmaBaseOp("amdgpu.make_gather_dma_base", "!amdgpu.tdm_gather_base",
			"Pairs the places in global and in workgroup memory between which chosen rows move."),
	)
	rows := anyAmong(
		vectorAmong(ir.OneOf{ir.I32}, 1, 2, 3, 4, 5, 6, 7, 8),
		vectorAmong(ir.OneOf{ir.I16}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
	)
	ops.add(dmaDescriptorOp(&ir.Def{
		Name:     "amdgpu.make_dma_descriptor",
		Summary:  "Describes the transfer of a tile by its base, sizes and strides.",
		Format:   "$base" + dmaTile + " `->` type($desc)",
		Operands: valueDefs{one("base", dmaBase)},
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkDMABaseType(c, op, "!amdgpu.tdm_base")
			checkDMATile(c, op, 5)
		},
	}), dmaDescriptorOp(&ir.Def{
		Name:     "amdgpu.make_gather_dma_descriptor",
		Summary:  "Describes the transfer of chosen rows of a matrix.",
		Format:   "$base `[` $indices `]`" + dmaTile + " `,` type($indices) `->` type($desc)",
		Operands: valueDefs{one("base", dmaBase), one("indices", rows)},
		Verify:   verifyGatherDescriptor,
	}))
	ops.addFamily("amdgpu", ir.Def{
		Format:   "$desc attr-dict `:` type($desc)",
		Operands: valueDefs{one("desc", exactly(dmaDescriptorType))},
	}, summaries{
		"tensor_load_to_lds":    "Starts to copy a tile from global into workgroup memory.",
		"tensor_store_from_lds": "Starts to copy a tile from workgroup into global memory.",
	})
	return ops
}

func dmaBaseOp(name, result, summary string) *ir.Def {
	return &ir.Def{
		Name:    name,
		Summary: summary,
		Format: "$global `[` $global_indices `]` `,` $lds `[` $lds_indices `]` attr-dict" +
			" `:` type($global) `,` type($lds) `->` type($base)",
		Operands: valueDefs{
			one("global", rankedMemRef), variadic("global_indices", indexType),
			one("lds", rankedMemRef), variadic("lds_indices", indexType),
		},
		Results:    valueDefs{one("base", dmaBase)},
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: affecting(captures("global"), captures("lds")),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkDMABuffers(c, op)
			checkDMABaseType(c, op, result)
		},
	}
}

// dmaDescriptorOp adds what both kinds of descriptor have.
func dmaDescriptorOp(def *ir.Def) *ir.Def {
	def.Operands = append(def.Operands,
		variadic("global_dynamic_sizes", indexType), variadic("global_dynamic_strides", indexType),
		variadic("shared_dynamic_sizes", indexType),
		optional("workgroup_mask", exactly(ir.NewVector([]int64{16}, nil, ir.I1))), optional("early_timeout", boolType),
		optional("pad_amount", exactly(ir.I32)), optional("pad_interval", exactly(ir.I32)),
		optional("atomic_barrier_address", rankedMemRef), variadic("atomic_barrier_indices", indexType),
		optional("global_increment", indexType), optional("lds_increment", exactly(ir.I32)),
		optional("iteration_count", indexType))
	def.Results = valueDefs{one("desc", exactly(dmaDescriptorType))}
	def.Attrs = attrs{
		required("global_static_sizes", i64ArrayAttr), required("global_static_strides", i64ArrayAttr),
		required("shared_static_sizes", i64ArrayAttr),
	}
	def.Traits = ir.AttrSizedOperandSegments
	def.Effects = effects{captures("atomic_barrier_address")}
	return def
}

var dmaElementBits = []int{8, 16, 32, 64}

func checkDMABuffers(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "lds", "global")
	checkInWorkgroupMemory(c, op, "lds", "second buffer")
	global := op.MemRef("global")
	if !inGlobalMemory(global) {
		c.Errorf(op.TypeSpan("global"), CodeMemorySpace,
			"the first buffer is in global memory, not in space %s", global.Space)
	}
	if bits := ir.BitWidth(global.Element); bits > 0 && !slices.Contains(dmaElementBits, bits) {
		c.Errorf(op.TypeSpan("global"), ir.CodeType, "an element has 8, 16, 32 or 64 bits, not %d", bits)
	}
}

var dmaBaseBody = lazyregexp.New(`^[a-z]+(\d+)\w*(?:, ?(\w+))?$`)

// DMABase returns the width of the elements in the base of a transfer, or 0 if an alias hides it.
// rowIndex is the type that picks rows, as written, if the base is for that.
func DMABase(t ir.Type) (elementBits int, rowIndex string) {
	base, _ := t.(ir.DialectType)
	parts := dmaBaseBody.FindStringSubmatch(base.Body)
	if parts == nil {
		return 0, ""
	}
	elementBits, _ = strconv.Atoi(parts[1])
	return elementBits, parts[2]
}

func checkDMABaseType(c *ir.Checker, op *ir.Op, name string) {
	t, at := op.TypeOf("base").(ir.DialectType), op.TypeSpan("base")
	bits, rowIndex := DMABase(t)
	usesElements := rowIndex != "" || op.Operand("base") != nil
	switch {
	case t.Name != name:
		c.Errorf(at, ir.CodeType, "the base of %s is a %s, not %s", op.Name(), name, t)
	case usesElements && bits > 0 && !slices.Contains(dmaElementBits, bits):
		c.Errorf(at, ir.CodeType, "an element has 8, 16, 32 or 64 bits, not %d", bits)
	case rowIndex != "" && rowIndex != "i16" && rowIndex != "i32":
		c.Errorf(at, ir.CodeType, "rows are picked by i16 or i32, not by %s", rowIndex)
	}
}

func checkDMATile(c *ir.Checker, op *ir.Op, maxRank int) {
	rank, strides := len(op.Ints("global_static_sizes")), op.Ints("global_static_strides")
	tileRank := len(op.Ints("shared_static_sizes"))
	switch {
	case rank > maxRank:
		c.Errorf(op.AttrSpan("global_static_sizes"), ir.CodeAttribute,
			"%s moves at most %d dimensions, not %d", op.Name(), maxRank, rank)
	case len(strides) != rank:
		c.Errorf(op.AttrSpan("global_static_strides"), ir.CodeAttribute,
			"%s need as many strides, not %d", source.Count(rank, "size"), len(strides))
	case rank == 0 || strides[rank-1] != 1:
		c.Errorf(op.AttrSpan("global_static_strides"), CodeUnitStride, "the strides must end with the constant 1")
	case tileRank != rank:
		c.Errorf(op.AttrSpan("shared_static_sizes"), ir.CodeAttribute,
			"the tensor has %s, but its tile has %d", source.Count(rank, "dimension"), tileRank)
	}
	if op.Operand("atomic_barrier_address") != nil {
		checkInWorkgroupMemory(c, op, "atomic_barrier_address", "barrier")
	}
	if timeout := op.Operand("early_timeout"); timeout != nil && op.Operand("workgroup_mask") == nil {
		c.Errorf(timeout.Span(), ir.CodeOperandCount, "an early timeout needs a workgroup mask")
	}
}

func verifyGatherDescriptor(c *ir.Checker, op *ir.Op) {
	checkDMABaseType(c, op, "!amdgpu.tdm_gather_base")
	checkDMATile(c, op, 2)
	_, want := DMABase(op.TypeOf("base"))
	if got := ir.ElementOf(op.TypeOf("indices")); want != "" && got.String() != want {
		c.Errorf(op.TypeSpan("indices"), ir.CodeType, "this base picks rows by %s, not by %s", want, got)
	}
}
