package source_test

import (
	"strings"
	"testing"

	"memref-lsp/parser/source"
)

func TestPhraseIsFoundWhereverItStands(t *testing.T) {
	const words = "amdgpu."
	phrase := source.NewPhrase(words)
	for _, content := range []string{
		"", "g", "gpu.", "amdgpu", "amdgpu.", "xamdgpu.", "amdgpu.x", "amdgamdgpu.", "gggg amdgpu.", "a long ending",
	} {
		found := source.NewText(content).Contains(source.Span{End: len(content)}, phrase)
		if want := strings.Contains(content, words); found != want {
			t.Errorf("in %q: found is %v, want %v", content, found, want)
		}
	}
}
