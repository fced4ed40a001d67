package llvm

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

func init() {
	register(map[string]flat.Rule{
		"memref.alloca":  lowerAlloca,
		"memref.dealloc": lowerDealloc,
		"memref.alloca_scope": func(b *flat.Builder, op *ir.Op) {
			keepingStack(b, func() { flat.LowerRegion(b, op) })
		},
	})
}

// heap allocates with malloc, or else with aligned_alloc.
type heap struct{ alignedAlloc bool }

func (h heap) alloc(b *flat.Builder, op *ir.Op) {
	t := op.Result().Type.(*ir.MemRef)
	b.SetMemRefResult(h.allocate(b, t, b.Sizes(t, b.Operands("dynamicSizes"))))
}

func (h heap) allocate(b *flat.Builder, t *ir.MemRef, sizes []*flat.Value) flat.MemRef {
	view, count := newBuffer(b, t, sizes)
	element, pointer := b.TypeOf(t.Element), b.PointerTo(t.Space)
	bytes := b.Named(b.Mul(count, b.BytesOf(element)), "bytes")
	align := h.alignment(b, t.Element)
	m := flat.MemRef{Type: t, View: view}
	if h.alignedAlloc {
		m.Allocated = b.Convert(flat.AddrSpaceCast, alignedAlloc(b, align, bytes, element), pointer)
		m.Aligned = m.Allocated
		return m
	}
	m.Allocated = b.Convert(flat.AddrSpaceCast, malloc(b, b.Add(bytes, align)), pointer)
	m.Aligned = m.Allocated
	if !align.Is(0) && !align.Is(1) {
		address := b.Named(b.Convert(flat.PtrToInt, m.Allocated, b.Index), "address")
		padding := b.Binary(flat.And, b.Sub(b.Const(0), address), b.Sub(align, b.Const(1)))
		m.Aligned = b.Step(m.Allocated, ir.I8, b.Named(padding, "padding"))
	}
	return m
}

// alignment returns that of the current op's buffer, or 0 if it is left to malloc.
func (h heap) alignment(b *flat.Builder, element ir.Type) *flat.Value {
	if given, ok := b.Op.Int("alignment"); ok {
		return b.Const(given)
	}
	t := b.TypeOf(element)
	natural := flat.CeilPowerOfTwo(b.LeastSizeOf(t))
	switch {
	case h.alignedAlloc:
		return b.Const(max(natural, 16))
	case isPlain(element):
		return b.Const(0)
	}
	return b.Scaled(t, natural)
}

// alignedAlloc calls that function, whose size must be a multiple of the alignment.
func alignedAlloc(b *flat.Builder, align, bytes *flat.Value, element flat.Type) *flat.Value {
	if n := align.Int; n > 0 && b.LeastSizeOf(element)%n != 0 {
		bytes = b.Binary(flat.And, b.Add(bytes, b.Const(n-1)), b.Const(-n))
	}
	return b.Call("aligned_alloc", []*flat.Value{align, bytes}, flat.Pointer{})
}

// isPlain reports whether upstream leaves the alignment of such elements to malloc.
func isPlain(t ir.Type) bool {
	n, isInt := t.(ir.Int)
	return isInt && n.Sign == ir.Signless || ir.Is[ir.Float](t) || t == ir.Index
}

// newBuffer returns the view of a fresh buffer, and how many elements that must have.
func newBuffer(b *flat.Builder, t *ir.MemRef, sizes []*flat.Value) (layout.View[*flat.Value], *flat.Value) {
	view := layout.RowMajor(b, sizes)
	if t.IsIdentity() {
		return view, layout.Product(b, sizes)
	}
	static, strided := layout.Of(t)
	fixed := func(e ir.Extent) *flat.Value {
		n, known := e.Static()
		if !strided || !known || n < 0 {
			b.Refuse("the layout of %s does not say how large its buffer is; "+
				"allocate it without a layout and take a view", t)
		}
		return b.Const(n)
	}
	view.Offset = fixed(static.Offset)
	last := make([]*flat.Value, len(sizes))
	for i, stride := range static.Strides {
		view.Strides[i] = fixed(stride)
		last[i] = b.Sub(sizes[i], b.Const(1))
	}
	b.Notef("the buffer reaches to the view's last element; " +
		"upstream 22 allocates only the identity layout, and leaves this unconverted")
	return view, b.Extreme("smax", b.Add(view.Element(b, last), b.Const(1)), b.Const(0))
}

