package lower

import (
	"memref-lsp/analysis"
	"memref-lsp/lower/tool"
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

	Chip string // amdgpu

	// Tools serves the upstream engine and AMDGPU assembly. Nothing else needs it.
	Tools tool.Finder
	// Pipeline replaces the passes of the upstream engine. Like the tools, it is never a workspace's choice.
	Pipeline string

	InEditor bool // messages name settings, not flags
}

// covers reports whether the request asks for any of a section.
func (r Request) covers(section *analysis.Section) bool {
	if r.Section != nil && r.Section != section {
		return false
	}
	return r.Span.Len() == 0 || r.Span.Overlaps(section.Span())
}
