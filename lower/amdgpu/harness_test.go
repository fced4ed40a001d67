package amdgpu_test

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

func lowered(t testing.TB, text string, request lower.Request) *listing.Listing {
	t.Helper()
	snapshot := analysis.New(text)
	for _, d := range snapshot.Diagnostics() {
		if analysis.IsError(d) {
			t.Fatalf("%s\n%s", d.Message, snapshot.Text.Slice(snapshot.Text.LineAround(d.Span.Start)))
		}
	}
	request.Target = "amdgpu"
	if request.Emit == "isa" {
		request.Tools = toolchain.Toolchain{LLC: oracle.Need(t, "llc-22")}
	}
	out, err := lower.Lower(t.Context(), snapshot, request)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func whole(t testing.TB, text, chip, form string) *listing.Listing {
	t.Helper()
	out := lowered(t, text, lower.Request{Chip: chip, Emit: form})
	for _, d := range out.Notes {
		if lines := source.NewText(text); analysis.IsError(d) {
			t.Fatalf("%s\n%s", d.Message, lines.Slice(lines.LineAround(d.Span.Start)))
		}
	}
	return out
}

var effort = flag.Int("effort", 1, "multiplies the generated cases; above 1, no test leaves out a chip")

// twins have the instructions of gfx1100 or gfx1201.
var twins = []string{"gfx1101", "gfx1151", "gfx1200"}

// eachKindOfChip is for the tests that take llc long.
func eachKindOfChip(t *testing.T, test func(t *testing.T, chip string)) {
	eachChip(t, func(t *testing.T, chip string) {
		if *effort > 1 || !slices.Contains(twins, chip) {
			test(t, chip)
		}
	})
}

func eachChip(t *testing.T, test func(t *testing.T, chip string)) {
	for _, chip := range amdgpu.Chips() {
		t.Run(chip, func(t *testing.T) {
			t.Parallel()
			test(t, chip)
		})
	}
}

func llc(t testing.TB, ir, chip string) string {
	t.Helper()
	return oracle.Run(t, ir, "llc-22", "-mtriple="+amdgpu.Triple, "-mcpu="+chip)
}

func assemble(t testing.TB, assembly, chip string) {
	t.Helper()
	oracle.Run(t, assembly, "llvm-mc-22", "-triple="+amdgpu.Triple, "-mcpu="+chip, "-filetype=obj")
}

var (
	memoryInstruction = regexp.MustCompile(`^\s*(flat|global|scratch|ds|buffer|tbuffer|s_buffer)_` +
		`(load|store|read|write|atomic|[a-z]+(_num)?(_rtn)?_[biuf]\d)`)
	formatOperand = regexp.MustCompile(` format:\S+`)
	register      = regexp.MustCompile(`\[%[^ ]+, %[^ ]+\]|%[^ ,]+|\b[vsa](\d+(\.[lh])?|\[\d+:\d+\])`)
)

// shape returns a memory instruction with _ for each register, and "" for any other line.
func shape(line string) string {
	if !memoryInstruction.MatchString(line) {
		return ""
	}
	line, _, _ = strings.Cut(line, ";")
	return register.ReplaceAllString(formatOperand.ReplaceAllString(strings.TrimSpace(line), ""), "_")
}

// shapesByLine returns the memory instructions that come from each line of the source.
func shapesByLine(text string, out *listing.Listing) map[int][]string {
	lines, shapes := source.NewText(text), map[int][]string{}
	for _, line := range out.Lines {
		if s := shape(line.Text); s != "" && line.From.Len() > 0 {
			n := lines.LineOf(line.From.Start)
			shapes[n] = append(shapes[n], s)
		}
	}
	return shapes
}
