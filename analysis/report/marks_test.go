package report_test

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/quickfix"
	"memref-lsp/analysis/report"
	"memref-lsp/internal/workspace/workspacetest"
	"memref-lsp/parser/source"
)

// The marks are described in testdata/check/README.md.
var (
	wantMark = regexp.MustCompile(`// want: (error|warning|note|hint) ([\w-]+)(?: "([^"]*)")?` +
		`(?: // (first )?fix: (.*?)\s*$)?`)
	disableMark = regexp.MustCompile(`^\x{FEFF}?// disable: (.*)`)
)

const noFix = "none"

type mark struct {
	line                         int
	severity, code, message, fix string
	isFirst                      bool // of the fixes
}

func (m mark) matches(snapshot *analysis.Snapshot, d *source.Diagnostic) bool {
	isOfKind := m.severity == d.Severity.String() && m.code == string(d.Code)
	return isOfKind && m.line == snapshot.Text.LineOf(d.Span.Start) && strings.Contains(d.Message, m.message)
}

// fixed returns the text after the marked fix of d, or "" if there is no such fix.
func (m mark) fixed(snapshot *analysis.Snapshot, d *source.Diagnostic) string {
	for i, fix := range fixesOf(snapshot, d) {
		if strings.Contains(fmt.Sprint(fix), m.fix) && (i == 0 || !m.isFirst) {
			return snapshot.Text.Apply(fix.Edits)
		}
	}
	return ""
}

func fixesOf(snapshot *analysis.Snapshot, d *source.Diagnostic) []source.Fix {
	return slices.Concat(quickfix.Fixes(snapshot, d), report.Silence(snapshot.Text, d))
}

func marksOf(text string) (marks []mark) {
	for line, row := range strings.Split(text, "\n") {
		for _, m := range wantMark.FindAllStringSubmatch(row, -1) {
			marks = append(marks, mark{line, m[1], m[2], m[3], m[5], m[4] != ""})
		}
	}
	return marks
}

// disabledHints returns the codes that a file's first line lets go unmarked.
func disabledHints(text string) []string {
	match := disableMark.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	return strings.Fields(match[1])
}

func forEachCase(t *testing.T, test func(t *testing.T, text string)) {
	cases := os.DirFS("../../testdata/check")
	err := fs.WalkDir(cases, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".mlir") {
			return err
		}
		text, err := fs.ReadFile(cases, path)
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			test(t, string(text))
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func diagnose(t *testing.T, text string) (*analysis.Snapshot, []*source.Diagnostic) {
	snapshot := workspacetest.Analyse(t, "../../testdata", text)
	found, err := report.Full(t.Context(), snapshot, report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return snapshot, found
}

func TestMarks(t *testing.T) { forEachCase(t, checkMarks) }

func TestMarksAsSavedOnWindows(t *testing.T) {
	forEachCase(t, func(t *testing.T, text string) {
		checkMarks(t, "\uFEFF"+strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(strings.TrimSuffix(text, "\n")))
	})
}

func checkMarks(t *testing.T, content string) {
	marks, disabled := marksOf(content), disabledHints(content)
	snapshot, found := diagnose(t, content)
	for _, d := range found {
		if i := slices.IndexFunc(marks, func(m mark) bool { return m.matches(snapshot, d) }); i >= 0 {
			checkFix(t, snapshot, found, d, marks[i])
			marks = slices.Delete(marks, i, i+1)
		} else if d.Severity != source.Hint || !slices.Contains(disabled, string(d.Code)) {
			line := snapshot.Text.LineOf(d.Span.Start)
			t.Errorf("line %d: unexpected %s %s: %s", line+1, d.Severity, d.Code, d.Message)
		}
	}
	for _, m := range marks {
		t.Errorf("line %d: no %s %s %q", m.line+1, m.severity, m.code, m.message)
	}
}

// checkFix applies the marked fix, which must take its diagnostic away and bring no error.
func checkFix(t *testing.T, snapshot *analysis.Snapshot, before []*source.Diagnostic, d *source.Diagnostic, m mark) {
	if m.fix == "" {
		return
	}
	if m.fix == noFix {
		if fixes := quickfix.Fixes(snapshot, d); len(fixes) > 0 {
			t.Errorf("line %d: unexpected fixes %v", m.line+1, fixes)
		}
		return
	}
	text := m.fixed(snapshot, d)
	if text == "" {
		t.Errorf("line %d: no fix writes %q among %v", m.line+1, m.fix, fixesOf(snapshot, d))
		return
	}
	_, after := diagnose(t, text)
	others := slices.DeleteFunc(slices.Clone(before), func(other *source.Diagnostic) bool { return other == d })
	hasItsCode := func(other *source.Diagnostic) bool { return other.Code == d.Code }
	if count(after, hasItsCode) > count(others, hasItsCode) {
		t.Errorf("line %d: the fix %q leaves the diagnostic", m.line+1, m.fix)
	}
	if count(after, analysis.IsError) > count(others, analysis.IsError) {
		t.Errorf("line %d: the fix %q brings an error", m.line+1, m.fix)
	}
	isWarning := func(d *source.Diagnostic) bool { return d.Severity == source.Warning }
	if m.isFirst && count(after, isWarning) > count(before, isWarning) {
		t.Errorf("line %d: the fix %q brings a warning", m.line+1, m.fix)
	}
}

func count(all []*source.Diagnostic, test func(*source.Diagnostic) bool) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(d *source.Diagnostic) bool { return !test(d) }))
}

func TestIntegersHaveALimitOfDigits(t *testing.T) {
	nines := strings.Repeat("9", 10_000)
	checkMarks(t, "#long = "+nines+" : i40000\n#longer = 9"+nines+" : i40000 // want: error limit\n")
}
