package amdgpu_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/amdgpu/chip"
	"memref-lsp/parser/source"
)

// mark is described in testdata/amdgpu/README.md.
type mark struct {
	line int
	text string
}

var markPattern = regexp.MustCompile(`^(\w+)(?:\((.*?)\))?: (.*?)\s*$`)

func marks(text, kind, chip string) (found []mark) {
	for line, row := range strings.Split(text, "\n") {
		for _, comment := range strings.Split(row, "// ")[1:] {
			m := markPattern.FindStringSubmatch(comment)
			if m != nil && m[1] == kind && (strings.Contains(m[2], chip) || m[2] == "" && (kind != "shows" || chip == amdgpu.DefaultChip)) {
				found = append(found, mark{line, m[3]})
			}
		}
	}
	return found
}

func cases(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("../../testdata/amdgpu/*.mlir")
	all := map[string]string{}
	for _, path := range append(paths, "../../testdata/examples/tile.mlir") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = string(text)
	}
	return all
}

func eachCase(t *testing.T, test func(t *testing.T, text, chip string)) {
	for name, text := range cases(t) {
		t.Run(name, func(t *testing.T) { eachChip(t, func(t *testing.T, chip string) { test(t, text, chip) }) })
	}
}

func TestNotesGapsAndHovers(t *testing.T) {
	eachCase(t, func(t *testing.T, text, chip string) {
		lines, wanted := source.NewText(text), map[bool][]mark{true: marks(text, "gap", chip), false: marks(text, "note", chip)}
		for _, d := range lowered(t, text, lower.Request{Chip: chip}).Notes {
			line, isGap := lines.LineOf(d.Span.Start), analysis.IsError(d)
			if i := slices.IndexFunc(wanted[isGap], func(m mark) bool { return m.line == line && strings.Contains(d.Message, m.text) }); i >= 0 {
				wanted[isGap] = slices.Delete(wanted[isGap], i, i+1)
			} else {
				t.Errorf("line %d: unexpected: %s", line+1, d.Message)
			}
		}
		for _, m := range append(wanted[true], wanted[false]...) {
			t.Errorf("line %d: nothing says %q", m.line+1, m.text)
		}
		for _, m := range marks(text, "shows", chip) {
			if alone := lowered(t, text, lower.Request{Chip: chip, Span: lines.Line(m.line)}).Text(); !strings.Contains(alone, m.text) {
				t.Errorf("line %d: no %q in\n%s", m.line+1, m.text, alone)
			}
		}
	})
}

func withoutGaps(text, chip string) string {
	lines := strings.Split(text, "\n")
	for _, m := range marks(text, "gap", chip) {
		lines[m.line] = ""
	}
	return strings.Join(lines, "\n")
}

func TestLLCCompilesEveryCase(t *testing.T) {
	eachCase(t, func(t *testing.T, text, chip string) {
		code := whole(t, withoutGaps(text, chip), chip, "ir").Text()
		if rejected := marks(text, "rejected", chip); rejected != nil {
			m := rejected[0]
			if result := oracle.Try(t, code, "llc-22", "-mcpu="+chip); result.Status == 0 || !strings.Contains(result.Stderr, m.text) {
				t.Errorf("llc exits with %d, and does not say %q:\n%s", result.Status, m.text, result.Stderr)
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

func TestEveryOpIsLoweredOrRefusedByName(t *testing.T) {
	loweredByParent := []string{"affine.yield", "memref.atomic_yield", "scf.condition", "scf.forall.in_parallel", "scf.reduce", "scf.reduce.return"}
	target := amdgpu.Target(chip.GFX942, amdgpu.Options{})
	for def := range dialect.All() {
		if rule, refusal := target.Rule(def.Name); rule == nil && refusal == "" && !slices.Contains(loweredByParent, def.Name) {
			t.Errorf("%s has neither a rule nor a reason", def.Name)
		}
	}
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
