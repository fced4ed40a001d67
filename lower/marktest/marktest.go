// Package marktest reads the marked cases of the LLVM and AMDGPU targets, whose folders' READMEs explain the marks.
package marktest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// Cases returns the text of each file that a pattern matches, by its name.
func Cases(t testing.TB, patterns ...string) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatal("no file matches ", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			all[filepath.Base(path)] = string(text)
		}
	}
	return all
}

// Mark is a comment "// kind: text" or "// kind(only): text".
type Mark struct {
	Line       int // counted from 0
	Only, Text string
}

var markPattern = regexp.MustCompile(`^(\w+)(?:\((.*?)\))?: (.*?)\s*$`)

// Marks returns those of one kind.
func Marks(text, kind string) (found []Mark) {
	for line, row := range strings.Split(text, "\n") {
		for _, comment := range strings.Split(row, "// ")[1:] {
			if m := markPattern.FindStringSubmatch(comment); m != nil && m[1] == kind {
				found = append(found, Mark{line, m[2], m[3]})
			}
		}
	}
	return found
}

// CheckNotes fails unless what a lowering said and the marked gaps and notes match one to one.
func CheckNotes(t testing.TB, text string, said []*source.Diagnostic, gaps, notes []Mark) {
	t.Helper()
	lines, wanted := source.NewText(text), map[bool][]Mark{true: gaps, false: notes}
	for _, d := range said {
		line, isGap := lines.LineOf(d.Span.Start), analysis.IsError(d)
		matches := func(m Mark) bool { return m.Line == line && strings.Contains(d.Message, m.Text) }
		if i := slices.IndexFunc(wanted[isGap], matches); i >= 0 {
			wanted[isGap] = slices.Delete(wanted[isGap], i, i+1)
		} else {
			t.Errorf("line %d: unexpected: %s", line+1, d.Message)
		}
	}
	for _, m := range append(wanted[true], wanted[false]...) {
		t.Errorf("line %d: nothing says %q", m.Line+1, m.Text)
	}
}
