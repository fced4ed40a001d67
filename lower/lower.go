// Package lower shows what code becomes on each target. The command line and
// the editors both call [Lower].
package lower

import (
	"context"

	"memref-lsp/analysis"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/llvm"
	"memref-lsp/lower/spirv"
)

// Target is a machine, or a family of them, that code can be lowered for.
type Target struct {
	Name  string
	Title string
	Forms []string // what it can emit, the default first

	// section appends the lowering of one section to job.Out.
	section  func(ctx context.Context, job flat.Job, request Request) error
	hasChips bool
}

// Targets lists all targets.
var Targets = []Target{
	{Name: "llvm", Title: "LLVM", Forms: []string{"ir", "mlir"}, section: toLLVM},
	{Name: "spirv", Title: "SPIR-V", Forms: []string{"asm", "binary", "mlir"}, section: toSPIRV},
	{Name: "amdgpu", Title: "AMDGPU", Forms: []string{"access", "ir", "isa"}, section: toAMDGPU, hasChips: true},
}

func toLLVM(ctx context.Context, job flat.Job, r Request) error {
	options := llvm.Options{BarePointers: r.BarePointers, AlignedAlloc: r.AlignedAlloc, IndexWidth: r.IndexWidth}
	return llvm.Lower(ctx, job, options, r.Emit)
}

func toSPIRV(ctx context.Context, job flat.Job, r Request) error {
	options := spirv.Options{Form: r.Emit, Client: r.Client, Capabilities: r.Capabilities, IndexWidth: r.IndexWidth}
	return spirv.Lower(ctx, job, options)
}

func toAMDGPU(ctx context.Context, job flat.Job, r Request) error {
	return amdgpu.Lower(ctx, job, amdgpu.Options{
		Form: r.Emit, Chip: r.Chip, BarePointers: r.BarePointers, IndexWidth: r.IndexWidth, Tools: r.Tools,
	})
}

// Lower lowers a snapshot. Gaps and notes are in the listing; an op with an
// error is a gap. The error is for a wrong request, cancellation, and failure to run a tool.
func Lower(ctx context.Context, snapshot *analysis.Snapshot, request Request) (*listing.Listing, error) {
	request = request.withDefaults()
	target, err := request.check(snapshot)
	if err != nil {
		return nil, err
	}
	if request.Engine == Upstream {
		target.section = throughUpstream
	}
	out := &listing.Listing{Engine: request.Engine, Form: request.Emit}
	if target.hasChips {
		out.Chip, _ = request.ChooseChip(snapshot)
	}
	for _, section := range snapshot.Sections {
		if !request.covers(section) {
			continue
		}
		out.Separate()
		job := flat.Job{
			Snapshot: snapshot, Section: section, Func: request.Func, Focus: request.Span, Elide: request.InEditor,
			Out: out,
		}
		if err := target.lowerSection(ctx, job, request); err != nil {
			return nil, err
		}
	}
	if request.Span.Len() > 0 {
		out.Narrow(request.Span)
	}
	if request.Engine == Native {
		offerUpstream(snapshot, request, out)
	}
	return out, nil
}

func (t Target) lowerSection(ctx context.Context, job flat.Job, request Request) error {
	if !t.hasChips {
		return t.section(ctx, job, request)
	}
	choice := request.chipFor(job.Section)
	request.Chip = choice.name
	if err := t.section(ctx, job, request); err != nil {
		return err
	}
	choice.explain(request, job.Section, job.Out)
	return nil
}
