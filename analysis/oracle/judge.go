package oracle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Verdict is what mlir-opt makes of one program.
type Verdict struct {
	Generic string // the program in the generic form, if it is accepted
	Reason  string // the first error, if not
}

// Accepted reports whether the program is valid.
func (v Verdict) Accepted() bool { return strings.TrimSpace(v.Generic) != "" }

func (v Verdict) String() string {
	if v.Accepted() {
		return "accepts"
	}
	return "rejects: " + v.Reason
}

const splitMarker = "// -----\n"

// MLIR 16 counts lines from the start of a section, and names where that is.
var errorLine = regexp.MustCompile(`(?m)^(?:within split at )?<stdin>:(\d+).*? error: (.*)`)

// Judge gives all programs to one run of a version of mlir-opt. Each must end with a line break.
func Judge(t testing.TB, mlirOpt string, programs []string) []Verdict {
	t.Helper()
	if len(programs) == 0 {
		return nil
	}
	result := Try(t, strings.Join(programs, splitMarker), mlirOpt,
		"--split-input-file", "--mlir-print-op-generic", "--allow-unregistered-dialect", "--mlir-disable-threading")
	outputs := strings.Split(result.Stdout, splitMarker)
	if result.Status < 0 || len(outputs) != len(programs) {
		t.Fatalf("%s gives %d answers for %d programs; the last is about:\n%s",
			mlirOpt, len(outputs), len(programs), programs[min(len(outputs), len(programs))-1])
	}
	verdicts, markers, line := make([]Verdict, len(programs)), make([]int, len(programs)), 0
	for i, program := range programs {
		verdicts[i].Generic = outputs[i]
		markers[i] = line
		line += strings.Count(program, "\n") + 1
	}
	for _, match := range slices.Backward(errorLine.FindAllStringSubmatch(result.Stderr, -1)) {
		at, _ := strconv.Atoi(match[1])
		next, _ := slices.BinarySearch(markers, at+1)
		verdicts[next-1].Reason = match[2]
	}
	return verdicts
}
