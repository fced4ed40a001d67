package interp

import (
	"math"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops of amdgpu that go through a buffer resource, or straight to workgroup memory.

func init() {
	register(compileFatCast, "amdgpu.fat_raw_buffer_cast")
	register(compileRawLoad, "amdgpu.raw_buffer_load")
	register(compileRawStore, "amdgpu.raw_buffer_store")
	register(compileRawSwap, "amdgpu.raw_buffer_atomic_cmpswap")
	for name, kind := range map[string]string{"fadd": "addf", "fmax": "maxnumf", "smax": "maxs", "umin": "minu"} {
		register(rawAtomic(kind), "amdgpu.raw_buffer_atomic_"+name)
	}
	registerInKernels(compileGatherToLDS, "amdgpu.gather_to_lds")
}

// resource returns a memref with the records that LLVM gives its buffer resource.
func (c *compiler) resource(op *ir.Op, resetsOffset bool) memRef {
	described := op.Def.BufferResource
	use := op.Operand(described.MemRef)
	ref, bytes := c.memRef(use), c.Const(c.elementBytes(use.Type))
	if resetsOffset {
		ref.base, ref.Offset = c.Add(ref.base, c.Mul(ref.Offset, bytes)), c.Const(0)
	}
	reaches := []slot{c.Const(int64(number.Bool(len(ref.Sizes) == 0)))}
	for dim, size := range ref.Sizes {
		reaches = append(reaches, c.Mul(size, ref.Strides[dim]))
	}
	ref.records = c.Mul(c.extreme(ir.MaxSigned, reaches), bytes)
	if operandIfAny(op, described.ValidBytes) != nil {
		c.require(op.Operands(described.ValidBytes), decidesAddress)
		ref.records = c.operand(op, described.ValidBytes).at
	}
	if alwaysChecks := c.device != nil && c.device.Generation == 9; !alwaysChecks && !dialect.BoundsChecked(op) {
		ref.records = c.Const(math.MaxInt64)
	}
	return ref
}

func compileFatCast(c *compiler, op *ir.Op) { c.setMemRef(op, c.resource(op, op.Flag("resetOffset"))) }

// rawAccess emits the place at which a raw buffer op moves a value of the given type.
func (c *compiler) rawAccess(op *ir.Op, kind accessKind, moved ir.Type) (a *accessor, indices []slot) {
	use := op.Operand("memref")
	t, ref := use.Type.(*ir.MemRef), c.resource(op, true)
	if c.format(ir.ElementOf(moved)) != c.format(t.Element) {
		c.refuse("%s does not have the elements of %s", moved, t)
	}
	widened := func(use *ir.Use) slot {
		at := c.use(use).at
		return c.compute(number.Resize(ir.CastSigned, 32, 64), at, at)
	}
	for _, index := range op.Operands("indices") {
		indices = append(indices, widened(&index))
	}
	offset, _ := op.Int("indexOffset")
	ref.Offset = c.Const(offset)
	if scalarOffset := op.Operand("sgprOffset"); scalarOffset != nil { // the hardware adds it after its check
		c.require(op.Operands("sgprOffset"), decidesAddress)
		ref.base = c.Add(ref.base, c.Mul(widened(scalarOffset), c.Const(c.elementBytes(t))))
	}
	a = c.accessor(use, kind)
	a.memRef, a.isResource = c.temporary(a.memRef.words), true
	c.assemble(a.memRef, c.wordsOfMemRef(ref))
	return a, indices
}

func compileRawLoad(c *compiler, op *ir.Op) {
	a, indices := c.rawAccess(op, reading, op.Result().Type)
	c.load(a, indices, c.result(op))
}

func compileRawStore(c *compiler, op *ir.Op) {
	a, indices := c.rawAccess(op, writing, op.TypeOf("value"))
	c.store(a, indices, c.operand(op, "value"))
}

func rawAtomic(kind string) rule {
	return func(c *compiler, op *ir.Op) {
		operand := op.Operand("value")
		a, indices := c.rawAccess(op, updating, operand.Type)
		old := c.temporary(c.use(operand).words)
		c.updateBy(kind, a, indices, old, operand)
		if len(op.Results) > 0 {
			c.move(c.result(op), old)
		}
	}
}

func compileRawSwap(c *compiler, op *ir.Op) {
	a, indices := c.rawAccess(op, updating, op.Result().Type)
	old, expected := c.result(op), c.operand(op, "cmp")
	c.update(a, indices, old, func() value {
		matches, updated := c.Const(1), c.temporary(old.words)
		for i := range old.words {
			matches = c.Mul(matches, c.compute(number.Compare("eq", 64), old.lane(i), expected.lane(i)))
		}
		c.choose(updated, scalar(matches), c.operand(op, "src"), old)
		return updated
	})
}

// compileGatherToLDS writes after the first lane's destination, in slots that are padded to 32 or 128 bits.
func compileGatherToLDS(c *compiler, op *ir.Op) {
	moved, width := op.Attr("transferType").(ir.TypeAttr).Type, c.width(ir.ElementOf(op.TypeOf("src")))
	bits := c.format(moved).words * c.width(moved)
	from := lanesInMemory{accessor: c.accessor(op.Operand("src"), reading), origin: c.slots(op.Operands("srcIndices"))}
	to := lanesInMemory{accessor: c.accessor(op.Operand("dst"), writing)}
	own := c.slots(op.Operands("dstIndices"))
	hasIndices := len(from.origin) == op.MemRef("src").Rank() && len(own) == op.MemRef("dst").Rank()
	if bits%width != 0 || from.element.words != 1 || !hasIndices || len(own) == 0 || len(from.origin) == 0 {
		c.refuse("it does not move whole numbers along a dimension of each memref")
	}
	from.moved.value = c.temporary(bits / width)
	to.moved = from.moved

	given, uniform := c.temporary(len(own)), c.temporary(len(own))
	c.assemble(given, own)
	c.exchange(uniform, given, firstLane)
	to.origin = uniform.slots()
	stride := int64(32 / width)
	if bits > 32 {
		stride = int64(128 / width)
	}
	c.emit(func(r frame) {
		from.open(r)
		to.open(r)
		for i := range from.moved.words {
			from.moveLane(r, i, int64(i))
			to.moveLane(r, i, to.launch.laneOf(to.thread)*stride+int64(i))
		}
	})
}
