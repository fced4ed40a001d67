package access

import (
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// Registers go by the names of source values.

// name writes a value, or the arithmetic behind one that the lowering made up.
func (p *printer) name(v *flat.Value) string { return nameWithin(v, 3) }

func nameWithin(v *flat.Value, depth int) string {
	switch v.Kind {
	case flat.Integer:
		return strconv.FormatInt(v.Int, 10)
	case flat.Address:
		return lex.SymbolToken(v.Stem)
	case flat.Computed:
		if v.Role == "" || depth == 0 {
			break
		}
		factor := func(v *flat.Value) string {
			return operand(offset.Of(v), func(v *flat.Value) string { return nameWithin(v, depth-1) })
		}
		switch args := v.Def.Args; v.Def.Op {
		case flat.Mul:
			return factor(args[0]) + "*" + factor(args[1])
		case flat.Trunc, flat.SExt, flat.ZExt, flat.Bitcast:
			return nameWithin(args[0], depth-1)
		}
	}
	if v.IsConstant() {
		return "poison"
	}
	return stemOf(v) + when(v.Role != "" && v.Role != "bits", "."+v.Role)
}

// stemOf gives a numbered value, such as %0, its own name back.
func stemOf(v *flat.Value) string {
	owner := v.Source
	if v.Def != nil && len(v.Def.Source.Results) > 0 {
		owner = &v.Def.Source.Results[0]
	}
	if owner != nil && owner.Name() != "" && flat.Stem(owner.Ref()) == v.Stem {
		return owner.Ref()
	}
	return "%" + v.Stem
}

// operand writes a sum in parentheses, unless it is one number or name.
func operand(sum offset.Sum, name func(*flat.Value) string) string {
	if sum.IsConstant() || len(sum.Terms) == 1 && sum.Constant == 0 && sum.Terms[0].Factor == 1 {
		return sum.Spell(name)
	}
	return "(" + sum.Spell(name) + ")"
}

// own names a register that only the current access has, after its result or else its memref.
func (p *printer) own(role string) string {
	op := p.instr.Source
	if len(op.Results) > 0 && op.Results[0].Name() != "" {
		return op.Results[0].Ref() + "." + role
	}
	for i := range op.Uses {
		if ir.IsMemRef(op.Uses[i].Type) {
			return op.Uses[i].Ref() + "." + role
		}
	}
	return "%" + role
}

// register names the one that holds a value. A constant must be moved into one, which takes the role.
func (p *printer) register(v *flat.Value, role string) string {
	if v.Kind == flat.Computed && v.Def.Op == flat.Bitcast && v.Role != "" {
		v = v.Def.Args[0]
	}
	if v.IsConstant() {
		return p.own(role)
	}
	return nameWithin(v, 0)
}

func (p *printer) result() string { return nameWithin(p.instr.Result(), 0) }

// usedResult names the current instruction's result, or returns "" if the instruction need not give one.
func (p *printer) usedResult() string {
	return when(p.instr.Result().Used(), p.result())
}
