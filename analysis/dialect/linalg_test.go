package dialect_test

import (
	"fmt"
	"os"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
)

func TestNamedOpsEqualWhatMLIRGeneralizesThemTo(t *testing.T) {
	text, err := os.ReadFile("../../testdata/check/linalg/table.mlir")
	if err != nil {
		t.Fatal(err)
	}
	named := structuredOps(string(text))
	generic := structuredOps(oracle.Run(t, string(text), "mlir-opt-22", "--linalg-generalize-named-ops"))
	if len(named) == 0 || len(named) != len(generic) {
		t.Fatalf("%d named ops become %d generic ones", len(named), len(generic))
	}
	for i, op := range named {
		if !generic[i].Is("linalg.generic") {
			t.Errorf("MLIR does not generalize %s", op.Name())
		}
		if ours, theirs := meaningOf(op), meaningOf(generic[i]); ours != theirs {
			t.Errorf("%s is\n%s\nbut in MLIR\n%s", op.Name(), ours, theirs)
		}
	}
}

func structuredOps(text string) (ops []*ir.Op) {
	for op := range analysis.New(text).Sections[0].Root.Walk() {
		if op.Has(ir.Structured) {
			ops = append(ops, op)
		}
	}
	return ops
}

func meaningOf(op *ir.Op) string {
	yielded := op.PointBody().Entry().Terminator().Uses[0].Value()
	return ir.Join(op.IndexingMaps()) + "\n" + expression(yielded)
}

// expression writes a value of a body in terms of the body's arguments.
func expression(v *ir.Value) string {
	if v.Op == nil {
		return fmt.Sprint("arg", v.Index())
	}
	var operands []string
	for i := range v.Op.Uses {
		operands = append(operands, expression(v.Op.Uses[i].Value()))
	}
	if float, ok := v.Constant().(ir.FloatAttr); ok {
		return fmt.Sprint(float.Value) // MLIR prints some in hexadecimal
	}
	for _, name := range []string{"value", "dim"} {
		if attr := v.Op.Attr(name); attr != nil {
			operands = append(operands, attr.String())
		}
	}
	return fmt.Sprintf("%s(%s)", v.Op.Name(), ir.Join(operands))
}
