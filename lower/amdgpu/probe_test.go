package amdgpu_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/marktest"
	"memref-lsp/parser/source"
)

// A probe is a small device function. From our IR and from upstream's, llc must make the same code of it,
// down to the registers. If we refuse it, upstream or llc must refuse it too.
// Only a note that says what upstream does instead excuses a difference.
type probe struct{ name, text string }

func TestOpsCompileToWhatUpstreamsDo(t *testing.T) {
	var probes []probe
	function := regexp.MustCompile(`(?ms)^func\.func @(\w+).*?^\}\n`)
	for _, text := range marktest.Cases(t, "../../testdata/amdgpu/as-upstream/*.mlir") {
		for _, match := range function.FindAllStringSubmatch(text, -1) {
			probes = append(probes, probe{name: match[1], text: match[0]})
		}
	}
	eachKindOfChip(t, func(t *testing.T, chip string) {
		crashes := func(p probe) bool { return len(marks(p.text, "crashes", chip)) > 0 }
		compareProbes(t, machine{chip: chip}, slices.DeleteFunc(slices.Clone(probes), crashes))
	})
}

// machine is a chip, and the features that are turned on beyond its own.
type machine struct{ chip, features string }

func (m machine) module(probes []probe) string {
	var text strings.Builder
	fmt.Fprintf(&text, "gpu.module @m [#rocdl.target<chip = %q, features = %q>] {\n", m.chip, m.features)
	for _, p := range probes {
		text.WriteString(p.text)
	}
	return text.String() + "}\n"
}

func (m machine) llc(t *testing.T, code string) oracle.Result {
	return oracle.Try(t, code, "llc-22", "-mtriple=amdgcn-amd-amdhsa", "-mcpu="+m.chip, "-mattr="+m.features,
		"-disable-symbolication")
}

// compareProbes returns the instructions of each probe that is lowered.
func compareProbes(t *testing.T, m machine, probes []probe) map[string][]string {
	gaps, departures := m.remarks(t, probes)
	accepted := without(probes, gaps)
	got := m.instructions(t, whole(t, m.module(accepted), m.chip, "ir").Text())

	theirs := m.convertUpstream(t, without(probes, departures))
	for name, gap := range gaps {
		if theirs.functions[name] != "" && m.llc(t, theirs.only(name)).Status == 0 {
			t.Errorf("upstream compiles %s, but %s", name, gap)
		}
	}
	var names []string
	for _, p := range accepted {
		names = append(names, p.name)
	}
	want := m.instructions(t, theirs.only(names...))
	for _, p := range without(accepted, departures) {
		if diff := cmp.Diff(want[p.name], got[p.name]); diff != "" || got[p.name] == nil {
			t.Errorf("%s(-upstream +ours):\n%s", p.text, diff)
		}
	}
	return got
}

func without(probes []probe, remarks map[string]string) []probe {
	return slices.DeleteFunc(slices.Clone(probes), func(p probe) bool { return remarks[p.name] != "" })
}

// remarks returns, by the probes' names, the gaps and the notes that say how we depart from upstream.
func (m machine) remarks(t *testing.T, probes []probe) (gaps, departures map[string]string) {
	text := m.module(probes)
	gaps, departures = map[string]string{}, map[string]string{}
	for _, note := range lowered(t, text, lower.Request{Chip: m.chip, Emit: "ir"}).Notes {
		if analysis.IsError(note) {
			gaps[functionAround(text, note.Span)] = note.Message
		} else if strings.Contains(note.Message, "upstream 22") {
			departures[functionAround(text, note.Span)] = note.Message
		}
	}
	return gaps, departures
}

var functionName = regexp.MustCompile(`func\.func @(\w+)`)

func functionAround(text string, span source.Span) string {
	start := strings.LastIndex(text[:span.End], "func.func")
	return functionName.FindStringSubmatch(text[start:])[1]
}

// irModule is LLVM IR, taken apart so that llc can be given some of its functions.
type irModule struct {
	functions map[string]string
	rest      string
}

func (m irModule) only(names ...string) string {
	var text strings.Builder
	text.WriteString(m.rest)
	for _, name := range names {
		text.WriteString(m.functions[name])
	}
	return text.String()
}

var (
	dialectFunction = regexp.MustCompile(`(?ms)^    llvm\.func [^\n]*\{\n.*?^    \}\n`)
	leftBehind      = regexp.MustCompile(`@_mlir_ciface_|unrealized_conversion_cast|[ "](amdgpu|gpu)\.\w+[ "]`)
	irFunction      = regexp.MustCompile(`(?ms)^define [^\n@]*@(\w+)\(.*?^\}\n`)
)

// convertUpstream leaves out the functions in which upstream leaves an op as it is.
func (m machine) convertUpstream(t *testing.T, probes []probe) irModule {
	unlessLeftBehind := func(function string) string {
		if leftBehind.MatchString(function) {
			return ""
		}
		return function
	}
	converted := dialectFunction.ReplaceAllStringFunc(upstreamDialect(t, m.module(probes), m.chip), unlessLeftBehind)
	code := translateDeviceCode(t, converted)
	module := irModule{functions: map[string]string{}, rest: irFunction.ReplaceAllString(code, "")}
	for _, match := range irFunction.FindAllStringSubmatch(code, -1) {
		module.functions[match[1]] = match[0]
	}
	return module
}

var (
	assembledFunction = regexp.MustCompile(`(?ms)^(\w+):.*?^\.Lfunc_end`)
	instructionLine   = regexp.MustCompile(`(?m)^\t[a-z][^;\n]*|; sched.*|; iglp.*`)
)

// instructions returns those of each function.
func (m machine) instructions(t *testing.T, code string) map[string][]string {
	result := m.llc(t, code)
	if result.Status != 0 {
		t.Fatalf("llc exits with %d:\n%.1500s", result.Status, result.Stderr)
	}
	all := map[string][]string{}
	for _, f := range assembledFunction.FindAllStringSubmatch(result.Stdout, -1) {
		for _, line := range instructionLine.FindAllString(f[0], -1) {
			all[f[1]] = append(all[f[1]], strings.TrimSpace(line))
		}
	}
	return all
}
