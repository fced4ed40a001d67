package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

func init() {
	register(map[string]Rule{
		"arith.constant":      lowerConstant,
		"index.constant":      lowerConstant,
		"index.bool.constant": lowerConstant,
	})
}

func lowerConstant(b *Builder, op *ir.Op) {
	types := b.PartTypes(op.Result().Type)
	switch value := op.Attr("value").(type) {
	case ir.IntAttr:
		if op.Result().Type == ir.Index && !b.fitsIndex(value.Value) {
			b.Notef("%d does not fit an index of %d bits, and becomes %d",
				value.Value, b.Target.IndexWidth, b.Const(value.Value).Int)
		}
		b.SetResults(Scalar(types[0], value))
	case ir.FloatAttr:
		b.SetResults(b.floatConstant(value, types[0]))
	case *ir.Elements:
		b.SetResults(b.constantRows(value, types)...)
	default:
		b.Refuse("its value is foreign")
	}
}

// fitsIndex reports whether an index holds n, with a sign or without.
func (b *Builder) fitsIndex(n int64) bool {
	width := b.Target.IndexWidth
	return width >= 63 || n >= -1<<(width-1) && n < 1<<width
}

func (b *Builder) floatConstant(value ir.FloatAttr, t Type) *Value {
	switch width := value.Type.Width(); {
	case width <= 64:
		return Scalar(t, value)
	case value.Hex != nil:
		return b.Convert(Bitcast, &Value{Kind: Integer, Type: ir.Int{Width: width}, Wide: value.Hex}, t)
	}
	return b.real(t, value.Value) // MLIR too reads a decimal as an f64 first
}

// maxConstantLanes is the most numbers that a constant vector lists.
const maxConstantLanes = 1 << 20

func (b *Builder) constantRows(value *ir.Elements, types []Type) []*Value {
	if !ir.Is[*ir.Vector](value.Type) || Width(types[0]) > 64 && isFloat(types[0]) {
		b.Refuse("only a dense vector of numbers can be a value; put this in a memref.global")
	}
	row := types[0].(*ir.Vector)
	value = b.Constant(value)
	if !value.Splat && len(types)*Lanes(row) > maxConstantLanes {
		b.Refuse("it has more than %d numbers, which is the limit; put it in a memref.global", maxConstantLanes)
	}
	if value.Kind == "sparse" && !value.Splat {
		b.Spend(len(types) * Lanes(row)) // its text does not pay for its zeros
	}
	var lanes []*Value
	for lane := range value.Values {
		lanes = append(lanes, Scalar(row.Element, lane))
	}
	if value.Splat {
		return slices.Repeat([]*Value{splatTo(row, lanes[0])}, len(types))
	}
	var rows []*Value
	for elements := range slices.Chunk(lanes, int(row.Shape[0])) {
		rows = append(rows, &Value{Kind: Aggregate, Type: row, Elements: elements})
	}
	return rows
}

// Constant returns a dense, sparse or resource constant whose numbers can be read.
func (b *Builder) Constant(constant *ir.Elements) *ir.Elements {
	if constant.Kind != "sparse" {
		return b.Dense(constant)
	}
	dense := b.Section.Densify(constant)
	if dense == nil {
		b.Refuse("the indices and values of its sparse<...> do not fit %s", constant.Type)
	}
	return dense
}

// Zero returns the constant of a type whose bits are all 0.
func (b *Builder) Zero(t Type) *Value {
	b.Spend(countMembers(t))
	return assemble(t, nil, func(_ []int64, leaf Type) *Value {
		switch {
		case !isFloat(leaf):
			return Int(leaf, 0)
		case Width(leaf) > 64:
			b.Refuse("constants of type %s are not lowered", leaf)
		}
		return Float(leaf, 0)
	})
}

// countMembers counts those of an aggregate at all depths, up to a number that is past any budget.
func countMembers(t Type) int {
	const most = 1 << 30
	count := 1
	switch t := t.(type) {
	case Array:
		count += int(min(t.Len, most)) * countMembers(t.Element)
	case *Struct:
		for _, field := range t.Fields {
			count += countMembers(field)
		}
	}
	return min(count, most)
}
