package quickfix

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// retype returns the one change of a written type that lets a value's type flow past an error.
func retype(snapshot *analysis.Snapshot, d *source.Diagnostic) (edit source.Edit, ok bool) {
	op := snapshot.OpAt(d.Span.Start)
	switch {
	case (d.Code == dialect.CodeViewType || d.Code == ir.CodeType) && len(d.Fixes) > 0:
		return d.Fixes[0].Edits[0], true
	case d.Code == analysis.CodeUseType:
		if use := analysis.MistypedUse(op, d); use != nil {
			return write(snapshot, typeSpanFor(use), use.Type, use.Value().Type)
		}
	case d.Code == ir.CodeSignature && op.Def != nil:
		return retypeReceiver(snapshot, op, d.Culprit())
	}
	return edit, false
}

// write replaces the type at a span, unless the span is empty or holds an alias of a whole signature.
func write(snapshot *analysis.Snapshot, at source.Span, old, t ir.Type) (edit source.Edit, ok bool) {
	if at.Len() == 0 || t == nil {
		return edit, false
	}
	section := snapshot.SectionAt(at.Start)
	written, _ := section.Terms.Type(snapshot.Text.Slice(at), section.Body().Node.Len())
	return source.Edit{Span: at, Text: t.String()}, written == old && old != t
}

func typeSpan(v interface{ TypeSpan() (source.Span, bool) }) source.Span {
	if at, written := v.TypeSpan(); written {
		return at
	}
	return source.Span{}
}

// typeSpanFor returns where a use's type is written: for itself, or else for the result that it is tied to.
func typeSpanFor(use *ir.Use) source.Span {
	op := use.Op
	if at := typeSpan(use); at.Len() > 0 || len(op.Results) == 0 {
		return at
	}
	// The values that a loop carries are its last operands.
	if tied := len(op.Results) - len(op.Uses) + indexOf(use); tied > 0 {
		return typeSpan(&op.Results[tied])
	}
	return typeSpan(op.Result())
}

func indexOf(use *ir.Use) int {
	return slices.IndexFunc(use.Op.Uses, func(u ir.Use) bool { return u.Span() == use.Span() })
}

// retypeReceiver changes what a return, a yield, a branch or a call hands its values to.
func retypeReceiver(snapshot *analysis.Snapshot, op *ir.Op, at source.Span) (edit source.Edit, ok bool) {
	i := slices.IndexFunc(op.Uses, func(u ir.Use) bool { return u.Span() == at })
	if isDirectCall(op) {
		return retypeCall(snapshot, op, i)
	}
	if i < 0 {
		return edit, false
	}
	t, outer := op.Uses[i].Type, op.Parent()
	for _, branch := range op.Branches() {
		for n := range branch.Args {
			if branch.Args[n].Span() == at && branch.Block != nil && n < len(branch.Block.Args) {
				return write(snapshot, typeSpan(&branch.Block.Args[n]), branch.Block.Args[n].Type, t)
			}
		}
	}
	switch {
	case isReturn(op):
		return write(snapshot, signatureSpan(outer, "res_attrs", i), dialect.Signature(outer).Results[i], t)
	case op.Has(ir.Terminator) && len(op.Uses) == len(outer.Results):
		return write(snapshot, typeSpan(&outer.Results[i]), outer.Results[i].Type, t)
	}
	return edit, false
}

// retypeCall changes the callee's parameter for an argument, or if there is none, the call's result.
func retypeCall(snapshot *analysis.Snapshot, call *ir.Op, argument int) (edit source.Edit, ok bool) {
	callee := call.Callee()
	if callee == nil {
		return edit, false
	}
	signature := dialect.Signature(callee)
	if argument >= 0 {
		at := signatureSpan(callee, "arg_attrs", argument)
		if named := callee.Regions[0].Bound; argument < len(named) {
			at = typeSpan(&named[argument])
		}
		return write(snapshot, at, signature.Inputs[argument], call.Uses[argument].Type)
	}
	for i, t := range signature.Results[:min(len(signature.Results), len(call.Results))] {
		if result := &call.Results[i]; result.Type != t {
			return write(snapshot, typeSpan(result), result.Type, t)
		}
	}
	return edit, false
}

// signatureSpan returns where a function lists its i-th result type, or unnamed argument type.
func signatureSpan(function *ir.Op, list string, i int) source.Span {
	for piece, span := range function.Pieces(parser.Type) {
		if piece.Slot != function.Def.Syntax.Slot(list) {
			continue
		}
		if i == 0 {
			return span
		}
		i--
	}
	return source.Span{}
}
