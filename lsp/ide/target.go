package ide

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

// AutoTarget stands for the target that the code suggests.
const AutoTarget = "auto"

var targetSigns = []struct {
	phrase source.Phrase
	target string
}{
	{source.NewPhrase("spirv.target_env"), "spirv"},
	{source.NewPhrase("spirv.entry_point_abi"), "spirv"},
	{source.NewPhrase("amdgpu."), "amdgpu"},
	{source.NewPhrase("rocdl."), "amdgpu"},
	{source.NewPhrase("llvm.amdgcn."), "amdgpu"},
	{source.NewPhrase("gpu.module"), "amdgpu"},
}

// ChooseTarget returns wanted, unless that leaves the choice to the code in the section of a span, or else the file.
func ChooseTarget(s *analysis.Snapshot, wanted string, span source.Span) string {
	if wanted != "" && wanted != AutoTarget {
		return wanted
	}
	scope := source.Span{End: s.Text.Len()}
	if span.Len() > 0 {
		scope = s.SectionAt(span.Start).Span()
	}
	for _, sign := range targetSigns {
		if s.Text.Contains(scope, sign.phrase) {
			return sign.target
		}
	}
	return "llvm"
}

// PrepareTargetChoice searches a text as [ChooseTarget] will, so that the first hover need not.
func PrepareTargetChoice(text *source.Text) {
	for _, sign := range targetSigns {
		text.SearchAhead(sign.phrase)
	}
}

// TargetTitle returns the name that users see for one of [lower.Targets].
func TargetTitle(name string) string {
	return lower.Targets[slices.IndexFunc(lower.Targets, func(t lower.Target) bool { return t.Name == name })].Title
}
