package interp_test

import (
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/lint"
	"memref-lsp/parser/source"
)

func isWarning(d *source.Diagnostic) bool { return d.Severity == source.Warning }

// Every line of a risky program runs, so each warning must be a fault unless another comes first.
func TestWhatALintWarnsOfFaults(t *testing.T) {
	const inCall source.Code = "warning of a call"
	confirmed := map[source.Code]int{}
	for seed := range uint64(400) {
		text := callees + newProgram(seed, true).function("main")
		snapshot := valid(t, text)
		found, err := lint.Run(t.Context(), snapshot)
		if err != nil {
			t.Fatal(err)
		}
		warnings := slices.DeleteFunc(found, func(d *source.Diagnostic) bool { return !isWarning(d) })
		if len(warnings) == 0 {
			continue
		}
		fault, line := run(t, snapshot, "main", interp.Request{}).Fault, snapshot.Text.LineOf
		if fault == nil {
			t.Fatalf("seed %d: no fault, but on line %d: %s\n%s",
				seed, line(warnings[0].Span.Start)+1, warnings[0].Message, text)
		}
		for _, warning := range warnings {
			if warning.Code == fault.Code && line(warning.Span.Start) == line(fault.Span.Start) {
				confirmed[fault.Code]++
			}
			isWarnedCall := func(note source.Related) bool {
				return strings.HasPrefix(note.Message, "in this call") &&
					line(note.Span.Start) == line(warning.Span.Start)
			}
			if warning.Code == fault.Code && slices.ContainsFunc(fault.Related, isWarnedCall) {
				confirmed[inCall]++
			}
		}
	}
	for _, code := range []source.Code{
		"out-of-bounds", "view-out-of-bounds", "use-after-free", "double-free", "invalid-free", inCall,
	} {
		if confirmed[code] == 0 {
			t.Errorf("no %s was a fault on its own line, among %v", code, confirmed)
		}
	}
}

func TestProgramsThatRunGetNoWarning(t *testing.T) {
	for seed := range uint64(100) {
		text := newProgram(seed, false).function("main")
		printed(t, text)
		found, err := lint.Run(t.Context(), valid(t, text))
		if err != nil || slices.ContainsFunc(found, isWarning) {
			t.Fatalf("seed %d: %v %v\n%s", seed, err, found, text)
		}
	}
}
