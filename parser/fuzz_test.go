package parser_test

import (
	"testing"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

// FuzzParse holds that any text gives a tree whose parts lie in order inside their parents.
func FuzzParse(f *testing.F) {
	for _, text := range oracle.Sections(f, "../testdata/check") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, section := range parser.Parse(source.NewText(text), dialect.Builtin()).Sections {
			if section.Banner.Start != end {
				t.Fatalf("a section starts at %d, after one that ends at %d", section.Banner.Start, end)
			}
			checkRegion(t, section.Body)
			end = section.Span().End
		}
		if end != len(text) {
			t.Fatalf("the tree covers %d of %d bytes", end, len(text))
		}
	})
}

func inside(t *testing.T, what string, span, parent source.Span) {
	if span.Start < parent.Start || span.End < span.Start || span.End > parent.End {
		t.Fatalf("%s at %v is outside %v", what, span, parent)
	}
}

func checkRegion(t *testing.T, region *parser.Region) {
	rest := source.Span{End: region.Width}
	for i, node := range region.All() {
		span := region.Span(i)
		inside(t, "a node", span, rest)
		rest.Start = span.End
		for _, piece := range node.Pieces {
			inside(t, "a piece", piece.Span(span.Start), span)
			checkTerm(t, piece)
		}
		for _, nested := range node.Regions {
			inside(t, "a region", source.Span{End: nested.Width}.Shift(span.Start+int(nested.Start)), span)
			checkRegion(t, nested.Region)
		}
	}
}

func checkTerm(t *testing.T, piece parser.Piece) {
	var fault *source.Diagnostic
	switch piece.Role {
	case parser.Type, parser.BindingType:
		fault = grammar.Types.Read(piece.Text, func(*grammar.Type) {})
	case parser.Attribute, parser.Dictionary, parser.Properties, parser.Location:
		_, fault = grammar.ParseAttribute(piece.Text)
	}
	if fault != nil {
		inside(t, "a fault", fault.Span, source.Span{End: len(piece.Text)})
	}
}
