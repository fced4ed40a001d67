package flat

import (
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// A linalg op on memrefs is a nest of loops, in the order of its maps' dimensions, around loads, its body and stores.

func init() {
	for def := range dialect.Builtin().All() {
		if def.LoopNest != nil {
			shared[def.Name] = lowerStructured
		}
	}
	register(map[string]Rule{"linalg.yield": lowerYield, "linalg.index": lowerLoopIndex})
}

func lowerLoopIndex(b *Builder, op *ir.Op) {
	variables := b.ivs[op.Parent()]
	if variables == nil {
		b.Refuse("the op around it is not lowered")
	}
	dim, _ := op.Int("dim")
	b.SetResults(variables[dim])
}

func lowerStructured(b *Builder, op *ir.Op) {
	b.PartsOfAll(op.Uses) // refuses tensors
	body := op.PointBody()
	if body == nil {
		b.Refuse("what it computes with elements of (%s) is not known", ir.Join(ir.PointTypes(op.Uses)))
	}
	var ranges []Range
	for loop, bound := range op.LoopBounds() {
		ranges = append(ranges, b.alongDimension(loop, b.MemRefAt(bound.Operand).Sizes[bound.Dim]))
	}
	defer delete(b.ivs, body.Op)
	b.Nest(ranges, nil, func(point, _ []*Value) []*Value {
		b.ivs[body.Op] = point
		b.structuredPoint(body, point)
		return nil
	})
}

// alongDimension is the range of the loop named d0, d1 and so on.
func (b *Builder) alongDimension(loop int, size *Value) Range {
	return b.UpTo("d"+strconv.Itoa(loop), size)
}

// structuredPoint emits the current linalg op's work at one point of its loops.
func (b *Builder) structuredPoint(body *ir.Region, point []*Value) {
	op, outerStem := b.Op, b.stem
	types, used := ir.PointTypes(op.Uses), body.Entry().UsedArguments()
	firstOutput := len(op.Inputs())
	addresses, args := make([]*Value, len(op.Uses)), make([][]*Value, len(op.Uses))
	for i, m := range op.IndexingMaps() {
		use := &op.Uses[i]
		if !ir.Is[*ir.MemRef](use.Type) {
			args[i] = b.Parts(use)
			continue
		}
		b.stem = Stem(use.Ref())
		addresses[i] = b.AddressInBounds(b.MemRefAt(use), b.Apply(m, point))
		if used[i] {
			args[i] = b.Unpack(types[i], b.Compute(Load, b.TypeOf(types[i]), addresses[i]))
		} else {
			args[i] = mapped(b.PartTypes(types[i]), Undefined)
		}
	}
	b.stem = outerStem

	var yielded [][]*Value
	if body.Op == op {
		yielded = b.Inline(body, args, types[firstOutput:])
	} else {
		yielded = b.inlineImplied(body.Entry(), args)
	}
	for i, parts := range yielded {
		output := firstOutput + i
		b.Emit(&Instr{Op: Store, Args: []*Value{b.Pack(types[output], parts), addresses[output]}})
	}
}
