// Package interp runs typed IR with its memory checked.
//
// A function is compiled on its first call, to instructions and closures over the slots of a frame.
// The rules of this package do that for each op, as those of a target lower it.
// They share only the formulas for layouts and complex numbers with the targets, so each is a check on the other.
package interp

import (
	"cmp"
	"context"
	"errors"
	"io"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// Request says what to run.
type Request struct {
	Function *ir.Op
	// Args are the first arguments, spelt as docs/run.md says. The others follow a pattern.
	Args []string
	// Open opens an argument that names a file.
	Open func(name string) (io.ReadCloser, error)

	// Block and Grid have up to three sizes each. With either, the function runs as a kernel.
	Block, Grid []int64
	// Chip decides the size of a wave and the layout of matrices. ProjectChip does so for a file that names none.
	// If both are nil, the chip is one that has the kernel's instructions.
	Chip, ProjectChip *chip.Chip

	Limits Limits
	// Stdout gets what the program prints, and Stderr what the runner's functions print there.
	// The results of @main go to Stderr, and those of another function to Stdout.
	Stdout, Stderr io.Writer
}

// Limits bound a run. A limit of 0 stands for that of [DefaultLimits].
type Limits struct {
	Steps  int64 // ops, where one on a vector or a buffer counts for each element
	Memory int64 // bytes that are in use at one time
	Output int64 // bytes
}

// DefaultLimits end an endless loop within about a minute.
var DefaultLimits = Limits{Steps: 10_000_000_000, Memory: 1 << 30, Output: 256 << 20}

// Result is how a run ended.
type Result struct {
	Fault *source.Diagnostic   // what stopped it, if anything did
	Leaks []*source.Diagnostic // of a run that came to its end
	Steps int64
}

// Run runs a function. An error says that the request is wrong, that ctx has ended or that output was lost.
func Run(ctx context.Context, snapshot *analysis.Snapshot, request Request) (Result, error) {
	request.Limits = Limits{
		Steps:  cmp.Or(request.Limits.Steps, DefaultLimits.Steps),
		Memory: cmp.Or(request.Limits.Memory, DefaultLimits.Memory),
		Output: cmp.Or(request.Limits.Output, DefaultLimits.Output),
	}
	m := newMachine(ctx, snapshot, request)
	stopped, err := m.attempt(func() { m.enter(request) })
	result := Result{Fault: stopped, Steps: m.stepsTaken()}
	if stopped == nil && err == nil {
		result.Leaks = m.leaks()
	}
	return result, errors.Join(err, m.stdout.Flush())
}
