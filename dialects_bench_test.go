package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/workspace"
)

var dialectTest = flag.String("dialect-test", "testdata/examples/ring/queue.mlir", "the file for BenchmarkColdDialects")

var tblgenAction = flag.String("tblgen-action", "--print-records", "what llvm-tblgen does in BenchmarkColdDialects")

// BenchmarkColdDialects compares a whole run of check with the time that llvm-tblgen
// takes on the .td files of the dialects that the file uses.
func BenchmarkColdDialects(b *testing.B) {
	commands := tblgenCommands(b, *dialectTest)
	var ours, theirs cost
	for b.Loop() {
		ours.run(b, "memref-lsp", "check", *dialectTest)
		for _, command := range commands {
			theirs.run(b, command...)
		}
	}
	b.ReportMetric(ours.wall.Seconds()*1000/float64(b.N), "check-ms")
	b.ReportMetric(theirs.wall.Seconds()*1000/float64(b.N), "tblgen-ms")
	b.ReportMetric(ours.wall.Seconds()/theirs.wall.Seconds(), "wall-ratio")
	b.ReportMetric(ours.cpu.Seconds()/theirs.cpu.Seconds(), "cpu-ratio")
}

type cost struct{ wall, cpu time.Duration }

func (c *cost) run(b *testing.B, command ...string) {
	process, start := exec.Command(command[0], command[1:]...), time.Now()
	if out, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%v: %v\n%s", command, err, out)
	}
	c.wall += time.Since(start)
	c.cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
}

// tblgenCommands returns one for each file through which check reads a dialect.
func tblgenCommands(b *testing.B, path string) (commands [][]string) {
	tblgen := oracle.Need(b, "llvm-tblgen-22")
	text, err := workspace.ReadText(path)
	if err != nil {
		b.Fatal(err)
	}
	used := workspace.Selection{Names: analysis.New(text).ForeignDialects()}
	survey := new(workspace.Loader).Survey(workspace.Request{File: path}, used)
	for _, loaded := range survey.Dialects {
		for _, file := range loaded.Files {
			command := []string{tblgen, *tblgenAction, file, "-o", os.DevNull, "-I", survey.MLIR.Include}
			for folder := filepath.Dir(file); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
				command = append(command, "-I", folder)
			}
			commands = append(commands, command)
		}
	}
	if len(commands) == 0 {
		b.Fatalf("%s uses no dialect from TableGen", path)
	}
	return commands
}
