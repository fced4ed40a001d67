package ide

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// values returns those in scope that match the word: first the ones that fit, and of those the nearest.
func (t typing) values() []Completion {
	before, own := t.piecesWith("%_")
	isBinding := own != nil && own.Role == parser.Binding
	isResult := t.def == nil && t.op.Span().Start == t.word.Start
	if isBinding || isResult || innerRegionAt(t.op, t.word.Start) != nil {
		return nil // a new name
	}
	word, fits := t.typed(), func(ir.Type) bool { return true }
	if own != nil && own.Role == parser.Operand {
		fits = t.wantedType(before, own)
	}
	var fitting, others []Completion
	for v := range t.op.Visible {
		if !source.Matches(v.Ref(), word) {
			continue
		}
		c := Completion{Label: v.Ref(), Kind: ValueKind}
		if v.Type != nil {
			c.Detail = brief(v.Type.String())
		}
		if v.Type != nil && fits(v.Type) {
			fitting = append(fitting, c)
		} else if len(others) < MaxCompletions {
			others = append(others, c)
		}
		if len(fitting) == MaxCompletions {
			break
		}
	}
	return append(fitting, others...)
}

// wantedType returns a test for the type of the operand that is being typed.
func (t typing) wantedType(before []parser.Piece, own *parser.Piece) func(ir.Type) bool {
	exactly := func(wanted ir.Type) func(ir.Type) bool {
		return func(candidate ir.Type) bool { return candidate == wanted }
	}
	// If the rest of the op is there, it says so exactly.
	name := t.word.Union(tokenAt(t.s, t.word.Start+1).Span())
	whole := t.s.Edit(source.Edit{Span: name, Text: "%_"}).OpAt(t.word.Start)
	if i := slices.IndexFunc(whole.Uses, func(u ir.Use) bool { return u.Ref() == "%_" }); i >= 0 && whole.Def != nil {
		return exactly(whole.Uses[i].Type)
	}
	if types, i := t.passedTypes(before), earlier(before, own); i < len(types) {
		return exactly(types[i])
	}
	var operand ir.ValueDef
	if int(own.Slot) < len(t.def.Operands) {
		operand = t.def.Operands[own.Slot]
	}
	if only, ok := operand.Derivation.(ir.Exactly); ok {
		return exactly(only.Type)
	}
	written := t.operandTypes(before, func(parser.Piece) bool { return true })
	return func(candidate ir.Type) bool {
		switch {
		case operand.Derivation == nil:
			return operand.Allows(candidate)
		case len(written) > 0:
			return candidate == written[len(written)-1]
		case len(t.def.Results) > 0 && t.def.Results[0].Predicate != nil:
			return t.def.Results[0].Allows(candidate)
		}
		return !ir.IsMemRef(candidate)
	}
}

// passedTypes returns what the receiver of a call's, a return's or a yield's operands takes.
func (t typing) passedTypes(before []parser.Piece) []ir.Type {
	switch callee, outer := t.target(before), t.op.Parent(); {
	case callee.Has(ir.FunctionLike) && isPlainCall(t.def):
		return dialect.Signature(callee).Inputs
	case t.def.Has(ir.ReturnLike) && outer.Has(ir.FunctionLike):
		return dialect.Signature(outer).Results
	case t.def.Has(ir.YieldLike):
		return ir.ValueTypes(outer.Results)
	}
	return nil
}
