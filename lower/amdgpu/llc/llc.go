// Package llc compiles LLVM IR for an AMD GPU with the user's own llc, for both engines.
package llc

import (
	"context"
	"fmt"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/tool"
)

// Compiler is an llc that is set to one chip.
type Compiler struct {
	program tool.Program
	version int
	chip    string
}

// Find returns the user's llc.
func Find(ctx context.Context, tools tool.Finder, chip string) (*Compiler, error) {
	program, err := tools.Find(ctx, tool.LLC)
	if err != nil {
		return nil, err
	}
	c := &Compiler{program: program, version: program.Version(ctx), chip: chip}
	if c.version < oldestVersion {
		return nil, c.tooOld(fmt.Sprintf("cannot read the IR, which needs LLVM %d", oldestVersion))
	}
	return c, nil
}

// unknownIntrinsic finds what llc makes of an intrinsic that it does not know: a call of a function with that name.
var unknownIntrinsic = lazyregexp.New(`\b(llvm\.[\w.]+)@(?:gotpc)?rel32`)

// Compile returns the assembly for a module. It may be written for LLVM 22, whatever the version of llc.
func (c *Compiler) Compile(ctx context.Context, module string, flags ...string) (string, error) {
	flags = append(flags, "-mtriple=amdgcn-amd-amdhsa", "-mcpu="+c.chip)
	output, err := c.program.Run(ctx, respell(module, c.version), flags...)
	if strings.Contains(output.Stderr, "not a recognized processor") { // llc goes on, for a chip of its own choice
		return "", c.tooOld("does not know " + c.chip)
	}
	if err != nil {
		return "", err
	}
	if match := unknownIntrinsic.FindStringSubmatch(output.Stdout); match != nil {
		return "", c.tooOld("does not know " + match[1])
	}
	return output.Stdout, nil
}

func (c *Compiler) tooOld(why string) error {
	return fmt.Errorf("%s %w: LLVM %d %s; install a newer one (previews are written for %d), or say where it is",
		c.program.Name(), tool.ErrTooOld, c.version, why, tool.ReferenceVersion)
}
