// Package lower shows what code becomes on each target. The command line and
// the editors both call [Lower].
package lower

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/llvm"
	"memref-lsp/lower/spirv"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Target is a machine, or a family of them, that code can be lowered for.
type Target struct {
	Name  string
	Title string
	Forms []string // what it can emit, the default first

	// section appends the lowering of one section to job.Out.
	section func(ctx context.Context, job flat.Job, request Request) error
}

// Targets lists all targets.
var Targets = []Target{
	{Name: "llvm", Title: "LLVM", Forms: []string{"ir", "mlir"}, section: toLLVM},
	{Name: "spirv", Title: "SPIR-V", Forms: []string{"asm", "binary", "mlir"}, section: toSPIRV},
	{Name: "amdgpu", Title: "AMDGPU", Forms: []string{"access", "ir", "isa"}, section: toAMDGPU},
}

func toLLVM(ctx context.Context, job flat.Job, r Request) error {
	return llvm.Lower(ctx, job, llvm.Options{BarePointers: r.BarePointers, AlignedAlloc: r.AlignedAlloc, IndexWidth: r.IndexWidth}, r.Emit)
}

func toSPIRV(ctx context.Context, job flat.Job, r Request) error {
	return spirv.Lower(ctx, job, spirv.Options{Form: r.Emit, Client: r.Client, Capabilities: r.Capabilities, IndexWidth: r.IndexWidth})
}

func toAMDGPU(ctx context.Context, job flat.Job, r Request) error {
	return amdgpu.Lower(ctx, job, amdgpu.Options{Form: r.Emit, Chip: r.Chip, BarePointers: r.BarePointers, IndexWidth: r.IndexWidth, Tools: r.Tools})
}

// Lower lowers a snapshot. Gaps and notes are in the listing; an op with an
// error is a gap. The error is for a wrong request, cancellation, and failure to run a tool.
func Lower(ctx context.Context, snapshot *analysis.Snapshot, request Request) (*listing.Listing, error) {
	target, err := request.complete(snapshot)
	if err != nil {
		return nil, err
	}
	out := &listing.Listing{Engine: request.Engine, Form: request.Emit}
	if request.Target == "amdgpu" {
		out.Chip = cmp.Or(request.Chip, amdgpu.DefaultChip)
	}
	for _, section := range snapshot.Sections {
		if !request.covers(section) {
			continue
		}
		out.Separate()
		job := flat.Job{Snapshot: snapshot, Section: section, Func: request.Func, Focus: request.Span, Out: out}
		if err := target.section(ctx, job, request); err != nil {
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

// complete checks a request, fills in its defaults and returns its target.
func (r *Request) complete(snapshot *analysis.Snapshot) (Target, error) {
	i := slices.IndexFunc(Targets, func(t Target) bool { return t.Name == cmp.Or(r.Target, "llvm") })
	if i < 0 {
		return Target{}, fmt.Errorf("there is no target %s; choose llvm, spirv or amdgpu", source.Quote(r.Target))
	}
	target := Targets[i]
	r.Target, r.Emit, r.Func = target.Name, cmp.Or(r.Emit, target.Forms[0]), strings.TrimPrefix(r.Func, "@")
	if r.Engine = cmp.Or(r.Engine, Native); r.Engine == Upstream {
		target.section = throughUpstream
	}
	switch {
	case r.Engine != Native && r.Engine != Upstream:
		return target, fmt.Errorf("the engine is native or upstream, not %s", source.Quote(r.Engine))
	case r.Tools == nil && (r.Engine == Upstream || r.Emit == "isa"):
		return target, errors.New("this preview needs LLVM's tools")
	case r.Pipeline != "" && r.Engine != Upstream:
		return target, errors.New("only the upstream engine takes a pipeline")
	case !slices.Contains(target.Forms, r.Emit):
		return target, fmt.Errorf("%s emits %s, not %s", target.Title, strings.Join(target.Forms, ", "), source.Quote(r.Emit))
	case !slices.Contains([]int{0, 32, 64}, r.IndexWidth):
		return target, fmt.Errorf("an index is 32 or 64 bits wide, not %d", r.IndexWidth)
	case r.Target == "spirv" && !slices.Contains([]string{"", "vulkan", "opencl"}, r.Client):
		return target, fmt.Errorf("SPIR-V's client is vulkan or opencl, not %s", source.Quote(r.Client))
	case r.Emit == spirv.FormBinary && r.Span.Len() > 0:
		return target, errors.New("a binary holds whole functions, not single ops; emit asm")
	case r.Func != "" && !slices.ContainsFunc(snapshot.Sections, func(s *analysis.Section) bool { return defines(s.Root, r.Func) }):
		return target, fmt.Errorf("there is no function %s", lex.SymbolToken(r.Func))
	}
	return target, nil
}

// defines reports whether a module, or one in it, defines a symbol.
func defines(module *ir.Op, name string) bool {
	for op := range module.Regions[0].Ops() {
		if op.Has(ir.SymbolTable) && defines(op, name) || !op.Has(ir.SymbolTable) && op.SymbolName() == name {
			return true
		}
	}
	return false
}
