package quickfix_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/oracle"
	"memref-lsp/analysis/quickfix"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var viewCount = flag.Int("views", 800, "how many random views mlir-opt-22 judges")

func errorsIn(snapshot *analysis.Snapshot) []*source.Diagnostic {
	return slices.DeleteFunc(snapshot.Diagnostics(), func(d *source.Diagnostic) bool { return !analysis.IsError(d) })
}

func alone(v view, from *ir.MemRef) string {
	return fmt.Sprintf("func.func @f(%%m: %s, %%n: index) {\n%s\nreturn\n}\n", from, v.line("%m", from, v.result))
}

// TestUpstreamAgreesOnRandomViews also has mlir-opt-22 judge each program that a fix makes.
func TestUpstreamAgreesOnRandomViews(t *testing.T) {
	random := rapid.Custom(func(t *rapid.T) string {
		d := dice{t}
		from := d.memRef()
		makeView := oneOf(d, d.subview, d.subview, d.subview, d.expand, d.collapse, d.collapse,
			d.transpose, d.reinterpret, d.cast, d.spaceCast)
		v := makeView(from)
		if d.below(3) == 0 {
			v.result = d.slipped(v.result)
		}
		if v.isNewerCast(from) {
			t.Skip()
		}
		return alone(v, from)
	})
	var programs []string
	for seed := range *viewCount {
		programs = append(programs, random.Example(seed))
		snapshot := analysis.New(programs[len(programs)-1])
		for _, d := range errorsIn(snapshot) {
			for _, fix := range quickfix.Fixes(snapshot, d) {
				fixed := snapshot.Apply(fix.Edits)
				isTheSame := func(left *source.Diagnostic) bool { return left.Code == d.Code }
				if slices.ContainsFunc(errorsIn(fixed), isTheSame) {
					t.Errorf("%q does not fix\n%s", fix.Title, snapshot.Text)
				}
				programs = append(programs, fixed.Text.String())
			}
		}
	}
	accepted := 0
	for i, verdict := range oracle.Judge(t, "mlir-opt-22", programs) {
		if found := errorsIn(analysis.New(programs[i])); verdict.Accepted() && len(found) > 0 {
			t.Errorf("false error: %s\n%s", found[0].Message, programs[i])
		} else if !verdict.Accepted() && len(found) == 0 {
			t.Errorf("missed: mlir-opt-22 %s\n%s", verdict, programs[i])
		}
		if verdict.Accepted() {
			accepted++
		}
	}
	if share := 100 * accepted / len(programs); share < 20 || share > 80 {
		t.Errorf("%d%% of the views are valid, which leaves one verdict untested", share)
	}
}

// rightView draws views until one is valid.
func (d dice) rightView(from *ir.MemRef) view {
	for range 20 {
		v := oneOf(d, d.subview, d.subview, d.expand, d.collapse, d.transpose, d.spaceCast)(from)
		if len(errorsIn(analysis.New(alone(v, from)))) == 0 {
			return v
		}
	}
	return d.spaceCast(from)
}

// The wrong type is written at its uses too, and later views follow from it, as when a user has changed an offset.
func TestFixMendsAChainOfViews(t *testing.T) {
	retyped := 0
	rapid.Check(t, func(t *rapid.T) {
		d := dice{t}
		first := d.memRef()
		last, body, length := first, "", 1+d.below(5)
		wrong := d.below(length)
		for i := range length {
			v := d.rightView(last)
			if i == wrong {
				moved, _ := layout.Of(v.result)
				moved.Offset = oneOf(d, ir.Dynamic, ir.Static(77))
				v.result = layout.Type(moved, v.result)
			}
			body += fmt.Sprintf("%%v%d = %s\n", i+1, v.line(fmt.Sprintf("%%v%d", i), last, v.result))
			last = v.result
		}
		snapshot := analysis.New(fmt.Sprintf("func.func @f(%%v0: %s, %%n: index) -> %s {\n%sreturn %%v%d : %[2]s\n}\n",
			first, last, body, length))
		for _, wrongType := range errorsIn(snapshot) {
			fixes := quickfix.Fixes(snapshot, wrongType)
			if wrongType.Code != dialect.CodeViewType || len(fixes) == 0 {
				t.Fatalf("no fix for: %s\n%s", wrongType.Message, snapshot.Text)
			}
			if fixed := snapshot.Apply(fixes[0].Edits); len(errorsIn(fixed)) > 0 {
				t.Fatalf("%s\nbecomes\n%s\nwhere %s", snapshot.Text, fixed.Text, errorsIn(fixed)[0].Message)
			}
			retyped++
		}
	})
	if retyped < 50 {
		t.Errorf("only %d chains had a wrong type", retyped)
	}
}