func lowerAlloca(b *flat.Builder, op *ir.Op) {
	t := op.Result().Type.(*ir.MemRef)
	view, count := newBuffer(b, t, b.Sizes(t, b.Operands("dynamicSizes")))
	instr := &flat.Instr{Op: flat.Alloca, Type: b.TypeOf(t.Element), Args: []*flat.Value{count}}
	instr.Align, _ = op.Int("alignment")
	buffer := b.Emit(instr, b.PointerTo(t.Space)).Result()
	b.SetMemRefResult(flat.MemRef{Allocated: buffer, Aligned: buffer, View: view})
}

func lowerDealloc(b *flat.Builder, op *ir.Op) {
	allocated := bufferOf(b, op.Operand("memref")).Allocated
	if allocated.Type != (flat.Pointer{}) {
		b.Notef("the pointer is cast to address space 0 for free; " +
			"upstream 22 leaves out that cast, and its result does not verify")
	}
	free(b, allocated)
}

// realloc keeps the buffer if it is large enough, as --expand-realloc does.
func (h heap) realloc(b *flat.Builder, op *ir.Op) {
	old, t := b.MemRef("source"), op.Result().Type.(*ir.MemRef)
	sizes := b.Sizes(t, b.Operands("dynamicResultSize"))
	pointers := b.If(b.Compare("ult", old.Sizes[0], sizes[0]), func() []*flat.Value {
		grown := h.allocate(b, t, sizes)
		memcpy(b, grown.Aligned, b.Start(old), bytesOf(b, old))
		free(b, old.Allocated)
		return grown.Parts()[:2]
	}, func() []*flat.Value { return old.Parts()[:2] })
	b.SetMemRefResult(flat.MemRef{Allocated: pointers[0], Aligned: pointers[1], View: layout.RowMajor(b, sizes)})
}

func bytesOf(b *flat.Builder, m flat.MemRef) *flat.Value {
	return b.Named(b.Mul(layout.Product(b, m.Sizes), b.BytesOf(b.TypeOf(m.Type.Element))), "bytes")
}

func malloc(b *flat.Builder, bytes *flat.Value) *flat.Value {
	return b.Call("malloc", []*flat.Value{bytes}, flat.Pointer{})
}

func free(b *flat.Builder, pointer *flat.Value) {
	b.Call("free", []*flat.Value{b.Convert(flat.AddrSpaceCast, pointer, flat.Pointer{})})
}

func memcpy(b *flat.Builder, to, from, bytes *flat.Value) {
	b.Call(flat.Mangle("llvm.memcpy", to.Type, from.Type, bytes.Type), []*flat.Value{to, from, bytes, flat.Bool(false)})
}

func alloca(b *flat.Builder, t flat.Type, count *flat.Value) *flat.Value {
	return b.Emit(&flat.Instr{Op: flat.Alloca, Type: t, Args: []*flat.Value{count}}, flat.Pointer{}).Result()
}

func store(b *flat.Builder, value, pointer *flat.Value) {
	b.Emit(&flat.Instr{Op: flat.Store, Args: []*flat.Value{value, pointer}})
}

// spill puts a value on the stack, and returns its address.
func spill(b *flat.Builder, value *flat.Value) *flat.Value {
	slot := alloca(b, value.Type, b.Const(1))
	store(b, value, slot)
	return slot
}

// keepingStack frees what emit's code puts on the stack.
func keepingStack(b *flat.Builder, emit func()) {
	saved := b.Named(b.Call("llvm.stacksave.p0", nil, flat.Pointer{}), "stack")
	emit()
	b.Call("llvm.stackrestore.p0", []*flat.Value{saved})
}
