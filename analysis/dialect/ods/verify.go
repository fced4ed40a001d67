package ods

import (
	"slices"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func (r rules) verify(c *ir.Checker, op *ir.Op) {
	for _, attr := range r.genericAttrs {
		if op.Node.Form == parser.Generic && op.Attr(attr.Name) == nil {
			c.Errorf(op.NameSpan(), ir.CodeAttribute, "%s needs the attribute %s, %s",
				op.Name(), source.Quote(attr.Name), attr.Noun)
		}
	}
	r.checkUnwrittenOperands(c, op)
	for _, like := range r.alike {
		like.check(c, op)
	}
	for _, condition := range r.conditions {
		if condition.HoldsFor(op) == ir.False {
			c.Errorf(op.NameSpan(), ir.CodeType, "%s breaks a rule of its definition: %s", op.Name(), condition.summary)
		}
	}
	for _, check := range r.others {
		check(c, op)
	}
	checkTerms(c, op)
}

// checkUnwrittenOperands holds the values of operands whose types are unknown against their constraints.
func (r rules) checkUnwrittenOperands(c *ir.Checker, op *ir.Op) {
	for _, def := range op.Def.Operands {
		for _, use := range op.Operands(def.Name) {
			t := cxx.TypeOfUse(&use)
			if use.Type != nil || t == nil {
				continue
			}
			if !def.Allows(t) || !ir.Is[ir.DialectType](t) && r.impliesDialectType(def.Name) {
				c.Errorf(use.Span(), ir.CodeType, "the %s of %s must be %s, but %s has type %s",
					source.Quote(def.Name), op.Name(), def.Noun, use.Ref(), t)
			}
		}
	}
}

// impliesDialectType reports whether C++ makes the type of an operand from a class that no builtin type has.
func (r rules) impliesDialectType(operand string) bool {
	for _, rel := range r.relations {
		if rel.to == operand && rel.transform.MakesDialectType() {
			return true
		}
	}
	return r.built[operand].MakesDialectType()
}

func (like likeness) check(c *ir.Checker, op *ir.Op) {
	var types []ir.Type
	for i := range op.Uses {
		types = append(types, cxx.TypeOfUse(&op.Uses[i]))
	}
	members := "operands"
	if like.withResults {
		types, members = append(types, ir.ValueTypes(op.Results)...), "operands and results"
	}
	types = slices.DeleteFunc(types, func(t ir.Type) bool { return t == nil })
	for _, t := range types {
		if !like.mayAgree(types[0], t) {
			c.Errorf(op.NameSpan(), ir.CodeType, "the %s of %s need one %s, but there are %s and %s",
				members, op.Name(), like.aspect, types[0], t)
		}
	}
}
