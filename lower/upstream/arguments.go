package upstream

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// Arguments returns what makes one run of mlir-opt apply the engine's passes to a file as it is.
// The engine itself takes several, between which it supplies the modules that the passes need.
func Arguments(ctx context.Context, snapshot *analysis.Snapshot, options Options) ([]string, error) {
	if _, err := options.Tools.Find(ctx, tool.MLIROpt); err != nil {
		return nil, err
	}
	r := &run{Options: options, ctx: ctx}
	if options.Pipeline != "" {
		return []string{r.usersFlag()}, nil
	}
	var first []pass
	if anyOp(snapshot, hasTensor) {
		first = bufferization
	}
	text := snapshot.Text.Slice(source.Span{End: snapshot.Text.Len()})
	switch options.Target {
	case "llvm":
		return r.flags(first, r.llvmPasses()), nil
	case "amdgpu":
		if !IsChipName(r.Chip) {
			return nil, notAChip(r.Chip)
		}
		return []string{pipelineFlag(
			r.listed(first),
			r.nested("func.func", vectorPasses),
			"gpu-kernel-outlining",
			r.nested("gpu.module", r.rocdlPasses(text)),
		)}, nil
	}
	if mentions(text, needFolding...) {
		first = slices.Concat(first, simplification)
	}
	if !anyOp(snapshot, func(op *ir.Op) bool { return op.Is("gpu.module") }) {
		return r.flags(first, functionPasses(cmp.Or(r.Client, "vulkan"))), nil
	}
	if !strings.Contains(text, "spirv.target_env") {
		if err := r.checkCapabilities(); err != nil {
			return nil, err
		}
		version, capabilities, extensions := r.defaultEnv()
		attach := with("spirv-attach-target", "ver="+version, "caps="+strings.Join(capabilities, ","),
			option(extensions != nil, "exts="+strings.Join(extensions, ",")))
		first = slices.Concat(first, attach)
	}
	return []string{pipelineFlag(r.listed(first), r.kernelPipeline())}, nil
}

func anyOp(snapshot *analysis.Snapshot, holds func(*ir.Op) bool) bool {
	for _, section := range snapshot.Sections {
		for op := range section.Root.Walk() {
			if holds(op) {
				return true
			}
		}
	}
	return false
}
