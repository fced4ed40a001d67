package lower

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/spirv"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Request says what to lower, and how. The zero value of a field is its default.
type Request struct {
	Target string // "llvm", "spirv" or "amdgpu"
	Emit   string // one of the target's forms
	Engine string // Native or Upstream

	// Func narrows the output to the function of that name. Span narrows it to
	// the ops whose names it overlaps, and then costs only those ops.
	Func string
	Span source.Span
	// Section narrows the output to one section of the snapshot.
	Section *analysis.Section

	BarePointers bool // llvm: pass a memref as its pointer alone
	IndexWidth   int  // 32 or 64
	AlignedAlloc bool // llvm: call aligned_alloc in place of malloc

	Client       string   // spirv: "vulkan" or "opencl", where the code names no target
	Capabilities []string // spirv: added to those of the target

	Chip        string // amdgpu: the user's choice, which overrules the file's
	ProjectChip string // amdgpu: for code that names none

	// Tools serves the upstream engine and AMDGPU assembly. Nothing else needs it.
	Tools tool.Finder
	// Pipeline replaces the passes of the upstream engine. Like the tools, it is never a workspace's choice.
	Pipeline string

	InEditor bool // messages name settings, not flags, and long constants are cut short
}

func (r Request) withDefaults() Request {
	r.Target = cmp.Or(r.Target, "llvm")
	r.Engine = cmp.Or(r.Engine, Native)
	r.Func = strings.TrimPrefix(r.Func, "@")
	if target, ok := targetNamed(r.Target); ok {
		r.Emit = cmp.Or(r.Emit, target.Forms[0])
	}
	return r
}

func targetNamed(name string) (Target, bool) {
	i := slices.IndexFunc(Targets, func(t Target) bool { return t.Name == name })
	if i < 0 {
		return Target{}, false
	}
	return Targets[i], true
}

// check returns the target of a request, or what is wrong with it.
func (r Request) check(snapshot *analysis.Snapshot) (Target, error) {
	target, ok := targetNamed(r.Target)
	hasFunc := func(section *analysis.Section) bool { return defines(section.Root, r.Func) }
	switch {
	case !ok:
		return target, fmt.Errorf("there is no target %s; choose llvm, spirv or amdgpu", source.Quote(r.Target))
	case r.Engine != Native && r.Engine != Upstream:
		return target, fmt.Errorf("the engine is native or upstream, not %s", source.Quote(r.Engine))
	case !slices.Contains(target.Forms, r.Emit):
		forms := strings.Join(target.Forms, ", ")
		return target, fmt.Errorf("%s emits %s, not %s", target.Title, forms, source.Quote(r.Emit))
	case r.Tools == nil && (r.Engine == Upstream || r.Emit == "isa"):
		return target, errors.New("this preview needs LLVM's tools")
	case r.Pipeline != "" && r.Engine != Upstream:
		return target, errors.New("only the upstream engine takes a pipeline")
	case !slices.Contains([]int{0, 32, 64}, r.IndexWidth):
		return target, fmt.Errorf("an index is 32 or 64 bits wide, not %d", r.IndexWidth)
	case r.Target == "spirv" && !slices.Contains([]string{"", "vulkan", "opencl"}, r.Client):
		return target, fmt.Errorf("SPIR-V's client is vulkan or opencl, not %s", source.Quote(r.Client))
	case r.Emit == spirv.FormBinary && r.Span.Len() > 0:
		return target, errors.New("a binary holds whole functions, not single ops; emit asm")
	case r.Func != "" && !slices.ContainsFunc(snapshot.Sections, hasFunc):
		return target, fmt.Errorf("there is no function %s", lex.SymbolToken(r.Func))
	}
	return target, nil
}

// defines reports whether a module defines a symbol, itself or in a module or another project's wrapper.
func defines(module *ir.Op, name string) bool {
	for _, region := range module.Regions {
		for op := range region.Ops() {
			isContainer := op.Has(ir.SymbolTable) || dialect.IsWrapper(op)
			if isContainer && defines(op, name) || !isContainer && op.SymbolName() == name {
				return true
			}
		}
	}
	return false
}

// covers reports whether the request asks for any of a section.
func (r Request) covers(section *analysis.Section) bool {
	if r.Section != nil && r.Section != section {
		return false
	}
	return r.Span.Len() == 0 || r.Span.Overlaps(section.Span())
}
