package quickfix

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// retypings returns the ways to let a type flow on from an error. The first
// leaves alone each signature that other code depends on.
func retypings(snapshot *analysis.Snapshot, d *source.Diagnostic) (fixes []source.Fix) {
	first, ok := retype(snapshot, d)
	if !ok {
		return nil
	}
	title := "Write " + first.Text
	if len(d.Fixes) > 0 {
		title = d.Fixes[0].Title
	}
	var cautious settlement
	if !feedsSharedSignature(snapshot, snapshot.OpAt(d.Span.Start)) {
		cautious = settle(snapshot, first, keepSharedSignatures)
		fixes = []source.Fix{cautious.fix(snapshot, title)}
		if len(cautious.errors) == 0 {
			return append(cautious.inAlias(snapshot, first), fixes...)
		}
	} else {
		fixes = bridgesAlone(snapshot, d)
	}
	if len(fixes) == 0 {
		fixes = []source.Fix{{Title: title, Edits: []source.Edit{first}}}
	}
	bold := settle(snapshot, first, changeSharedSignatures)
	if len(changedSignatures(snapshot, bold.edits)) > 0 && !slices.Equal(bold.edits, cautious.edits) {
		fixes = append(fixes, source.Fix{Title: titleOf(snapshot, title, bold.edits), Edits: bold.edits})
	}
	return fixes
}

// fix returns the settlement, with a cast or a copy wherever it ends at a signature.
func (s settlement) fix(original *analysis.Snapshot, title string) source.Fix {
	title = titleOf(original, title, s.edits)
	bridged, how := bridges(s.snapshot, s.errors)
	if len(bridged) == 0 {
		return source.Fix{Title: title, Edits: s.edits}
	}
	return source.Fix{Title: title + ", and " + how, Edits: s.with(bridged).edits}
}

// inAlias returns the fix that makes the settlement by redefining the alias that first replaces, if there is one.
func (s settlement) inAlias(original *analysis.Snapshot, first source.Edit) []source.Fix {
	edits, ok := redefineAlias(original, first, s.edits)
	if !ok {
		return nil
	}
	title := "Define " + original.Text.Slice(first.Span) + " as " + first.Text
	if len(edits) > 1 {
		title += ", and retype " + source.Count(len(edits)-1, "other place")
	}
	return []source.Fix{{Title: title + signatureChanges(original, s.edits), Edits: edits}}
}

func bridgesAlone(snapshot *analysis.Snapshot, d *source.Diagnostic) []source.Fix {
	edits, how := bridges(snapshot, []*source.Diagnostic{d})
	if len(edits) == 0 {
		return nil
	}
	return []source.Fix{{Title: strings.ToUpper(how[:1]) + how[1:], Edits: source.InOrder(edits)}}
}

func titleOf(snapshot *analysis.Snapshot, title string, edits []source.Edit) string {
	if len(edits) > 1 {
		title += ", here and in " + source.Count(len(edits)-1, "other place")
	}
	return title + signatureChanges(snapshot, edits)
}

// signatureChanges returns the end of a title that warns of changed signatures, or "".
func signatureChanges(snapshot *analysis.Snapshot, edits []source.Edit) string {
	changed := changedSignatures(snapshot, edits)
	if len(changed) == 0 {
		return ""
	}
	return ", changing the signature of " + strings.Join(changed, " and ")
}

// changedSignatures names the functions whose heads some edits change.
func changedSignatures(snapshot *analysis.Snapshot, edits []source.Edit) (names []string) {
	for _, edit := range edits {
		op := snapshot.OpAt(edit.Span.Start)
		name := lex.SymbolToken(op.SymbolName())
		if op.Has(ir.FunctionLike) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// signatureFedBy returns the function whose signature says what op's operands are:
// a call's callee, or a return's function.
func signatureFedBy(op *ir.Op) (function *ir.Op, types []ir.Type) {
	if isDirectCall(op) && op.Callee() != nil {
		return op.Callee(), dialect.Signature(op.Callee()).Inputs
	}
	if isReturn(op) {
		return op.Parent(), dialect.Signature(op.Parent()).Results
	}
	return nil, nil
}

// feedsSharedSignature reports whether op hands its operands to a signature that other code depends on.
func feedsSharedSignature(snapshot *analysis.Snapshot, op *ir.Op) bool {
	function, _ := signatureFedBy(op)
	if function == nil {
		return false
	}
	if function.Regions[0].Entry() == nil {
		return true // it is defined in another file
	}
	return isNamedOutside(snapshot, function, op)
}

// isNamedOutside reports whether a function's name is written anywhere but in its definition and one op.
// It goes by tokens, so that foreign ops and attributes count too.
func isNamedOutside(snapshot *analysis.Snapshot, function, op *ir.Op) bool {
	section := function.Section().Span()
	l := lex.Lexer{Src: snapshot.Text.Slice(section)}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Kind != lex.Symbol || lex.SymbolName(token.Text) != function.SymbolName() {
			continue
		}
		if at := token.Span().Shift(section.Start); at != function.SymbolSpan() && !op.Span().Contains(at) {
			return true
		}
	}
	return false
}

// isDirectCall reports whether op calls a function by its name, with all its operands.
func isDirectCall(op *ir.Op) bool {
	call := op.Interfaces().Call
	return call != nil && call.Callee != "" && !call.Launch
}

func isReturn(op *ir.Op) bool { return op.Has(ir.ReturnLike) && op.Parent().Has(ir.FunctionLike) }
