package report_test

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

var (
	noOracle    = regexp.MustCompile(`// no oracle: \S`)
	casePerLine = regexp.MustCompile(`(?m)^// a case per line`)
)

func (m mark) isOld() bool { return m.code == string(ir.CodeOldSpelling) }

func (m mark) isRejected() bool {
	return m.severity == "error" || m.isOld() || m.code == string(report.CodeExpected)
}

func isRejected(text string) bool { return slices.ContainsFunc(marksOf(text), mark.isRejected) }

// rejections returns the diagnostics which claim that MLIR 22 does not accept a text.
func rejections(snapshot *analysis.Snapshot) []*source.Diagnostic {
	return slices.DeleteFunc(snapshot.Diagnostics(), func(d *source.Diagnostic) bool {
		return !analysis.IsError(d) && d.Code != ir.CodeOldSpelling
	})
}

// programsOf returns the texts of a file that MLIR judges one by one.
func programsOf(content string) (programs []string) {
	for section := range strings.SplitSeq(content, "// -----\n") {
		switch {
		case noOracle.MatchString(section):
		case casePerLine.MatchString(section):
			programs = append(programs, withOneMistakeEach(section)...)
		default:
			programs = append(programs, section)
		}
	}
	return programs
}

// withOneMistakeEach returns a section without its wrong lines, and then with each of them alone.
func withOneMistakeEach(section string) []string {
	lines := strings.SplitAfter(section, "\n")
	right := slices.Clone(lines)
	var wrong []int
	for i, line := range lines {
		if isRejected(line) {
			right[i] = ""
			wrong = append(wrong, i)
		}
	}
	programs := []string{strings.Join(right, "")}
	for _, i := range wrong {
		programs = append(programs, strings.Join(slices.Concat(right[:i], lines[i:i+1], right[i:]), ""))
	}
	return programs
}

// brief shortens a program to its wrong lines, if it has any.
func brief(program string) string {
	if !isRejected(program) {
		return program[:min(len(program), 100)]
	}
	isRight := func(line string) bool { return !isRejected(line) }
	return strings.Join(slices.DeleteFunc(strings.Split(program, "\n"), isRight), "\n")
}

// TestEveryWayOfPrinting holds that we accept the valid cases however mlir-opt-22 prints them.
func TestEveryWayOfPrinting(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	var mutex sync.Mutex
	var valid []string
	t.Run("cases", func(t *testing.T) {
		forEachCase(t, func(_ *testing.T, content string) {
			mutex.Lock()
			defer mutex.Unlock()
			valid = append(valid, slices.DeleteFunc(programsOf(content), isRejected)...)
		})
	})
	slices.Sort(valid)
	for _, flags := range []string{
		"",
		"--mlir-print-debuginfo",
		"--mlir-print-debuginfo --mlir-print-op-generic",
		"--mlir-print-debuginfo --mlir-print-local-scope",
		"--mlir-elide-elementsattrs-if-larger=0 --mlir-elide-resource-strings-if-larger=1",
		"--mlir-print-elementsattrs-with-hex-if-larger=0",
		"--mlir-print-value-users --mlir-print-unique-ssa-ids",
	} {
		t.Run(flags, func(t *testing.T) {
			args := append(strings.Fields(flags), "--split-input-file", "--allow-unregistered-dialect")
			printed := analysis.New(oracle.Run(t, strings.Join(valid, "// -----\n"), "mlir-opt-22", args...))
			for _, d := range rejections(printed) {
				line := printed.Text.Slice(printed.Text.LineAround(d.Span.Start))
				t.Errorf("%s\n%.300s", d.Message, line)
			}
		})
	}
}

// TestUpstreamAgrees holds that mlir-opt-22 rejects just the cases with a
// marked error, and that we accept the others in the generic form too.
func TestUpstreamAgrees(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	forEachCase(t, func(t *testing.T, content string) {
		programs := programsOf(content)
		for i, verdict := range oracle.Judge(t, "mlir-opt-22", programs) {
			if verdict.Accepted() == isRejected(programs[i]) {
				t.Errorf("mlir-opt-22 %s\n%s", verdict, brief(programs[i]))
			}
			generic := analysis.New(verdict.Generic)
			for _, d := range rejections(generic) {
				t.Errorf("in the generic form: %s\n%s",
					d.Message, generic.Text.Slice(generic.Text.LineAround(d.Span.Start)))
			}
		}
	})
}

func TestUpstreamAcceptsFixes(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	forEachCase(t, func(t *testing.T, content string) {
		var fixed []string
		for _, program := range programsOf(content) {
			marks := slices.DeleteFunc(marksOf(program), func(m mark) bool { return !m.isRejected() })
			if len(marks) != 1 || marks[0].fix == "" || marks[0].fix == noFix {
				continue
			}
			snapshot, found := diagnose(t, program)
			for _, d := range found {
				if marks[0].matches(snapshot, d) {
					fixed = append(fixed, marks[0].fixed(snapshot, d))
				}
			}
		}
		for i, verdict := range oracle.Judge(t, "mlir-opt-22", fixed) {
			if !verdict.Accepted() {
				t.Errorf("after the fix, mlir-opt-22 %s\n%s", verdict, brief(fixed[i]))
			}
		}
	})
}

func TestOlderVersionsAcceptOldSpellings(t *testing.T) {
	versions := []string{"mlir-opt-16", "mlir-opt-19"}
	for _, version := range versions {
		oracle.Need(t, version)
	}
	forEachCase(t, func(t *testing.T, content string) {
		isPresent := func(program string) bool { return !slices.ContainsFunc(marksOf(program), mark.isOld) }
		old := slices.DeleteFunc(programsOf(content), isPresent)
		oldest, later := oracle.Judge(t, versions[0], old), oracle.Judge(t, versions[1], old)
		for i, program := range old {
			if !oldest[i].Accepted() && !later[i].Accepted() {
				t.Errorf("%s %s\n%s %s\n%s", versions[0], oldest[i], versions[1], later[i], brief(program))
			}
		}
	})
}
