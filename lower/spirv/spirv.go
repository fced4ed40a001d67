// Package spirv lowers kernels and plain functions to SPIR-V, for Vulkan or OpenCL.
//
// Its rules (rules*.go) and flat's turn the source into flat code. A translator
// turns that into a [spv.Module], and decides there what the target's
// capabilities make of each type and each access.
package spirv

import (
	"context"
	"errors"
	"slices"

	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/spirv/spv"
	"memref-lsp/parser/source"
)

// The forms of output.
const (
	FormAssembly = "asm"
	FormBinary   = "binary"
	FormDialect  = "mlir"
)

// Options say what to emit. The zero value asks for assembly for Vulkan 1.1, with 32-bit indices.
type Options struct {
	Form         string
	Client       string   // "vulkan" or "opencl", where the code has no spirv.target_env
	Capabilities []string // added to those of the target
	IndexWidth   int
}

// Lower adds one SPIR-V module to job.Out. The error is for a second binary, or is that of ctx.
func Lower(ctx context.Context, job flat.Job, options Options) error {
	out, said := job.Out, &listing.Listing{}
	job.Out = said
	plan := newPlan(job, options)
	job.Func, job.Wants = "", plan.wants
	code, err := flat.Lower(ctx, job, plan.target())
	if err != nil {
		return err
	}
	replaceComplexByVectors(code)
	module := translate(code, plan, said)
	out.Notes = append(out.Notes, inOrder(said.Notes)...)
	switch {
	case len(module.Functions) == 0 && len(job.Snapshot.Sections) > 1: // another section may have the code
	case options.Form == FormBinary && out.Binary != nil:
		return errors.New("a binary holds one module, and this file has several sections; " +
			"choose one function, or emit asm")
	case options.Form == FormBinary:
		module.WriteBinary(out)
	case options.Form == FormDialect:
		module.WriteDialect(out)
	default:
		module.WriteAssembly(out)
	}
	return ctx.Err()
}

// translate makes a second attempt if the first finds buffers whose type must change for the sake of atomics.
func translate(code *flat.Module, plan *plan, out *listing.Listing) *spv.Module {
	words, notes := map[any]int{}, len(out.Notes)
	module := newTranslator(plan, out, words).module(code)
	if len(words) > 0 {
		out.Notes = out.Notes[:notes]
		module = newTranslator(plan, out, words).module(code)
	}
	return module
}

// inOrder sorts notes by place, and drops the repeats that come of inlining a function twice.
func inOrder(notes []*source.Diagnostic) []*source.Diagnostic {
	type key struct {
		span    source.Span
		message string
	}
	seen := map[key]bool{}
	notes = slices.DeleteFunc(notes, func(d *source.Diagnostic) bool {
		repeat := seen[key{d.Span, d.Message}]
		seen[key{d.Span, d.Message}] = true
		return repeat
	})
	slices.SortStableFunc(notes, func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return notes
}
