package analysis

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// excuseByRelease drops the faults of spelling in a built-in op that the user's own MLIR accepts, if that is not 22.
// The op's other errors stay, as the rules behind them are in C++, which tells us nothing.
func (k *checker) excuseByRelease(op *ir.Op, found []*source.Diagnostic) []*source.Diagnostic {
	release := k.section.Defs.(*dialect.Registry).Release
	isOfSpelling := func(d *source.Diagnostic) bool { return d == op.Fault || isOldSpelling(d) }
	if release == nil || !slices.ContainsFunc(found, isOfSpelling) || !k.accepts(release, op) {
		return found
	}
	return slices.DeleteFunc(found, isOfSpelling)
}

// accepts reads an op again, on its own, by other definitions.
func (k *checker) accepts(release *dialect.Registry, op *ir.Op) bool {
	def := release.Lookup(writtenName(op))
	if def == nil || def.Loaded == nil {
		return false
	}
	text := source.NewText(k.text.Slice(op.Span()))
	syntax := parser.Parse(text, release).Sections[0]
	if syntax.Body.Len() != 1 {
		return false
	}
	again := ir.NewSection(syntax, release, termsAt{k.section.Terms, topLevelOf(op)}).Body().OpAt(0)
	if again.Def == nil {
		// Only C++ reads it. That gives no ground to call it old, nor to take back an error unless it has another name.
		isWrong := op.Fault != nil && op.Fault.Severity == source.Error
		return again.Fault == nil && (!isWrong || def.Name != op.Name())
	}
	var c ir.Checker
	again.Def.Verify(&c, again)
	return !c.Failed()
}

func topLevelOf(op *ir.Op) int {
	for op.Parent().Block != nil {
		op = op.Parent()
	}
	return op.Index()
}

// termsAt gives an op that is read on its own the aliases that it has in its section.
type termsAt struct {
	ir.Terms
	topLevel int
}

func (t termsAt) Type(text string, _ int) (ir.Type, *source.Diagnostic) {
	return t.Terms.Type(text, t.topLevel)
}

func (t termsAt) Attr(text string, _ int) (ir.Attr, *source.Diagnostic) {
	return t.Terms.Attr(text, t.topLevel)
}
