package flat

import (
	"math"
	"slices"

	"memref-lsp/analysis/ir"
)

func init() { register(map[string]Rule{"linalg.softmax": lowerSoftmax}) }

func lowerSoftmax(b *Builder, op *ir.Op) {
	b.PartsOfAll(op.Uses) // refuses tensors
	element := ir.ElementOf(op.TypeOf("input"))
	if !ir.Is[*ir.MemRef](op.TypeOf("input")) || !ir.Is[ir.Float](element) {
		b.Refuse("its input is no ranked memref of floats")
	}
	b.checkComputable(element)
	b.Notef("this is three loops over each row; upstream 22 needs the op decomposed on tensors first")
	s := softmax{b: b, in: b.MemRefAt(op.Operand("input")), out: b.MemRefAt(op.Operand("output")), t: b.TypeOf(element)}
	dimension, _ := op.Int("dimension")
	s.along = int(dimension)
	var others []Range
	for dim, size := range s.in.Sizes {
		if dim != s.along {
			others = append(others, b.alongDimension(dim, size))
		}
	}
	b.Nest(others, nil, func(row, _ []*Value) []*Value {
		s.emitRow(row)
		return nil
	})
}

type softmax struct {
	b       *Builder
	in, out MemRef
	t       Type
	along   int
}

// emitRow subtracts the row's largest element first, so that no exponential overflows.
func (s *softmax) emitRow(row []*Value) {
	b := s.b
	loop := b.alongDimension(s.along, s.in.Sizes[s.along])
	address := func(m MemRef, i *Value) *Value {
		return b.AddressInBounds(m, slices.Insert(slices.Clone(row), s.along, i))
	}
	largest := b.For(loop, []*Value{b.real(s.t, math.Inf(-1))}, func(i *Value, largest []*Value) []*Value {
		return []*Value{b.Math("maxnum", b.Compute(Load, s.t, address(s.in, i)), largest[0])}
	})[0]
	sum := b.For(loop, []*Value{b.real(s.t, 0)}, func(i *Value, sum []*Value) []*Value {
		power := b.Math("exp", b.Binary(FSub, b.Compute(Load, s.t, address(s.in, i)), largest))
		b.Emit(&Instr{Op: Store, Args: []*Value{power, address(s.out, i)}})
		return []*Value{b.Binary(FAdd, sum[0], power)}
	})[0]
	b.For(loop, nil, func(i *Value, _ []*Value) []*Value {
		at := address(s.out, i)
		b.Emit(&Instr{Op: Store, Args: []*Value{b.Binary(FDiv, b.Compute(Load, s.t, at), sum), at}})
		return nil
	})
}
