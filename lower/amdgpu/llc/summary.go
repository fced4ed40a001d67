package llc

import (
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/internal/lazyregexp"
)

// Summary is what llc reports of one function: its registers, memory and occupancy.
type Summary struct {
	Function string
	figures  map[string]string
}

var (
	functionLabel = lazyregexp.New(`^\S.*:\s+; @(.*)$`)
	figure        = lazyregexp.New(
		`^; (?:Total)?(Num[VAS]gprs|LDSByteSize|ScratchSize|Occupancy): (.*?)( bytes/workgroup.*)?$`)
)

// Summaries returns one for each function that an assembly defines, in its order.
func Summaries(assembly string) (all []Summary) {
	for line := range strings.Lines(assembly) {
		line = strings.TrimRight(line, "\r\n")
		if label := functionLabel.FindStringSubmatch(line); label != nil {
			all = append(all, Summary{Function: label[1], figures: map[string]string{}})
		}
		match := figure.FindStringSubmatch(line)
		if match != nil && all != nil && !strings.HasPrefix(line, "; TotalNumVgprs") { // which counts the AGPRs too
			all[len(all)-1].figures[match[1]] = match[2]
		}
	}
	return all
}

// String words the figures. llc gives a formula for one that depends on a function that it has not seen.
func (s Summary) String() string {
	var parts []string
	for _, kind := range []struct{ key, name, unit string }{
		{"NumVgprs", "VGPRs", ""}, {"NumAgprs", "AGPRs", ""}, {"NumSgprs", "SGPRs", ""},
		{"LDSByteSize", "LDS", " bytes"}, {"ScratchSize", "scratch", " bytes"},
		{"Occupancy", "occupancy", " waves per SIMD"},
	} {
		value, given := s.figures[kind.key]
		_, notANumber := strconv.Atoi(value)
		switch {
		case !given, kind.name == "AGPRs" && value == "0":
		case notANumber != nil:
			parts = append(parts, kind.name+" unknown until linked")
		default:
			parts = append(parts, fmt.Sprint(kind.name, " ", value, kind.unit))
		}
	}
	return strings.Join(parts, ", ")
}
