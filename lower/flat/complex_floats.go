package flat

// floatOps is the [formula.Floats] that emits instructions on floats of one type.
type floatOps struct {
	b     *Builder
	t     Type
	flags []string
}

func (f floatOps) Number(x float64) *Value { return f.b.real(f.t, x) }

func (f floatOps) Add(x, y *Value) *Value { return f.b.Binary(FAdd, x, y, f.flags...) }
func (f floatOps) Sub(x, y *Value) *Value { return f.b.Binary(FSub, x, y, f.flags...) }
func (f floatOps) Mul(x, y *Value) *Value { return f.b.Binary(FMul, x, y, f.flags...) }
func (f floatOps) Div(x, y *Value) *Value { return f.b.Binary(FDiv, x, y, f.flags...) }

func (f floatOps) Neg(x *Value) *Value {
	return f.b.Emit(&Instr{Op: FNeg, Args: []*Value{x}, Flags: f.flags}, f.t).Result()
}

// Call lowers a function as its op in math is lowered.
func (f floatOps) Call(name string, args ...*Value) *Value {
	if own := f.b.Target.Functions[name]; own != nil {
		return own(f.b, args)
	}
	switch name {
	case "rsqrt":
		return f.Div(f.Number(1), f.Call("sqrt", args[0]))
	case "expm1":
		return f.Sub(f.Call("exp", args[0]), f.Number(1))
	case "log1p":
		return f.Call("log", f.Add(f.Number(1), args[0]))
	}
	result := f.b.Math(name, args...)
	result.Def.Flags = f.flags
	return result
}

func (f floatOps) Compare(predicate string, x, y *Value) *Value {
	return f.b.CompareFloats(predicate, x, y)
}

func (f floatOps) And(p, q *Value) *Value { return f.b.Binary(And, p, q) }
func (f floatOps) Or(p, q *Value) *Value  { return f.b.Binary(Or, p, q) }
func (f floatOps) Not(p *Value) *Value    { return f.b.Binary(Xor, p, Bool(true)) }

func (f floatOps) Pick(condition, x, y *Value) *Value { return f.b.Select(condition, x, y) }
