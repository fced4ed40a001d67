package dialect_test

import (
	"slices"
	"testing"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// unstated are the ops of which the checks must assume the most: that they may write, free or keep a buffer.
var unstated = []string{
	"bufferization.dealloc",                   // its conditions decide
	"memref.extract_aligned_pointer_as_index", // the address may go anywhere
}

func TestEveryMemRefOperandHasAnEffectOrAView(t *testing.T) {
	for def := range dialect.Builtin().All() {
		for _, operand := range def.Operands {
			isStated := def.View != nil && def.View.Source == operand.Name ||
				slices.ContainsFunc(def.Effects, func(e ir.Effect) bool { return e.On == operand.Name })
			if isForMemRefs(operand) && !isStated && !slices.Contains(unstated, def.Name) {
				t.Errorf("%s does not say what it does with its %s", def.Name, operand.Name)
			}
		}
	}
}

func isForMemRefs(operand ir.ValueDef) bool {
	ranked := ir.NewMemRef([]ir.Extent{ir.Static(4)}, ir.F32, nil, nil)
	takesMemRef := operand.Allows(ranked) || operand.Allows(ir.NewUnrankedMemRef(ir.F32, nil))
	return takesMemRef && !operand.Allows(ir.F32)
}
