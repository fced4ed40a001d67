package report_test

import (
	"sync"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
)

func TestEveryOpHasAValidCase(t *testing.T) {
	var used sync.Map
	t.Run("cases", func(t *testing.T) {
		forEachCase(t, func(_ *testing.T, content string) {
			for _, program := range programsOf(content) {
				if isRejected(program) {
					continue
				}
				for _, section := range analysis.New(program).Sections {
					for op := range section.Root.Walk() {
						used.Store(op.Def, true)
					}
				}
			}
		})
	})
	for def := range dialect.Builtin().All() {
		if _, ok := used.Load(def); !ok {
			t.Errorf("mlir-opt-22 judges no valid case of %s", def.Name)
		}
	}
}
