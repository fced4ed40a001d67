package lit

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Write returns the edits that replace a function's directives with ones for what a tool has printed of it.
func Write(test *analysis.Snapshot, function *ir.Op, printed, prefix string) ([]source.Edit, error) {
	output := analysis.Read(source.NewText(printed), test.Registry)
	result := counterpart(test, function, output)
	if result == nil {
		return nil, fmt.Errorf("the output has no %s", lex.SymbolToken(function.SymbolName()))
	}
	text := test.Text
	first := text.LineAround(function.Span().Start)
	head := text.Slice(first)
	margin := head[:len(head)-len(strings.TrimLeft(head, " \t"))]
	lineEnd := "\n"
	if text.Line(1).Start-text.Line(0).End > 1 {
		lineEnd = "\r\n"
	}
	var block strings.Builder
	for _, d := range directivesFor(output, result) {
		block.WriteString(margin + "// " + prefix + d + lineEnd)
	}

	var edits []source.Edit
	for _, line := range Read(text).linesAbout(function, prefix) {
		edits = append(edits, source.Edit{Span: line})
	}
	if len(edits) > 0 && edits[0].Span.Start < first.Start {
		edits[0].Text = block.String()
		return edits, nil
	}
	above := source.Edit{Span: source.Span{Start: first.Start, End: first.Start}, Text: block.String()}
	return slices.Insert(edits, 0, above), nil
}

// counterpart finds a function by its name. Sections may repeat a name, and the output has them in the same order.
func counterpart(test *analysis.Snapshot, function *ir.Op, output *analysis.Snapshot) *ir.Op {
	namesakes := func(s *analysis.Snapshot) (found []*ir.Op) {
		for _, section := range s.Sections {
			for op := range section.Root.Walk() {
				if op.SymbolName() == function.SymbolName() && len(op.Node.Regions) > 0 {
					found = append(found, op)
				}
			}
		}
		return found
	}
	before, after := namesakes(test), namesakes(output)
	n := slices.IndexFunc(before, func(op *ir.Op) bool { return op.Span() == function.Span() })
	if n < 0 || len(before) != len(after) {
		return nil
	}
	return after[n]
}

// linesAbout returns the whole lines of a function's directives: from its label to the next, or else those in it.
func (c *Checks) linesAbout(function *ir.Op, prefix string) (lines []source.Span) {
	scope, section := function.Span(), function.Section().Span()
	hasLabel := false
	for _, d := range c.Directives {
		if d.Prefix != prefix || d.Kind != Label || !section.Contains(d.Span) {
			continue
		}
		if len(c.Mentions(d, function.SymbolName())) > 0 && !hasLabel {
			scope = source.Span{Start: d.Span.Start, End: section.End}
			hasLabel = true
		} else if hasLabel {
			scope.End = d.Span.Start
			break
		}
	}
	for _, d := range c.Directives {
		line := c.text.LineAround(d.Span.Start)
		isAlone := strings.HasPrefix(strings.TrimSpace(c.text.Slice(line)), "//")
		if d.Prefix != prefix || !scope.Contains(d.Span) {
			continue
		}
		if isAlone {
			line.End = c.text.Line(c.text.LineOf(line.Start) + 1).Start
		} else {
			before := c.text.Slice(source.Span{Start: line.Start, End: d.Span.Start})
			line.Start += len(strings.TrimRight(before[:strings.LastIndex(before, "//")], " \t"))
		}
		lines = append(lines, line)
	}
	return lines
}

// Mentions returns where a directive's pattern has a symbol's name, without its '@'. A label may be the bare name.
func (c *Checks) Mentions(d Directive, name string) (spans []source.Span) {
	pattern := c.text.Slice(d.Pattern)
	for _, at := range symbolInPattern.FindAllStringSubmatchIndex(pattern, -1) {
		if pattern[at[2]:at[3]] == name {
			spans = append(spans, source.Span{Start: at[2], End: at[3]}.Shift(d.Pattern.Start))
		}
	}
	if d.Kind == Label && strings.TrimRight(strings.TrimSpace(pattern), "(") == name {
		start := d.Pattern.Start + strings.Index(pattern, name)
		spans = append(spans, source.Span{Start: start, End: start + len(name)})
	}
	return spans
}

var symbolInPattern = lazyregexp.New(`@([\w$.]+)`)
