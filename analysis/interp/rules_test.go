package interp

import (
	"testing"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/llvm"
)

func TestEveryOpThatTheLLVMTargetLowersHasARule(t *testing.T) {
	target := llvm.Target(llvm.Options{})
	for def := range dialect.Builtin().All() {
		lowering, _ := target.Rule(def.Name)
		// The op around a terminator takes it, and a symbol is run through those that name it.
		if lowering != nil && ruleFor(def) == nil && !def.Has(ir.Terminator|ir.Symbol) {
			t.Errorf("%s has none", def.Name)
		}
	}
	for name := range rules {
		if dialect.Builtin().Lookup(name) == nil {
			t.Errorf("there is a rule for %s, which is no op", name)
		}
	}
}
