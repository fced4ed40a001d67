package analysis

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

// aboutTokens lists the codes of errors that are about a token, and not about the op that holds it.
var aboutTokens = []source.Code{
	grammar.CodeSyntax, CodeUndefined, CodeRedefined,
	resolve.CodeInvalidType, resolve.CodeLiteral, resolve.CodeAffine, resolve.CodeAlias,
}

// anchored moves an error from a later line of an op to the line of the op's name, or
// to the operands that it is about. It is where MLIR, and so a lit test, expects it.
func anchored(text *source.Text, op *ir.Op, d *source.Diagnostic) *source.Diagnostic {
	inRegion := slices.ContainsFunc(op.Regions, func(r *ir.Region) bool { return r.Span().Contains(d.Span) })
	if !IsError(d) || inRegion || slices.Contains(aboutTokens, d.Code) {
		return d
	}
	anchor := op.NameSpan()
	if use := MistypedUse(op, d); use != nil {
		anchor = use.Span()
	} else if d == op.Fault && d.Code == ir.CodeOperandCount && len(op.Uses) > 0 {
		anchor = op.Uses[0].Span() // the list that its types do not match
	}
	if d.Span.Start < anchor.Start || text.LineOf(d.Span.Start) == text.LineOf(anchor.Start) {
		return d
	}
	moved := *d
	moved.Span, moved.Moved = anchor, true
	moved.Related = slices.Insert(slices.Clone(d.Related), 0, source.Related{Span: d.Span, Message: "written here"})
	return &moved
}

// MistypedUse returns the operand of op that an error of [CodeUseType] is about, or nil.
func MistypedUse(op *ir.Op, d *source.Diagnostic) *ir.Use {
	for i := range op.Uses {
		if at, _ := op.Uses[i].TypeSpan(); d.Code == CodeUseType && at == d.Culprit() {
			return &op.Uses[i]
		}
	}
	return nil
}
