// Package toolchain finds and runs the user's own programs, within limits on time and output.
package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"memref-lsp/lower/tool"
)

// Toolchain implements [tool.Finder]. A tool without a path is looked for on PATH.
// The paths may come from a flag or a user-level setting, never from a document or a workspace.
type Toolchain struct {
	MLIROpt, MLIRTranslate, LLC, SPIRVDis string

	Limits Limits
}

func (c Toolchain) chosen(t tool.Tool) string {
	switch t {
	case tool.MLIROpt:
		return c.MLIROpt
	case tool.MLIRTranslate:
		return c.MLIRTranslate
	case tool.LLC:
		return c.LLC
	case tool.SPIRVDis:
		return c.SPIRVDis
	}
	return ""
}

// Has implements [tool.Finder].
func (c Toolchain) Has(t tool.Tool) bool {
	if c.chosen(t) != "" {
		_, err := lookPath(c.chosen(t))
		return err == nil
	}
	if t == tool.MLIRTranslate && translatorBeside(c.MLIROpt) != "" {
		return true
	}
	return len(candidatesFor(t)) > 0
}

// Find implements [tool.Finder].
func (c Toolchain) Find(ctx context.Context, t tool.Tool) (tool.Program, error) {
	path, err := c.Path(ctx, t)
	if err != nil {
		return nil, err
	}
	return program{path, c.Limits}, nil
}

// Path returns the file to run as a tool: the one that the user chose, or else that nearest to the reference version.
func (c Toolchain) Path(ctx context.Context, t tool.Tool) (string, error) {
	if chosen := c.chosen(t); chosen != "" {
		path, err := lookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s %w at %s: %w", t.Name, tool.ErrMissing, chosen, errors.Unwrap(err))
		}
		return path, nil
	}
	if t == tool.MLIRTranslate {
		// It must read what mlir-opt prints, so the two come from one build where they can.
		opt, _ := c.Path(ctx, tool.MLIROpt)
		if path := translatorBeside(opt); path != "" {
			return path, nil
		}
	}
	candidates := candidatesFor(t)
	if len(candidates) == 0 {
		return "", fmt.Errorf("%s %w on PATH, with or without a version in its name; "+
			"install it (on Debian or Ubuntu, apt install %s), or say where it is", t.Name, tool.ErrMissing, t.Package)
	}
	return nearest(ctx, candidates), nil
}

// translatorBeside returns the mlir-translate that goes with an mlir-opt, or "".
func translatorBeside(opt string) string {
	folder, name := filepath.Split(opt)
	suffix, ok := strings.CutPrefix(name, tool.MLIROpt.Name)
	if !ok {
		return ""
	}
	path, err := lookPath(folder + tool.MLIRTranslate.Name + suffix)
	if err != nil {
		return ""
	}
	return path
}

// lookPath is [exec.LookPath] with a leading ~, which no shell has expanded in a setting or in --flag=~/path.
func lookPath(path string) (string, error) {
	if strings.HasPrefix(filepath.ToSlash(path), "~/") {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, path[1:])
		}
	}
	return exec.LookPath(path)
}

// program implements [tool.Program].
type program struct {
	path   string
	limits Limits
}

func (p program) Name() string { return filepath.Base(p.path) }

func (p program) Version(ctx context.Context) int { return versionOf(ctx, p.path, p.limits) }

func (p program) Run(ctx context.Context, input string, args ...string) (tool.Output, error) {
	return Command{Path: p.path, Args: args, Input: input, Limits: p.limits}.Run(ctx)
}
