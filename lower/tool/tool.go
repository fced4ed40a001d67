// Package tool describes the outside programs that some previews need. It runs
// none: whoever asks for a preview supplies a [Finder].
package tool

import (
	"context"
	"errors"
)

// ReferenceVersion is the major version of LLVM that previews are written for.
const ReferenceVersion = 22

// Tool is a kind of program.
type Tool struct {
	Name    string // without a version
	Package string // of Debian and Ubuntu
}

// The tools that previews can use.
var (
	MLIROpt       = Tool{"mlir-opt", "mlir-22-tools"}
	MLIRTranslate = Tool{"mlir-translate", "mlir-22-tools"}
	LLC           = Tool{"llc", "llvm-22"}
	SPIRVDis      = Tool{"spirv-dis", "spirv-tools"}
)

// The errors that the user mends by naming another program.
var (
	ErrMissing = errors.New("was not found")
	ErrTooOld  = errors.New("is too old")
)

// Finder finds the user's own tools.
type Finder interface {
	// Has reports whether a tool is installed, and runs nothing.
	Has(Tool) bool
	// Find returns the program to use as a tool, or an error that is [ErrMissing].
	Find(context.Context, Tool) (Program, error)
}

// Program is a tool that is installed.
type Program interface {
	// Name returns the name of its file.
	Name() string
	// Version returns the major version of LLVM that it reports, or else [ReferenceVersion].
	Version(context.Context) int
	// Run gives it an input. The error is that of the context, a [*Failure], or says that it could not be started.
	Run(ctx context.Context, input string, args ...string) (Output, error)
}

// Output is what a program printed.
type Output struct {
	Stdout, Stderr string
}
