package report_test

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/mend"
	"memref-lsp/analysis/oracle"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

// The marks are described in testdata/check/README.md.
var (
	wantMark = regexp.MustCompile(`// want: (error|warning|note|hint) ([\w-]+)(?: "([^"]*)")?(?: // fix: (.*?)\s*$)?`)
	noOracle = regexp.MustCompile(`// no oracle: \S`)
)

type mark struct {
	line                         int
	severity, code, message, fix string
}

func marksOf(text string) (marks []mark) {
	for line, row := range strings.Split(text, "\n") {
		for _, m := range wantMark.FindAllStringSubmatch(row, -1) {
			marks = append(marks, mark{line, m[1], m[2], m[3], m[4]})
		}
	}
	return marks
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
	snapshot := analysis.New(text)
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
	marks := marksOf(content)
	snapshot, found := diagnose(t, content)
	for _, d := range found {
		line := snapshot.Text.LineOf(d.Span.Start)
		i := slices.IndexFunc(marks, func(m mark) bool {
			return m.line == line && m.severity == d.Severity.String() && m.code == string(d.Code) && strings.Contains(d.Message, m.message)
		})
		if i >= 0 {
			checkFix(t, snapshot, found, d, marks[i])
			marks = slices.Delete(marks, i, i+1)
		} else if d.Severity <= source.Warning {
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
	fixes := mend.Fixes(snapshot, d)
	i := slices.IndexFunc(fixes, func(fix source.Fix) bool { return strings.Contains(fmt.Sprint(fix), m.fix) })
	if i < 0 {
		t.Errorf("line %d: no fix writes %q among %v", m.line+1, m.fix, fixes)
		return
	}
	_, after := diagnose(t, snapshot.Text.Apply(fixes[i].Edits))
	same := func(other *source.Diagnostic) bool { return other.Code == d.Code }
	if count(after, same) >= count(before, same) || count(after, analysis.IsError) > count(before, analysis.IsError)-count([]*source.Diagnostic{d}, analysis.IsError) {
		t.Errorf("line %d: the fix %q does not mend it", m.line+1, fixes[i].Title)
	}
}

func count(all []*source.Diagnostic, test func(*source.Diagnostic) bool) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(d *source.Diagnostic) bool { return !test(d) }))
}

var upstreamError = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error: (.*)`)

// TestUpstreamAgrees holds that mlir-opt-22 rejects just the sections with a
// marked error, and that we accept the others in the generic form too.
func TestUpstreamAgrees(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	forEachCase(t, func(t *testing.T, content string) {
		sections := slices.DeleteFunc(strings.SplitAfter(content, "// -----\n"), noOracle.MatchString)
		upstream := oracle.Try(t, strings.Join(sections, ""), "mlir-opt-22", "--split-input-file", "--mlir-print-op-generic",
			"--allow-unregistered-dialect", "--output-split-marker=// -----")
		outputs := strings.Split(upstream.Stdout, "// -----")
		if upstream.Status < 0 || len(outputs) < len(sections) {
			t.Fatalf("mlir-opt-22 crashed:\n%.2000s", upstream.Stderr)
		}
		firstLine := 1
		for i, section := range sections {
			wantsError := slices.ContainsFunc(marksOf(section), func(m mark) bool {
				return m.severity == "error" || m.code == string(ir.CodeOldSpelling)
			})
			if rejected := strings.TrimSpace(outputs[i]) == ""; rejected != wantsError {
				t.Errorf("rejected by mlir-opt-22: %v %s\n%s", rejected, firstErrorFrom(upstream.Stderr, firstLine), section)
			}
			firstLine += strings.Count(section, "\n")
		}
		generic := analysis.New(upstream.Stdout)
		for _, d := range generic.Diagnostics() {
			t.Errorf("in the generic form: %s\n%s", d.Message, generic.Text.Slice(generic.Text.LineAround(d.Span.Start)))
		}
	})
}

func firstErrorFrom(stderr string, line int) string {
	for _, m := range upstreamError.FindAllStringSubmatch(stderr, -1) {
		if at, _ := strconv.Atoi(m[1]); at >= line {
			return "(next error: " + m[2] + ")"
		}
	}
	return ""
}
