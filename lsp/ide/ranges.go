package ide

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Folds returns what can be folded, each up to the last line that would be hidden.
func Folds(s *analysis.Snapshot) (folds []source.Span) {
	add := func(span source.Span) {
		last := s.Text.LineAround(span.End).Start - 1
		if last > span.Start && s.Text.LineAround(last).Start > span.Start {
			folds = append(folds, source.Span{Start: span.Start, End: s.Text.LineAround(last).End})
		}
	}
	var search func(region *parser.Region, base int)
	search = func(region *parser.Region, base int) {
		for i, node := range region.All() {
			span := region.Span(i).Shift(base)
			if node.Form == parser.Metadata || node.Form == parser.Alias {
				add(span)
			}
			for _, nested := range node.Regions {
				start := span.Start + int(nested.Start)
				add(source.Span{Start: start, End: start + nested.Width})
				search(nested.Region, start)
			}
		}
	}
	for _, section := range s.Sections {
		if section.Banner.Len() > 0 {
			add(section.Banner.Union(section.Span()))
		}
		search(section.Body().Node, section.Span().Start)
	}
	folds = append(folds, commentRuns(s)...)
	slices.SortStableFunc(folds, func(a, b source.Span) int { return a.Start - b.Start })
	return folds
}

// commentRuns returns each run of three or more lines that are all comment.
func commentRuns(s *analysis.Snapshot) (runs []source.Span) {
	for _, section := range s.Sections {
		var run source.Span
		lines, start := 0, section.Span().Start
		for line := range strings.SplitSeq(s.Text.Slice(section.Span())+"\n", "\n") {
			if strings.HasPrefix(strings.TrimLeft(line, " \t"+byteOrderMark), "//") {
				lines++
				if lines == 1 {
					run.Start = start
				}
				run.End = start + len(strings.TrimSuffix(line, "\r"))
			} else {
				if lines >= 3 {
					runs = append(runs, run)
				}
				lines = 0
			}
			start += len(line) + 1
		}
	}
	return runs
}

// Selections returns ever larger spans around an offset:
// the token, its brackets, its type or attribute, its op, its region, and so on.
func Selections(s *analysis.Snapshot, offset int) []source.Span {
	spans := []source.Span{{Start: offset, End: offset}}
	widen := func(span source.Span) {
		if last := &spans[len(spans)-1]; last.Len() == 0 && span.Contains(*last) {
			*last = span
		} else if span != *last && span.Contains(*last) {
			spans = append(spans, span)
		}
	}
	widen(tokenAt(s, offset).Span())
	for _, span := range brackets(s.Text, s.Text.LineAround(offset)) {
		widen(span)
	}
	op := s.OpAt(offset)
	terms := op.Pieces(
		parser.Type, parser.BindingType, parser.Attribute, parser.Dictionary, parser.Properties, parser.Location,
	)
	for _, span := range terms {
		widen(span)
	}
	for region := innerRegionAt(op, offset); op.Block != nil; region, op = op.Block.Region, op.Parent() {
		if region != nil {
			widen(region.Span())
		}
		widen(op.Span())
	}
	widen(op.Span())
	return spans
}

// brackets returns the groups that open and close on a line, inner ones first. A name is part of its <...>.
func brackets(text *source.Text, line source.Span) (groups []source.Span) {
	var open []int
	var last lex.Token
	for token := range tokens(text, line) {
		switch token.Text {
		case "<", "(", "[", "{":
			if token.Text == "<" && last.Kind != lex.Punct && last.End() == token.Start {
				token.Start = last.Start
			}
			open = append(open, token.Start)
		case ">", ")", "]", "}":
			if len(open) > 0 {
				groups = append(groups, source.Span{Start: open[len(open)-1], End: token.End()})
				open = open[:len(open)-1]
			}
		}
		last = token
	}
	return groups
}
