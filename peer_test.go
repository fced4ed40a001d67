package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"memref-lsp/analysis/oracle"
	"memref-lsp/lsp/lsptest"
)

// BenchmarkServer measures this server and LLVM's as an editor meets them. See docs/speed.md.
func BenchmarkServer(b *testing.B) {
	for _, lines := range []int{100_000, 1_000_000} {
		for _, shape := range oracle.Shapes {
			for _, server := range []string{"memref-lsp", "mlir-lsp-server-22"} {
				b.Run(fmt.Sprint(lines, "/", shape, "/", server), func(b *testing.B) {
					text, samples := oracle.Generate(shape, lines), samples{}
					for b.Loop() {
						samples.session(b, oracle.Need(b, server), text)
					}
					b.ReportMetric(0, "ns/op")
					for unit, all := range samples {
						b.ReportMetric(slices.Sorted(slices.Values(all))[len(all)/2], unit)
					}
				})
			}
		}
	}
}

// samples are measurements by their unit.
type samples map[string][]float64

const largeFile = "file:///large.mlir"

// session is one run of a server on one text.
type session struct {
	*lsptest.Client
	b           *testing.B
	text        string
	samples     samples
	incremental bool // the server takes ranges, and not only whole texts
}

func (s samples) session(b *testing.B, program, text string) {
	server := exec.Command(program)
	to, _ := server.StdinPipe() // Start reports what is wrong
	from, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	run := session{Client: lsptest.Connect(b, from, to), b: b, text: text, samples: s}
	run.incremental = strings.Contains(run.Initialize(lsptest.Object{}), `"change":2`)

	run.Open(largeFile, text)
	run.expectErrors("open-ms")
	for _, sixths := range []int{1, 3, 5} {
		run.editAndHoverLoad(sixths * len(text) / 6)
	}
	if megabytes, ok := peakMemoryWhenIdle(server.Process.Pid); ok {
		s["peak-MB"] = append(s["peak-MB"], megabytes)
	}
	for _, far := range oracle.FarEdits(text) {
		run.insert(far.At, far.Typed)
		run.Diagnostics(largeFile)
		run.took(far.Name + "-ms")
		run.remove(far.At, far.Typed)
		run.expectErrors(far.Name + "-ms")
	}
}

// editAndHoverLoad breaks, mends and hovers the first load after an offset.
func (s session) editAndHoverLoad(after int) {
	const load, index = "memref.load %bias[", "%one, "
	at := after + strings.Index(s.text[after:], load) + len(load)
	place := positionOf(s.text, at)
	s.insert(at, index)
	s.expectErrors("edit-ms", place.Line)
	s.remove(at, index)
	s.expectErrors("edit-ms")
	s.Call("textDocument/hover", lsptest.At(largeFile, place.Line, place.Character-len(load)+1))
	s.took("op-hover-ms")
	s.Call("textDocument/hover", lsptest.At(largeFile, place.Line, place.Character-len("as[")))
	s.took("value-hover-ms")
}

func (s session) insert(at int, typed string) {
	if !s.incremental {
		s.Change(largeFile, lsptest.Object{"text": s.text[:at] + typed + s.text[at:]})
		return
	}
	start := positionOf(s.text, at)
	s.Edit(largeFile, lsptest.Range{Start: start, End: start}, typed)
}

// remove undoes an insert.
func (s session) remove(at int, typed string) {
	if !s.incremental {
		s.Change(largeFile, lsptest.Object{"text": s.text})
		return
	}
	end := positionOf(s.text[:at]+typed, at+len(typed))
	s.Edit(largeFile, lsptest.Range{Start: positionOf(s.text, at), End: end}, "")
}

func (s session) took(unit string) {
	s.samples[unit] = append(s.samples[unit], time.Since(s.Sent).Seconds()*1000)
}

// expectErrors times the next diagnostics, which count only if they are right.
func (s session) expectErrors(unit string, lines ...int) {
	found := s.Diagnostics(largeFile)
	s.took(unit)
	isOnLine := func(d lsptest.Diagnostic, line int) bool { return d.Range.Start.Line == line }
	if !slices.EqualFunc(found, lines, isOnLine) {
		s.b.Fatalf("got %v, want errors on %v", found, lines)
	}
}

func positionOf(text string, at int) lsptest.Position {
	return lsptest.Position{
		Line:      strings.Count(text[:at], "\n"),
		Character: at - strings.LastIndexByte(text[:at], '\n') - 1,
	}
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemoryWhenIdle waits for deferred work, such as the lints. Only Linux can tell.
func peakMemoryWhenIdle(process int) (megabytes float64, ok bool) {
	for used := ""; used != processorTime(process); {
		used = processorTime(process)
		time.Sleep(700 * time.Millisecond)
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process))
	match := peakMemory.FindSubmatch(status)
	if match == nil {
		return 0, false
	}
	kilobytes, _ := strconv.ParseFloat(string(match[1]), 64) // it is all digits
	return kilobytes / 1024, true
}

// processorTime returns the ticks that a process has used in user and in system mode, or "" if that is unknown.
func processorTime(process int) string {
	const userTicks, systemTicks = 13, 14
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process))
	fields := strings.Fields(string(stat))
	if len(fields) <= systemTicks {
		return ""
	}
	return fields[userTicks] + " " + fields[systemTicks]
}

// BenchmarkLowerCommand measures the command line and upstream's tools on the same file.
func BenchmarkLowerCommand(b *testing.B) {
	text := oracle.Generate("many", 100_000)
	b.Run("memref-lsp", func(b *testing.B) {
		for b.Loop() {
			oracle.Run(b, text, "memref-lsp", "lower", "--target", "llvm", "-")
		}
	})
	b.Run("upstream", func(b *testing.B) {
		for b.Loop() {
			oracle.UpstreamLLVM(b, text, nil)
		}
	})
}
