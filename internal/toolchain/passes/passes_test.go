package passes_test

import (
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain/littest"
	"memref-lsp/internal/toolchain/passes"
	"memref-lsp/parser/source"
)

const function = `func.func @NAME(%m: memref<8xf32>) -> f32 {
  %a = arith.constant 1 : index
  %b = arith.constant 1 : index
  %i = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%a, %b)
  affine.for %k = 0 to 8 {
    %y = arith.constant 0.0 : f32
    memref.store %y, %m[%k] : memref<8xf32>
  }
  %x = affine.load %m[%i] : memref<8xf32>
  return %x : f32
}
`

var module = strings.ReplaceAll(function, "NAME", "f") + strings.ReplaceAll(function, "NAME", "g")

func run(t *testing.T, text string) *passes.Result {
	t.Helper()
	oracle.Need(t, "mlir-opt-22")
	session, err := littest.Open(littest.Test{Text: source.NewText(text)}, littest.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := passes.Run(t.Context(), session, passes.Request{Locate: true})
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result)
	}
	return result
}

func TestEachStepIsARunUpToItsPass(t *testing.T) {
	for _, c := range []struct {
		run  string
		upTo []string
	}{
		{
			`%s -split-input-file -pass-pipeline='builtin.module(func.func(cse, lower-affine),symbol-dce,func.func(canonicalize{max-iterations=1}))'`,
			[]string{
				"-pass-pipeline=builtin.module(func.func(cse))",
				"-pass-pipeline=builtin.module(func.func(cse,lower-affine))",
				"-pass-pipeline=builtin.module(func.func(cse,lower-affine),symbol-dce)",
				"-pass-pipeline=builtin.module(func.func(cse,lower-affine),symbol-dce,func.func(canonicalize{max-iterations=1}))",
			},
		},
		{
			`-cse --split-input-file < %s --lower-affine -o - | mlir-opt --split-input-file -canonicalize="top-down=false"`,
			[]string{"-cse", "-cse -lower-affine", "-cse -lower-affine -canonicalize=top-down=false"},
		},
	} {
		text := "// RUN: mlir-opt " + c.run + " | acme-checker %own\n" + module + "// -----\n" + module
		steps := run(t, text).Steps
		if len(steps) != len(c.upTo) {
			t.Fatalf("%s has %d steps", c.run, len(steps))
		}
		before := oracle.Run(t, text, "mlir-opt-22", "--split-input-file")
		for i, step := range steps {
			want := oracle.Run(t, text, "mlir-opt-22", append(strings.Fields(c.upTo[i]), "--split-input-file")...)
			if step.Text != want || step.Changed != (want != before) {
				t.Errorf(
					"after %s, changed is %v and the text is\n%s\nnot\n%s",
					step.Pass,
					step.Changed,
					step.Text,
					want,
				)
			}
			before = want
		}
	}
}

func TestANamedPipelineIsOpened(t *testing.T) {
	steps := run(t, "// RUN: mlir-opt %s --buffer-deallocation-pipeline\n"+module).Steps
	want := oracle.Run(t, module, "mlir-opt-22", "--buffer-deallocation-pipeline")
	if len(steps) < 3 || steps[0].Pass != "expand-realloc" || steps[len(steps)-1].Text != want {
		t.Errorf("the steps are %v", steps)
	}
}

func TestOpsAreFollowedByTheirLocations(t *testing.T) {
	text := "// RUN: mlir-opt %s -split-input-file -cse -lower-affine\n" + module + "// -----\n" + module
	step := run(t, text).Steps[1]
	lines, origins := strings.Split(step.Text, "\n"), step.Origins(dialect.Builtin())
	for n, line := range strings.Split(text, "\n") {
		for was, is := range map[string]string{"affine.for": "scf.for", "affine.load": "memref.load"} {
			comesFromHere := func(o passes.Origin) bool { return o.Source == n && strings.Contains(lines[o.Line], is) }
			if strings.Contains(line, was) && !slices.ContainsFunc(origins, comesFromHere) {
				t.Errorf("no %s comes from line %d: %v", is, n, origins)
			}
		}
	}
}
