// Package amdgpu lowers to LLVM IR for AMD GPUs, and from that to their memory instructions.
package amdgpu

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/lower/amdgpu/access"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/llvm"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// DefaultChip is the chip that is used if none is named.
const DefaultChip = "gfx942"

// Chips returns the names of the chips.
func Chips() (names []string) {
	for _, c := range chip.All {
		names = append(names, c.Name)
	}
	return names
}

// Options say what to emit.
type Options struct {
	Form         string // "access", "ir" or "isa"
	Chip         string
	BarePointers bool
	IndexWidth   int
	Tools        tool.Finder // for "isa"
}

// Lower appends a section to job.Out.
func Lower(ctx context.Context, job flat.Job, options Options) error {
	c := chip.Named(cmp.Or(options.Chip, DefaultChip))
	if c == nil {
		return fmt.Errorf("there is no chip %s; choose %s", source.Quote(options.Chip), strings.Join(Chips(), ", "))
	}
	if job.Func == "" && job.Focus.Len() == 0 {
		job.Wants = deviceCode(job.Section.Root)
	}
	if options.Form == "isa" {
		return compile(ctx, job, c, options)
	}
	module, err := build(ctx, job, Target(c, options))
	if err != nil {
		return err
	}
	if options.Form == "ir" {
		printIR(ctx, job.Out, module)
	} else {
		access.Print(job.Out, module, c)
	}
	return ctx.Err()
}

func build(ctx context.Context, job flat.Job, target *flat.Target) (*flat.Module, error) {
	module, err := flat.Lower(ctx, job, target)
	if err != nil {
		return nil, err
	}
	for _, f := range module.Functions {
		moveStackToPrivate(&f.Body)
	}
	return module, nil
}

// Triple names the platform to LLVM.
const Triple = "amdgcn-amd-amdhsa"

const dataLayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32" +
	"-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64" +
	"-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"

func printIR(ctx context.Context, out *listing.Listing, module *flat.Module) {
	out.Add(source.Span{}, `target datalayout = "`+dataLayout+`"`)
	out.Add(source.Span{}, `target triple = "`+Triple+`"`)
	llvm.PrintIRContext(ctx, out, module)
}
