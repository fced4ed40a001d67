package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

func init() {
	register(map[string]Rule{
		"memref.load":                lowerLoad,
		"memref.store":               lowerStore,
		"memref.alloca_scope.return": lowerYield,
	})
}

// MemRef is a ranked memref taken apart. What its type fixes is constant.
type MemRef struct {
	Type               *ir.MemRef
	Allocated, Aligned *Value // what is freed, and what the offset counts from
	layout.View[*Value]
}

// MemRefOf puts the parts of a memref together.
func MemRefOf(t *ir.MemRef, parts []*Value) MemRef {
	lists := parts[3:]
	view := layout.View[*Value]{Offset: parts[2], Sizes: slices.Clip(lists[:t.Rank()]), Strides: lists[t.Rank():]}
	return MemRef{Type: t, Allocated: parts[0], Aligned: parts[1], View: view}
}

// Parts undoes [MemRefOf].
func (m MemRef) Parts() []*Value {
	return slices.Concat([]*Value{m.Allocated, m.Aligned, m.Offset}, m.Sizes, m.Strides)
}

// Viewed returns another view of the same buffer.
func (m MemRef) Viewed(view layout.View[*Value]) MemRef {
	m.View = view
	return m
}

// MemRef returns a named operand of the current op.
func (b *Builder) MemRef(name string) MemRef { return b.MemRefAt(b.Op.Operand(name)) }

// MemRefAt returns an operand, and refuses one that is not a ranked memref.
func (b *Builder) MemRefAt(use *ir.Use) MemRef {
	parts := b.Parts(use)
	t, ranked := use.Type.(*ir.MemRef)
	if !ranked {
		b.Refuse("%s is not a ranked memref", use.Ref())
	}
	return MemRefOf(t, parts)
}

// Sizes returns the sizes of a type, with the given values in place of the dynamic ones.
func (b *Builder) Sizes(t *ir.MemRef, dynamic []*Value) []*Value {
	return mapped(t.Shape, func(size ir.Extent) *Value {
		if n, known := size.Static(); known {
			return b.Const(n)
		}
		next := dynamic[0]
		dynamic = dynamic[1:]
		return next
	})
}

// Step returns a pointer that is index values of type t further on.
func (b *Builder) Step(pointer *Value, t Type, index *Value, flags ...string) *Value {
	if index.Is(0) {
		return pointer
	}
	instr := &Instr{Op: ElementPointer, Type: t, Args: []*Value{pointer, index}, Flags: flags}
	return b.Emit(instr, pointer.Type).Result()
}

// Start returns the address of a view's first element, or of where that would be.
func (b *Builder) Start(m MemRef) *Value {
	return b.Named(b.Step(m.Aligned, b.TypeOf(m.Type.Element), m.Offset), "start")
}

// Address returns the address of an element that may lie outside the memref, as a masked access's may.
// It is always an ElementPointer from the buffer, even to its first element.
func (b *Builder) Address(m MemRef, indices []*Value) *Value {
	return b.elementPointer(m, m.Element(b, indices))
}

// AddressInBounds is [Builder.Address] for an element that the program promises is there.
func (b *Builder) AddressInBounds(m MemRef, indices []*Value) *Value {
	// Upstream promises nuw whatever the strides, which is false for a negative one.
	mayBeNegative := func(stride *Value) bool { return stride.Kind != Integer || stride.Int < 0 }
	if m.Type.Layout != nil && slices.ContainsFunc(m.Strides, mayBeNegative) {
		return b.elementPointer(m, m.Element(flagged{b, []string{"nsw"}}, indices), "inbounds")
	}
	return b.elementPointer(m, m.Element(flagged{b, []string{"nuw", "nsw"}}, indices), "inbounds", "nuw")
}

func (b *Builder) elementPointer(m MemRef, index *Value, flags ...string) *Value {
	if index.Kind == Computed && index.Role == string(index.Def.Op) {
		b.Named(index, "index")
	}
	instr := &Instr{Op: ElementPointer, Type: b.TypeOf(m.Type.Element), Args: []*Value{m.Aligned, index}, Flags: flags}
	return b.Emit(instr, m.Aligned.Type).Result()
}

// flagged is the builder's arithmetic, with a promise not to overflow.
type flagged struct {
	*Builder
	flags []string
}

func (f flagged) Add(x, y *Value) *Value { return f.Binary(Add, x, y, f.flags...) }
func (f flagged) Mul(x, y *Value) *Value { return f.Binary(Mul, x, y, f.flags...) }

// Accessed returns the address that the current op's $memref and $indices name, through its $map if it is affine.
func (b *Builder) Accessed() *Value { return b.AddressInBounds(b.MemRef("memref"), b.Indices()) }

// Indices returns the current op's $indices, through its $map if it is affine.
func (b *Builder) Indices() []*Value {
	indices := b.Operands("indices")
	if isInherent(b.Op, "map") {
		return b.Apply(b.Op.Map("map"), indices)
	}
	return indices
}

// Access emits a Load or a Store with the current op's alignment and nontemporal attributes.
func (b *Builder) Access(op Opcode, args []*Value, result ...Type) *Instr {
	instr := b.Emit(&Instr{Op: op, Args: args}, result...)
	if isInherent(b.Op, "alignment") {
		instr.Align, _ = b.Op.Int("alignment")
	}
	if isInherent(b.Op, "nontemporal") && b.Op.Flag("nontemporal") {
		instr.Flags = []string{"nontemporal"}
	}
	return instr
}

func lowerLoad(b *Builder, op *ir.Op) {
	t := op.Result().Type
	b.SetResults(b.Unpack(t, b.Access(Load, []*Value{b.Accessed()}, b.TypeOf(t)).Result())...)
}

func lowerStore(b *Builder, op *ir.Op) {
	value := op.Operand("value")
	b.Access(Store, []*Value{b.Pack(value.Type, b.Parts(value)), b.Accessed()})
}

// CopyByElement lowers a memref.copy to loops, which suit any two layouts and need no library.
func CopyByElement(b *Builder, _ *ir.Op) { b.CopyElements(b.MemRef("source"), b.MemRef("target")) }

// CopyElements emits loops that copy between two memrefs of one shape.
func (b *Builder) CopyElements(from, to MemRef) {
	ranges := make([]Range, len(from.Sizes))
	for i, size := range from.Sizes {
		if !size.IsConstant() && to.Sizes[i].IsConstant() { // they are equal, and SPIR-V may not know the dynamic one
			size = to.Sizes[i]
		}
		ranges[i] = b.UpTo("copy", size)
	}
	b.Nest(ranges, nil, func(indices, _ []*Value) []*Value {
		element := b.Compute(Load, b.TypeOf(from.Type.Element), b.AddressInBounds(from, indices))
		b.Emit(&Instr{Op: Store, Args: []*Value{element, b.AddressInBounds(to, indices)}})
		return nil
	})
}
