package interp

import (
	"cmp"
	"iter"
	"math/big"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// A constant is in each frame of its function from the start, and so takes no step.

func init() {
	register(compileConstant, "arith.constant", "index.constant", "index.bool.constant")
	register(compilePoison, "ub.poison")
}

func compileConstant(c *compiler, op *ir.Op) {
	result := c.result(op)
	words := c.initial.of(result)
	value := op.Attr("value")
	if written := ir.TypeOf(value); written == nil || c.format(written).words != result.words {
		c.refuse("its value is foreign, or not of its type")
	}
	switch attr := value.(type) {
	case ir.IntAttr, ir.FloatAttr:
		if n, ok := attr.(ir.IntAttr); ok && ir.Is[ir.Int](op.Result().Type) {
			n.Type = op.Result().Type // LLVM's constant may be written as an index
			attr = n
		}
		encode(words, attr)
		if ir.Is[ir.IntAttr](attr) && number.Width(op.Result().Type) == 64 {
			c.known[result.at] = words[0].int()
		}
	case *ir.Elements:
		filled := 0
		for bits := range c.numbersOf(attr) {
			words[filled] = word{bits: bits}
			filled++
		}
		for i := filled; i < len(words); i++ { // a splat
			words[i] = words[i-filled]
		}
	default:
		c.refuse("its value is foreign")
	}
}

// encode stores a number in as many words as its type takes.
func encode(words []word, attr ir.Attr) {
	switch attr := attr.(type) {
	case ir.FloatAttr:
		words[0] = word{bits: attr.Bits()}
	case ir.IntAttr:
		width := number.Width(attr.Type)
		if attr.Wide == nil && width <= 64 {
			words[0] = word{bits: uint64(attr.Value) & number.Mask(width)}
		} else {
			splitWords(words, width, cmp.Or(attr.Wide, big.NewInt(attr.Value)), 0)
		}
	}
}

// numbersOf yields the bits of each word of a dense constant, or of its one element if it is a splat.
func (c *compiler) numbersOf(constant *ir.Elements) iter.Seq[uint64] {
	dense := c.dense(constant)
	t := ir.ElementOf(dense.Type)
	if pair, ok := t.(ir.Complex); ok {
		t = pair.Element
	}
	words := make([]word, c.format(t).words)
	return func(yield func(uint64) bool) {
		for attr := range dense.Values {
			encode(words, attr)
			for _, w := range words {
				if !yield(w.bits) {
					return
				}
			}
		}
	}
}

func (c *compiler) dense(constant *ir.Elements) *ir.Elements {
	if constant.Kind == "sparse" {
		dense := c.op.Section().Densify(constant)
		if dense == nil {
			c.refuse("the indices and values of its sparse<...> do not fit %s", constant.Type)
		}
		return dense
	}
	dense, err := c.snapshot.Dense(c.op, constant)
	if err != nil {
		c.refuse("%v", err)
	}
	return dense
}

func compilePoison(c *compiler, op *ir.Op) {
	result, poison := c.result(op), c.poison(op, op.Name())
	for i := range result.words {
		c.initial[result.lane(i)] = poison
	}
}
