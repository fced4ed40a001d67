package amdgpu_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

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
			return kind == "shows" && chip != amdgpu.DefaultChip
		}
		return !strings.Contains(m.Only, chip)
	})
}

func cases(t testing.TB) map[string]string {
	return marktest.Cases(t, "../../testdata/amdgpu/*.mlir", "../../testdata/examples/tile.mlir")
}

func eachCase(t *testing.T, test func(t *testing.T, text, chip string)) {
	for name, text := range cases(t) {
		t.Run(name, func(t *testing.T) { eachChip(t, func(t *testing.T, chip string) { test(t, text, chip) }) })
	}
}

func TestNotesGapsAndHovers(t *testing.T) {
	eachCase(t, func(t *testing.T, text, chip string) {
		marktest.CheckNotes(t, text, lowered(t, text, lower.Request{Chip: chip}).Notes, marks(text, "gap", chip), marks(text, "note", chip))
		lines := source.NewText(text)
		for _, m := range marks(text, "shows", chip) {
			if alone := lowered(t, text, lower.Request{Chip: chip, Span: lines.Line(m.Line)}).Text(); !strings.Contains(alone, m.Text) {
				t.Errorf("line %d: no %q in\n%s", m.Line+1, m.Text, alone)
			}
		}
	})
}

func withoutGaps(text, chip string) string {
	lines := strings.Split(text, "\n")
	for _, m := range marks(text, "gap", chip) {
		lines[m.Line] = ""
	}
	return strings.Join(lines, "\n")
}

func TestLLCCompilesEveryCase(t *testing.T) {
	eachCase(t, func(t *testing.T, text, chip string) {
		code := whole(t, withoutGaps(text, chip), chip, "ir").Text()
		if rejected := marks(text, "rejected", chip); len(rejected) > 0 {
			m := rejected[0]
			if result := oracle.Try(t, code, "llc-22", "-mcpu="+chip); result.Status == 0 || !strings.Contains(result.Stderr, m.Text) {
				t.Errorf("llc exits with %d, and does not say %q:\n%s", result.Status, m.Text, result.Stderr)
			}
			return
		}
		plain := llc(t, code, chip)
		assemble(t, plain, chip)

		mapped := whole(t, withoutGaps(text, chip), chip, "isa").Text()
		assemble(t, mapped, chip)
		if want, got := instructions(plain), instructions(mapped); !slices.Equal(want, got) {
			t.Errorf("the line numbers change the code, from\n%s\nto\n%s", strings.Join(want, "\n"), strings.Join(got, "\n"))
		}
	})
}

func instructions(assembly string) []string {
	return regexp.MustCompile(`(?m)^\t[a-z]\w*`).FindAllString(assembly, -1)
}

func FuzzLower(f *testing.F) {
	for _, text := range cases(f) {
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
