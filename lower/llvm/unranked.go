package llvm

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// An unranked memref is its rank, and the address of a ranked descriptor.

func init() {
	register(map[string]flat.Rule{
		"memref.cast": ifUnranked(func(b *flat.Builder, op *ir.Op) {
			if t := op.Result().Type; ir.Is[*ir.MemRef](t) {
				b.SetResults(b.Unpack(t, b.Compute(flat.Load, b.TypeOf(t), b.Parts(&op.Uses[0])[1]))...)
			} else {
				b.SetResults(unranked(b, &op.Uses[0])...)
			}
		}),
		"memref.rank": ifUnranked(func(b *flat.Builder, _ *ir.Op) { b.SetResults(b.Operand("memref")) }),
		"memref.dim": ifUnranked(func(b *flat.Builder, op *ir.Op) {
			b.SetResults(b.Compute(flat.Load, b.Index, descriptorOf(b, &op.Uses[0]).size(b.Operand("index"))))
		}),
		"memref.extract_aligned_pointer_as_index": func(b *flat.Builder, op *ir.Op) {
			b.SetResults(b.Convert(flat.PtrToInt, bufferOf(b, &op.Uses[0]).Aligned, b.Index))
		},
		"memref.reinterpret_cast":  func(b *flat.Builder, op *ir.Op) { b.Reinterpret(bufferOf(b, &op.Uses[0])) },
		"memref.reshape":           lowerReshape,
		"memref.memory_space_cast": ifUnranked(lowerUnrankedSpaceCast),
	})
}

// ifUnranked uses the rule where the op's source or result is unranked, and else the shared one.
func ifUnranked(rule flat.Rule) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) {
		if ir.Is[*ir.UnrankedMemRef](op.Uses[0].Type) || ir.Is[*ir.UnrankedMemRef](op.Result().Type) {
			rule(b, op)
		} else {
			flat.Shared(op.Name())(b, op)
		}
	}
}

// unranked returns the parts of a memref as an unranked one, whose descriptor goes on the stack.
func unranked(b *flat.Builder, use *ir.Use) []*flat.Value {
	t, ranked := use.Type.(*ir.MemRef)
	if !ranked {
		return b.Parts(use)
	}
	return []*flat.Value{b.Const(int64(t.Rank())), spill(b, b.Pack(t, b.Parts(use)))}
}

// descriptor finds the fields of a ranked descriptor whose rank is known only at run time.
type descriptor struct {
	*flat.Builder
	rank, address *flat.Value
	pointer       flat.Pointer // the type of its first two fields
}

func descriptorOf(b *flat.Builder, use *ir.Use) descriptor {
	parts := b.Parts(use)
	return descriptor{b, parts[0], parts[1], b.PointerTo(ir.SpaceOf(use.Type))}
}

// newDescriptor puts the descriptor of the current op's result on the stack, with its pointers filled in.
func newDescriptor(b *flat.Builder, rank *flat.Value, buffer flat.MemRef) descriptor {
	d := descriptor{b, rank, stackFor(b, rank), b.PointerTo(ir.SpaceOf(b.Op.Result().Type))}
	store(b, b.Convert(flat.AddrSpaceCast, buffer.Allocated, d.pointer), d.field(0))
	store(b, b.Convert(flat.AddrSpaceCast, buffer.Aligned, d.pointer), d.field(1))
	return d
}

func (d descriptor) field(n int64) *flat.Value { return d.Step(d.address, d.pointer, d.Const(n)) }

func (d descriptor) offset() *flat.Value { return d.field(2) }

func (d descriptor) size(dim *flat.Value) *flat.Value {
	return d.Step(d.offset(), d.Index, d.Add(dim, d.Const(1)))
}

func (d descriptor) stride(dim *flat.Value) *flat.Value { return d.size(d.Add(d.rank, dim)) }

// indexBytes returns the size of a descriptor's offset, sizes and strides.
func indexBytes(b *flat.Builder, rank *flat.Value) *flat.Value {
	return b.Mul(b.Add(b.Mul(rank, b.Const(2)), b.Const(1)), b.Const(b.SizeOf(b.Index)))
}

func descriptorBytes(b *flat.Builder, rank *flat.Value) *flat.Value {
	return b.Named(b.Add(indexBytes(b, rank), b.Const(2*b.SizeOf(flat.Pointer{}))), "bytes")
}

func stackFor(b *flat.Builder, rank *flat.Value) *flat.Value {
	address := alloca(b, ir.I8, descriptorBytes(b, rank))
	address.Def.Align = b.SizeOf(flat.Pointer{})
	return address
}

// bufferOf returns the two pointers of a memref, ranked or not.
func bufferOf(b *flat.Builder, use *ir.Use) flat.MemRef {
	if ir.Is[*ir.MemRef](use.Type) {
		return b.MemRefAt(use)
	}
	d := descriptorOf(b, use)
	load := func(n int64, role string) *flat.Value {
		address := d.field(n)
		value := b.Named(b.Compute(flat.Load, d.pointer, address), role)
		value.Def.Removable = true
		return value
	}
	return flat.MemRef{Allocated: load(0, "allocated"), Aligned: load(1, "aligned")}
}

// moveToHeap lets a descriptor outlive the function that returns it.
func moveToHeap(b *flat.Builder, parts []*flat.Value) []*flat.Value {
	bytes := descriptorBytes(b, parts[0])
	moved := malloc(b, bytes)
	memcpy(b, moved, parts[1], bytes)
	return []*flat.Value{parts[0], moved}
}

// moveToStack is the caller's half of moveToHeap.
func moveToStack(b *flat.Builder, parts []*flat.Value) []*flat.Value {
	moved := stackFor(b, parts[0])
	memcpy(b, moved, parts[1], moved.Def.Args[0])
	free(b, parts[1])
	return []*flat.Value{parts[0], moved}
}

func lowerReshape(b *flat.Builder, op *ir.Op) {
	buffer := bufferOf(b, op.Operand("source"))
	if ir.Is[*ir.MemRef](op.Result().Type) {
		b.Reshape(buffer)
		return
	}
	shape := b.MemRef("shape")
	d := newDescriptor(b, shape.Sizes[0], buffer)
	store(b, b.Const(0), d.offset())
	fromLast := b.UpTo("dim", d.rank)
	b.For(fromLast, []*flat.Value{b.Const(1)}, func(n *flat.Value, stride []*flat.Value) []*flat.Value {
		dim := b.Sub(b.Sub(d.rank, b.Const(1)), n)
		size := b.LoadIndex(shape, dim)
		store(b, size, d.size(dim))
		store(b, stride[0], d.stride(dim))
		return []*flat.Value{b.Mul(stride[0], size)}
	})
	b.SetResults(d.rank, d.address)
}

func lowerUnrankedSpaceCast(b *flat.Builder, op *ir.Op) {
	from := descriptorOf(b, &op.Uses[0])
	to := newDescriptor(b, from.rank, bufferOf(b, &op.Uses[0]))
	memcpy(b, to.offset(), from.offset(), indexBytes(b, from.rank))
	b.SetResults(to.rank, to.address)
}
