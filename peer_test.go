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

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func positionOf(text string, at int) lsptest.Position {
	return lsptest.Position{
		Line:      strings.Count(text[:at], "\n"),
		Character: at - strings.LastIndexByte(text[:at], '\n') - 1,
	}
}

// session opens a text, breaks, mends and hovers some of its loads, and then makes the edits that reach far.
func (s samples) session(b *testing.B, program, text string) {
	const uri, load = "file:///large.mlir", "memref.load %bias["
	server := exec.Command(program)
	to, _ := server.StdinPipe() // Start reports what is wrong
	from, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	client := lsptest.Connect(b, from, to)
	incremental := strings.Contains(client.Initialize(lsptest.Object{}), `"change":2`)
	took := func(unit string) { s[unit] = append(s[unit], time.Since(client.Sent).Seconds()*1000) }
	verdict := func(unit string, errorLines ...int) {
		found := client.Diagnostics(uri)
		took(unit)
		if !slices.EqualFunc(
			found,
			errorLines,
			func(d lsptest.Diagnostic, line int) bool { return d.Range.Start.Line == line },
		) {
			b.Fatalf("got %v, want errors on %v", found, errorLines)
		}
	}
	client.Open(uri, text)
	verdict("open-ms")
	for part := range 3 {
		at := (2*part + 1) * len(text) / 6
		at += strings.Index(text[at:], load) + len(load)
		line, column := positionOf(text, at).Line, positionOf(text, at).Character
		edit := func(old, typed string) {
			if incremental {
				client.Edit(uri, lsptest.On(line, column, column+len(old)), typed)
			} else {
				client.Change(uri, lsptest.Object{"text": text[:at] + typed + text[at:]})
			}
		}
		edit("", "%one, ")
		verdict("edit-ms", line)
		edit("%one, ", "")
		verdict("edit-ms")
		client.Call("textDocument/hover", lsptest.At(uri, line, column-len(load)+1))
		took("op-hover-ms")
		client.Call("textDocument/hover", lsptest.At(uri, line, column-3))
		took("value-hover-ms")
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid)) // only Linux has it
	if match := peakMemory.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
		s["peak-MB"] = append(s["peak-MB"], kilobytes/1024)
	}
	for _, far := range oracle.FarEdits(text) {
		if at := positionOf(text, far.At); incremental {
			client.Edit(uri, lsptest.Range{Start: at, End: at}, far.Typed)
			client.Diagnostics(uri)
			took(far.Name + "-ms")
			client.Edit(
				uri,
				lsptest.Range{Start: at, End: positionOf(text[:far.At]+far.Typed, far.At+len(far.Typed))},
				"",
			)
			verdict("undo-ms")
		}
	}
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
