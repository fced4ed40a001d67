package interp_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/interp"
	"memref-lsp/lower/marktest"
	"memref-lsp/parser/source"
)

// outcome is how a run ended, and what it printed.
type outcome struct {
	interp.Result
	stdout, stderr string
}

func valid(t testing.TB, text string) *analysis.Snapshot {
	t.Helper()
	snapshot := analysis.New(text)
	for _, d := range snapshot.Diagnostics() {
		if analysis.IsError(d) {
			line := snapshot.Text.LineOf(d.Span.Start)
			t.Fatalf("line %d: %s\n%s", line+1, d.Message, snapshot.Text.Slice(snapshot.Text.Line(line)))
		}
	}
	return snapshot
}

func run(t testing.TB, snapshot *analysis.Snapshot, name string, request interp.Request) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	function, err := interp.Find(snapshot, name)
	if err != nil {
		t.Fatal(err)
	}
	request.Function, request.Stdout, request.Stderr = function, &stdout, &stderr
	result, err := interp.Run(t.Context(), snapshot, request)
	if err != nil {
		t.Fatal(err)
	}
	return outcome{result, stdout.String(), stderr.String()}
}

var address = regexp.MustCompile(`0x[0-9a-f]+`)

// printed returns the output of a @main that must not fault, masked as [oracle.Execute] masks it.
func printed(t testing.TB, text string) string {
	t.Helper()
	snapshot := valid(t, text)
	got := run(t, snapshot, "main", interp.Request{})
	if got.Fault != nil {
		line := snapshot.Text.LineOf(got.Fault.Span.Start)
		t.Fatalf("line %d: %s\n%s", line+1, got.Fault.Message, snapshot.Text.Slice(snapshot.Text.Line(line)))
	}
	return strings.ReplaceAll(address.ReplaceAllString(got.stdout, "0x"), "-nan", "nan")
}

func texts(text, kind string) (all []string) {
	for _, m := range marktest.Marks(text, kind) {
		all = append(all, m.Text)
	}
	return all
}

func numbers(text, kind string) (all []int64) {
	for word := range strings.FieldsSeq(strings.Join(texts(text, kind), " ")) {
		n, _ := strconv.ParseInt(word, 10, 64)
		all = append(all, n)
	}
	return all
}

func requestOf(text string) interp.Request {
	limits := append(numbers(text, "limits"), 0, 0, 0)
	return interp.Request{
		Args: texts(text, "arg"), Block: numbers(text, "block"), Grid: numbers(text, "grid"),
		Chip:   chip.Named(strings.Join(texts(text, "chip"), "")),
		Limits: interp.Limits{Steps: limits[0], Memory: limits[1], Output: limits[2]},
	}
}

func TestMarks(t *testing.T) {
	for name, file := range marktest.Cases(t, "../../testdata/run/*.mlir") {
		for n, text := range strings.Split(file, "\n// -----\n") {
			t.Run(fmt.Sprint(name, "#", n), func(t *testing.T) { checkMarks(t, text) })
		}
	}
}

func checkMarks(t *testing.T, text string) {
	snapshot := valid(t, text)
	got := run(t, snapshot, strings.Join(texts(text, "func"), ""), requestOf(text))
	var faults, related []source.Related
	if got.Fault != nil {
		message := fmt.Sprintf("%s: %s", got.Fault.Code, got.Fault.Message)
		faults = []source.Related{{Span: got.Fault.Span, Message: message}}
		related = got.Fault.Related
	}
	for _, leak := range got.Leaks {
		related = append(related, source.Related{Span: leak.Span, Message: leak.Message})
	}
	match := func(kind string, said []source.Related) (unmarked []source.Related) {
		unmarked = slices.Clone(said)
		for _, m := range marktest.Marks(text, kind) {
			i := slices.IndexFunc(unmarked, func(r source.Related) bool {
				return snapshot.Text.LineOf(r.Span.Start) == m.Line && strings.Contains(r.Message, m.Text)
			})
			if i < 0 {
				t.Errorf("line %d: no %s says %q, among %v", m.Line+1, kind, m.Text, said)
				continue
			}
			unmarked = slices.Delete(unmarked, i, i+1)
		}
		return unmarked
	}
	for _, fault := range match("fault", faults) {
		t.Errorf("line %d: unexpected %s", snapshot.Text.LineOf(fault.Span.Start)+1, fault.Message)
	}
	if unmarked := match("note", related); got.Fault == nil && len(unmarked) > 0 {
		t.Errorf("unexpected leaks: %v", unmarked)
	}
	want := strings.Fields(strings.Join(texts(text, "prints"), " "))
	if diff := cmp.Diff(strings.Join(want, " "), strings.Join(strings.Fields(got.stdout), " ")); diff != "" {
		t.Errorf("the output (-want +got):\n%s", diff)
	}
}
