package interp

import (
	"math"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// floatOps is the [formula.Floats] that emits steps on floats of one type.
type floatOps struct {
	c *compiler
	t number.Float
}

func (f floatOps) apply(operation number.Func, x, y slot) slot {
	f.c.code.cost++
	return f.c.compute(operation, x, y)
}

func (f floatOps) Number(x float64) slot { return f.c.constant(word{bits: f.t.Encode(x)}) }

func (f floatOps) Add(x, y slot) slot { return f.apply(f.t.Add(), x, y) }
func (f floatOps) Sub(x, y slot) slot { return f.apply(f.t.Sub(), x, y) }
func (f floatOps) Mul(x, y slot) slot { return f.apply(f.t.Mul(), x, y) }
func (f floatOps) Div(x, y slot) slot { return f.apply(f.t.Div(), x, y) }
func (f floatOps) Neg(x slot) slot    { return f.apply(f.t.Neg(), x, x) }

// formulaFunctions are those that the math dialect has under another name, or not at all.
var formulaFunctions = map[string]floatOperation{
	"fabs": ofOne(math.Abs), "pow": ofTwo(math.Pow),
	"maximum": floatOperations["maximumf"], "minimum": floatOperations["minimumf"],
}

func (f floatOps) Call(name string, args ...slot) slot {
	for _, table := range []map[string]floatOperation{formulaFunctions, mathFunctions, mathOps} {
		if build := table[name]; build != nil {
			return f.apply(build(f.t), args[0], args[len(args)-1])
		}
	}
	if name != "fma" {
		f.c.refuse("there is no rule for %s", name)
	}
	sum := f.c.temporary(1)
	f.c.multiplyAdd(f.t, sum, scalar(args[0]), scalar(args[1]), scalar(args[2]))
	return sum.at
}

func (f floatOps) Compare(predicate string, x, y slot) slot {
	return f.apply(f.t.Compare(predicate), x, y)
}

func (f floatOps) And(p, q slot) slot { return f.apply(number.Integer(ir.And, 1), p, q) }
func (f floatOps) Or(p, q slot) slot  { return f.apply(number.Integer(ir.Or, 1), p, q) }
func (f floatOps) Not(p slot) slot    { return f.apply(number.Integer(ir.Xor, 1), p, f.c.Const(1)) }

func (f floatOps) Pick(condition, x, y slot) slot {
	chosen := f.c.temporary(1)
	f.c.choose(chosen, scalar(condition), scalar(x), scalar(y))
	return chosen.at
}
