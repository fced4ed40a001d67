package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/oracle"
	"memref-lsp/analysis/parallel"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func outline(lines []string, region *parser.Region) []string {
	lines = append(lines, fmt.Sprint(region.Width, region.Unclosed, region.Labels))
	for i, node := range region.All() {
		lines = append(lines, fmt.Sprint(region.Span(i), node.Name, node.Form, node.Pieces))
		if node.Fault != nil {
			lines = append(lines, fmt.Sprint(*node.Fault))
		}
		for _, nested := range node.Regions {
			lines = outline(append(lines, fmt.Sprint(nested.Start, nested.Slot)), nested.Region)
		}
	}
	return lines
}

func TestAParseInPartsEqualsOneInOneGo(t *testing.T) {
	usual := parser.ChunkWidth
	defer func() { parser.ChunkWidth = usual }()
	for n, section := range oracle.Sections(t, "../testdata/check") {
		parser.ChunkWidth = 4 + n%29 // so that the parts are cut at all kinds of places
		if n%3 == 0 {
			section = strings.Replace(section, "}\n", "\n", 1)
		}
		text := source.NewText(section)
		whole := parser.Parse(text, dialect.Builtin())
		inParts := parser.ParseInParts(text, dialect.Builtin(), parallel.Each)
		for i := range whole.Sections {
			diff := cmp.Diff(outline(nil, whole.Sections[i].Body), outline(nil, inParts.Sections[i].Body))
			if diff != "" {
				t.Fatalf("with chunks of %d, in\n%s\n(-whole +in parts):\n%s", parser.ChunkWidth, section, diff)
			}
		}
	}
}

func TestAConstantKeepsItsSpanWhenTheSyntaxAddsItsType(t *testing.T) {
	elements := `dense<"0x` + strings.Repeat("00", 1<<16) + `">`
	text := "memref.global @g : memref<65536xi8> = " + elements
	pieces := parser.Parse(source.NewText(text), dialect.Builtin()).Sections[0].Body.At(0).Pieces
	last := pieces[len(pieces)-1]
	if span := last.Span(0); text[span.Start:span.End] != elements || last.Text != elements+" : memref<65536xi8>" {
		t.Errorf("the constant is at %v, and %d bytes long", span, len(last.Text))
	}
}
