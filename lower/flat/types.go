package flat

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// MaxUnrolled is the most rows, or elements, of a vector that are written out one by one.
const MaxUnrolled = 1 << 14

// PartTypes returns the types of the parts that a source value becomes:
//
//	a ranked memref     allocated and aligned pointer, offset, sizes, strides
//	an unranked memref  rank, pointer to a ranked descriptor
//	a vector            its rows, in row-major order; rank 0 is one row of 1
//	anything else       one part
func (b *Builder) PartTypes(t ir.Type) []Type {
	switch t := t.(type) {
	case *ir.MemRef:
		b.Spend(2 * t.Rank())
		pointer := b.PointerTo(t.Space)
		return append([]Type{pointer, pointer}, slices.Repeat([]Type{b.Index}, 1+2*t.Rank())...)
	case *ir.UnrankedMemRef:
		return []Type{b.Index, Pointer{}}
	case *ir.Vector:
		return slices.Repeat([]Type{b.RowType(t)}, b.rowCount(t))
	}
	return []Type{b.TypeOf(t)}
}

// TypeOf returns the type of a source value in one piece, as memory holds it.
func (b *Builder) TypeOf(t ir.Type) Type {
	switch t := t.(type) {
	case ir.Int:
		if t.Width > 0 && t.Width <= 1<<23 {
			return ir.Int{Width: t.Width}
		}
	case ir.Float:
		if t.Width() < 16 || t == "tf32" {
			return ir.Int{Width: t.Width()} // storage only
		}
		return t
	case ir.Complex:
		return &Struct{[]Type{b.TypeOf(t.Element), b.TypeOf(t.Element)}}
	case *ir.Function:
		return Pointer{}
	case *ir.Vector:
		whole := Type(b.RowType(t))
		for _, size := range slices.Backward(Leading(t)) {
			whole = Array{size, whole}
		}
		return whole
	case *ir.MemRef:
		fields := b.PartTypes(t)[:3:3]
		if list := (Array{int64(t.Rank()), b.Index}); t.Rank() > 0 {
			fields = append(fields, list, list)
		}
		return &Struct{fields}
	case *ir.UnrankedMemRef:
		return &Struct{b.PartTypes(t)}
	case ir.DialectType:
		if own := b.Target.DialectTypes[t.Name]; own != nil {
			return own
		}
		return b.llvmType(t)
	case nil:
		b.Refuse("the type of one of its values is unknown")
	}
	if ir.Is[*ir.Tensor](t) {
		b.Refuse("%s is a tensor; bufferize the code first", t)
	}
	if t != ir.Index {
		b.Refuse("%s has no counterpart there", t)
	}
	return b.Index
}

// llvmType returns a pointer, a struct or an array of the LLVM dialect, and refuses any other dialect's type.
func (b *Builder) llvmType(t ir.DialectType) Type {
	if space, ok := dialect.LLVMPointer.Get(t, "addressSpace").Int(); ok && space >= 0 && space < 1<<24 {
		return Pointer{int(space)}
	}
	aggregate, ok := dialect.LLVMAggregateOf(t)
	if !ok || aggregate.Packed || b.Target.Packs {
		b.Refuse("%s has no counterpart there", t)
	}
	member := func(index int64) Type {
		b.Spend(memberCost)
		return b.TypeOf(aggregate.Member(b.Op, index))
	}
	if !aggregate.IsArray {
		fields := make([]Type, aggregate.Len)
		for i := range fields {
			fields[i] = member(int64(i))
		}
		return &Struct{fields}
	}
	return Array{aggregate.Len, member(0)}
}

// RowType returns the type of a vector's rows.
func (b *Builder) RowType(t *ir.Vector) *ir.Vector {
	element, ok := b.TypeOf(t.Element).(ir.Type)
	last := t.Rank() - 1
	switch {
	case !ok:
		b.Refuse("%s has no counterpart there", t)
	case b.Target.FixedVectors && t.IsScalable():
		b.Refuse("%s is scalable, and this target's vectors have a fixed length", t)
	case last < 0:
		return ir.NewVector([]int64{1}, nil, element)
	case slices.Contains(t.Scalable[:last], true):
		b.Refuse("only the last dimension of %s can be scalable", t)
	case t.Shape[last] > MaxUnrolled:
		b.Refuse("%s is longer than %d, which is the limit", t, MaxUnrolled)
	}
	return ir.NewVector(t.Shape[last:], t.Scalable[last:], element)
}

func (b *Builder) rowCount(t *ir.Vector) int {
	rows, known := layout.Product(layout.Extents, ir.Extents(Leading(t))).Static()
	if !known || rows > MaxUnrolled {
		b.Refuse("%s has more than %d rows, which is the limit", t, MaxUnrolled)
	}
	b.Spend(int(rows))
	return int(rows)
}

// PointerTo returns the type of a pointer into a memory space.
func (b *Builder) PointerTo(space ir.Attr) Pointer {
	number, err := b.Target.Space(space)
	switch {
	case err == nil:
		return Pointer{number}
	case b.Target.ForeignSpace == nil || !isForeignSpace(space):
		b.Refuse("%v", err)
	}
	return b.assumeGlobal(space)
}
