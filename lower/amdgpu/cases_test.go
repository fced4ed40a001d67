package amdgpu_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/marktest"
	"memref-lsp/parser/source"
)

// marks returns those of a kind that hold for a chip.
func marks(text, kind, chip string) []marktest.Mark {
	return slices.DeleteFunc(marktest.Marks(text, kind), func(m marktest.Mark) bool {
		if m.Only == "" {
			return (kind == "shows" || kind == "ir") && chip != amdgpu.DefaultChip
		}
		return !covers(m.Only, chip)
	})
}

// covers reports whether a chip's name starts with one of a mark's words or, after "not", with none of them.
func covers(only, chip string) bool {
	starts, isNegated := strings.CutPrefix(only, "not ")
	isStart := func(start string) bool { return strings.HasPrefix(chip, start) }
	return slices.ContainsFunc(strings.Fields(starts), isStart) != isNegated
}

func cases(t testing.TB) map[string]string {
	return marktest.Cases(t, "../../testdata/amdgpu/*.mlir", "../../testdata/examples/tile.mlir")
}

// comparedCase returns a file that one test holds against upstream, or runs.
func comparedCase(t *testing.T, name string) string {
	return marktest.Cases(t, "../../testdata/amdgpu/compared/"+name)[name]
}

func eachCase(t *testing.T, test func(t *testing.T, text, chip string)) {
	for name, text := range cases(t) {
		t.Run(name, func(t *testing.T) { eachChip(t, func(t *testing.T, chip string) { test(t, text, chip) }) })
	}
}

func TestNotesGapsAndHovers(t *testing.T) {
	eachCase(t, func(t *testing.T, text, chip string) {
		notes := lowered(t, text, lower.Request{Chip: chip}).Notes
		marktest.CheckNotes(t, text, notes, marks(text, "gap", chip), marks(text, "note", chip))
		code := lowered(t, text, lower.Request{Chip: chip, Emit: "ir"}).Text()
		for _, m := range marks(text, "ir", chip) {
			if !strings.Contains(code, m.Text) {
				t.Errorf("line %d: no %q in\n%s", m.Line+1, m.Text, code)
			}
		}
		lines := source.NewText(text)
		for _, m := range marks(text, "shows", chip) {
			alone := lowered(t, text, lower.Request{Chip: chip, Span: lines.Line(m.Line)}).Text()
			if !strings.Contains(alone, m.Text) {
				t.Errorf("line %d: no %q in\n%s", m.Line+1, m.Text, alone)
			}
		}
	})
}

func withoutGaps(text, chip string) string {
	lines := strings.Split(text, "\n")
	for _, m := range append(marks(text, "gap", chip), marks(text, "needs", chip)...) {
		lines[m.Line] = ""
	}
	return strings.Join(lines, "\n")
}

func TestLLCCompilesEveryCase(t *testing.T) {
	for name, text := range cases(t) {
		t.Run(name, func(t *testing.T) {
			eachKindOfChip(t, func(t *testing.T, chip string) { checkWithLLC(t, withoutGaps(text, chip), chip) })
		})
	}
}

func checkWithLLC(t *testing.T, text, chip string) {
	code := whole(t, text, chip, "ir").Text()
	if rejected := marks(text, "rejected", chip); len(rejected) > 0 {
		result := oracle.Try(t, code, "llc-22", "-mcpu="+chip)
		if result.Status == 0 || !strings.Contains(result.Stderr, rejected[0].Text) {
			t.Errorf("llc exits with %d, and does not say %q:\n%s", result.Status, rejected[0].Text, result.Stderr)
		}
		return
	}
	plain := llc(t, code, chip)
	if chip != amdgpu.DefaultChip && *effort == 1 {
		return
	}
	assemble(t, plain, chip)
	mapped := whole(t, text, chip, "isa").Text()
	assemble(t, mapped, chip)
	if diff := cmp.Diff(instructions(plain), instructions(mapped)); diff != "" {
		t.Errorf("the line numbers change the code:\n%s", diff)
	}
}

func instructions(assembly string) []string {
	return regexp.MustCompile(`(?m)^\t[a-z]\w*`).FindAllString(assembly, -1)
}

func FuzzLower(f *testing.F) {
	seeds := marktest.Cases(f, "../../testdata/amdgpu/*.mlir", "../../testdata/amdgpu/*/*.mlir",
		"../../testdata/check/*gpu/*.mlir", "../../testdata/check/rocdl/*.mlir")
	for _, text := range seeds {
		f.Add(text, uint16(len(text)/2))
	}
	f.Fuzz(func(t *testing.T, text string, at uint16) {
		snapshot, chips := analysis.New(text), amdgpu.Chips()
		line := snapshot.Text.LineAround(min(int(at), len(text)))
		for i, request := range []lower.Request{{}, {Emit: "ir"}, {BarePointers: true, IndexWidth: 32}, {Span: line}} {
			request.Target, request.Chip = "amdgpu", chips[(int(at)+i)%len(chips)]
			if _, err := lower.Lower(t.Context(), snapshot, request); err != nil {
				t.Fatal(err)
			}
		}
	})
}
