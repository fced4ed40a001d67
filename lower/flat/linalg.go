package flat

import (
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// A linalg op on memrefs is a nest of loops, in the order of its maps' dimensions, around loads, its body and stores.

func init() {
	for _, name := range []string{"generic", "fill", "copy", "dot", "matvec", "matmul", "batch_matmul"} {
		shared["linalg."+name] = lowerStructured
	}
	register(map[string]Rule{
		"linalg.yield": lowerYield,
		"linalg.index": func(b *Builder, op *ir.Op) {
			dim, _ := op.Int("dim")
			if b.counters[op.Parent()] == nil {
				b.Refuse("the op around it is not lowered")
			}
			b.SetResults(b.counters[op.Parent()][dim])
		},
	})
}

func lowerStructured(b *Builder, op *ir.Op) {
	b.PartsOfAll(op.Uses) // refuses tensors
	var ranges []Range
	for d, bound := range dialect.LoopBounds(op) {
		ranges = append(ranges, Range{Name: "d" + strconv.Itoa(d), Lower: b.Const(0), Upper: b.MemRefAt(bound.Operand).Sizes[bound.Dim], Step: b.Const(1)})
	}
	defer delete(b.counters, op)
	b.Nest(ranges, nil, func(counters, _ []*Value) []*Value {
		b.counters[op] = counters
		b.structuredPoint(counters)
		return nil
	})
}

// structuredPoint emits the current linalg op's work at one point of its loops.
func (b *Builder) structuredPoint(counters []*Value) {
	op, outer := b.Op, b.stem
	types, needed, firstOutput := dialect.PointTypes(op.Uses), readOperands(op), len(op.Operands("inputs"))
	addresses, args := make([]*Value, len(op.Uses)), make([][]*Value, len(op.Uses))
	for i, m := range dialect.IndexingMaps(op) {
		use := &op.Uses[i]
		if !ir.Is[*ir.MemRef](use.Type) {
			args[i] = b.Parts(use)
			continue
		}
		b.stem = Stem(use.Ref())
		addresses[i] = b.AddressInBounds(b.MemRefAt(use), b.Apply(m, counters))
		if args[i] = mapped(b.PartTypes(types[i]), Undefined); needed[i] {
			args[i] = b.Unpack(types[i], b.Compute(Load, b.TypeOf(types[i]), addresses[i]))
		}
	}
	b.stem = outer
	for i, parts := range b.structuredBody(args, types, firstOutput) {
		b.Emit(&Instr{Op: Store, Args: []*Value{b.Pack(types[firstOutput+i], parts), addresses[firstOutput+i]}})
	}
}

// readOperands reports, for each operand of a linalg op, whether its body uses the element.
func readOperands(op *ir.Op) []bool {
	read, body := make([]bool, len(op.Uses)), op.Region("region").Entry()
	if body == nil {
		for i := range read {
			read[i] = i == 0 || len(read) > 2 // only a product reads its output
		}
		return read
	}
	for inner := range op.Walk() {
		for i := range inner.Uses {
			if v := inner.Uses[i].Value(); v != nil && v.Op == nil && v.Block == body {
				read[v.Index()] = true
			}
		}
	}
	return read
}

// structuredBody returns the new element of each output, by the op's region or else by its name.
func (b *Builder) structuredBody(args [][]*Value, types []ir.Type, firstOutput int) [][]*Value {
	if region := b.Op.Region("region"); region.Entry() != nil {
		return b.Inline(region, args, types[firstOutput:])
	}
	t := types[firstOutput]
	if firstOutput == 1 && types[0] == t {
		return args[:1]
	}
	x := b.castElement(args[0][0], types[0], t)
	if firstOutput == 1 {
		return [][]*Value{{x}}
	}
	times, plus := Mul, Add
	if ir.Is[ir.Float](t) {
		times, plus = FMul, FAdd
	} else if t == ir.I1 {
		times, plus = And, Or
	}
	product := b.Named(b.Binary(times, x, b.castElement(args[1][0], types[1], t)), "product")
	return [][]*Value{{b.Named(b.Binary(plus, args[2][0], product), "sum")}}
}

// castElement converts a number as the current named op's cast attribute says.
func (b *Builder) castElement(v *Value, from, to ir.Type) *Value {
	for _, t := range []ir.Type{from, to} {
		if b.checkComputable(t); !ir.Is[ir.Int](v.Type) && !ir.Is[ir.Float](v.Type) || ir.Is[ir.Complex](t) {
			b.Refuse("it computes with %s", t)
		}
	}
	extend, toFloat, toInt := SExt, SIToFP, FPToSI
	if cast, _ := b.Op.Attr("cast").(ir.DialectAttr); cast.Body == "cast_unsigned" && from != ir.Index {
		extend, toFloat, toInt = ZExt, UIToFP, FPToUI
	}
	switch fromFloat, t := ir.Is[ir.Float](from), b.TypeOf(to); {
	case fromFloat && ir.Is[ir.Float](to) && Width(t) < Width(v.Type):
		return b.Convert(FPTrunc, v, t)
	case fromFloat && ir.Is[ir.Float](to):
		return b.Convert(FPExt, v, t)
	case fromFloat:
		return b.Convert(toInt, v, t)
	case ir.Is[ir.Float](to):
		return b.Convert(toFloat, v, t)
	default:
		return b.Resize(extend, v, t)
	}
}
