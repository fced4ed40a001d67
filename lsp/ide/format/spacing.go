package format

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

type spacer struct {
	text      string
	junctions map[*ir.Def]junctions
	edits     []source.Edit
}

func spacingEdits(s *analysis.Snapshot, text string) []source.Edit {
	f := spacer{text: text, junctions: map[*ir.Def]junctions{}}
	for _, section := range s.Sections {
		for op := range section.Root.Walk() {
			if op.Block != nil && (op.Def != nil || op.Node.Form == parser.Generic) {
				f.node(op.Node, op.Span(), f.junctionsOf(op))
			}
			for _, region := range op.Regions {
				f.labelsAndAliases(region)
			}
		}
	}
	return f.edits
}

func (f *spacer) junctionsOf(op *ir.Op) junctions {
	if op.Node.Form == parser.Generic {
		return genericJunctions
	}
	if f.junctions[op.Def] == nil {
		f.junctions[op.Def] = junctionsOf(op.Def)
	}
	return f.junctions[op.Def]
}

func (f *spacer) labelsAndAliases(region *ir.Region) {
	for i, node := range region.Node.All() {
		if node.Form == parser.Label || node.Form == parser.Alias {
			f.node(node, region.NodeSpan(i), labelJunctions)
		}
	}
}

func (f *spacer) node(node *parser.Node, span source.Span, own junctions) {
	isUnclosed := func(r parser.Nested) bool { return r.Unclosed }
	if node.Form == parser.Foreign || node.Fault != nil || slices.ContainsFunc(node.Regions, isUnclosed) {
		return
	}
	tokens := tokensOf(f.text, node, span.Start, span.End)
	for i := 1; i < len(tokens); i++ {
		between := source.Span{Start: tokens[i-1].End(), End: tokens[i].Start}
		if tokens[i].Kind != lex.Comment {
			f.fill(between, gapBefore(tokens[:i+1], own))
		}
	}
	for _, region := range node.Regions {
		start := span.Start + int(region.Start)
		f.insideBraces(source.Span{Start: start + len("{"), End: start + region.Width - len("}")})
	}
}

// insideBraces sets a region's ops off from its braces, where they share a line.
func (f *spacer) insideBraces(body source.Span) {
	text := f.text[body.Start:body.End]
	const space = " \t\r\n"
	ops := strings.Trim(text, space)
	if ops == "" {
		return
	}
	start := body.End - len(strings.TrimLeft(text, space))
	if !strings.HasPrefix(ops, "//") {
		f.fill(source.Span{Start: body.Start, End: start}, spaced)
	}
	f.fill(source.Span{Start: start + len(ops), End: body.End}, spaced)
}

// fill puts the wanted gap between two tokens, unless a line break is there.
func (f *spacer) fill(between source.Span, wanted gap) {
	old := f.text[between.Start:between.End]
	if wanted == asWritten || strings.Trim(old, " \t") != "" {
		return
	}
	text := " "
	if wanted == glued || wanted == either && old == "" {
		text = ""
	}
	if text != old {
		f.edits = append(f.edits, source.Edit{Span: between, Text: text})
	}
}
