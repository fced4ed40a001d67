package ide

import (
	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
)

// isFunction also takes another dialect's op that has a name and a body.
func isFunction(op *ir.Op) bool {
	return op.SymbolName() != "" && len(op.Node.Regions) > 0 && !op.Has(ir.SymbolTable)
}

// FunctionNamed returns the first function of a name, or nil.
func FunctionNamed(s *analysis.Snapshot, name string) *ir.Op {
	for _, section := range s.Sections {
		for op := range section.Root.Walk() {
			if op.SymbolName() == name && isFunction(op) {
				return op
			}
		}
	}
	return nil
}

// FunctionAt returns the innermost function around an offset, or else the next, as its CHECK lines stand above it.
func FunctionAt(s *analysis.Snapshot, offset int) *ir.Op {
	for op := s.OpAt(offset); op.Block != nil; op = op.Parent() {
		if isFunction(op) {
			return op
		}
	}
	for op := range s.SectionAt(offset).Root.Walk() {
		if op.Span().Start >= offset && isFunction(op) {
			return op
		}
	}
	return nil
}
