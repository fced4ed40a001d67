package ide

import (
	"sort"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Format returns the edits that indent each line by its nesting and trim its
// end, with unit as one level. They change nothing but blanks.
func Format(s *analysis.Snapshot, unit string) (edits []source.Edit) {
	f := formatter{s: s, unit: unit, wanted: map[int]string{}, guessed: map[*analysis.Section]bool{}}
	for _, section := range s.Sections {
		for _, d := range s.DiagnosticsIn(section) {
			// Where braces do not match, the indentation is all that says what was meant.
			if text := s.Text.Slice(d.Span); text == "{" || text == "}" {
				f.guessed[section] = true
			}
		}
	}
	text := s.Text.String()
	bodies := dialectBodies(text)
	for start := 0; start < len(text); {
		line, _, _ := strings.Cut(text[start:], "\n")
		end := start + len(strings.TrimSuffix(line, "\r"))
		edits = f.line(edits, source.Span{Start: start, End: end}, bodies)
		start += len(line) + 1
	}
	return edits
}

// line adds the edits of one line, but for those within the given spans.
func (f *formatter) line(edits []source.Edit, line source.Span, verbatim []source.Span) []source.Edit {
	within := func(offset int) bool {
		i := sort.Search(len(verbatim), func(i int) bool { return verbatim[i].End > offset })
		return i < len(verbatim) && verbatim[i].Start < offset
	}
	body := strings.TrimPrefix(f.s.Text.Slice(line), byteOrderMark)
	start, trimmed := line.End-len(body), strings.TrimRight(body, " \t")
	old := indentation(trimmed)
	if f.wanted[line.Start] = old; trimmed != "" && !within(start) {
		if f.wanted[line.Start] = f.indent(start+len(old), old, trimmed[len(old)]); f.wanted[line.Start] != old {
			edits = append(edits, source.Edit{Span: source.Span{Start: start, End: start + len(old)}, Text: f.wanted[line.Start]})
		}
	}
	if trimmed != body && !within(line.End) {
		edits = append(edits, source.Edit{Span: source.Span{Start: start + len(trimmed), End: line.End}})
	}
	return edits
}

// dialectBodies returns each <...> of a dialect's type or attribute. Where the dialect is not loaded, MLIR keeps its very text.
func dialectBodies(text string) (bodies []source.Span) {
	l := lex.Lexer{Src: text}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if (token.Kind == lex.Hash || token.Kind == lex.Bang) && strings.HasPrefix(text[l.Pos:], "<") {
			closed := l.SkipGroup(lex.DialectBody) == lex.Closed
			if l.Pos = max(l.Pos, token.End()+1); closed {
				bodies = append(bodies, source.Span{Start: token.End(), End: l.Pos})
			}
		}
	}
	return bodies
}

type formatter struct {
	s       *analysis.Snapshot
	unit    string
	wanted  map[int]string // the indentation of the lines so far, by their start
	guessed map[*analysis.Section]bool
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// indent returns the indentation of the line whose text starts at offset with the given byte.
func (f *formatter) indent(offset int, old string, first byte) string {
	if f.guessed[f.s.SectionAt(offset)] {
		return old
	}
	op := f.s.OpAt(offset)
	if op.Block != nil && op.Span().Start == offset {
		return f.inside(op.Parent())
	}
	region := innerRegionAt(op, offset)
	if region == nil {
		return f.continued(op.Span().Start, old)
	}
	switch node := region.Node.Search(offset - region.Span().Start); {
	case node < region.Node.Len() && region.NodeSpan(node).Start < offset:
		return f.continued(region.NodeSpan(node).Start, old) // of an alias, a label or the metadata
	case op.Block != nil && (first == '^' || first == '}'):
		return f.wanted[f.s.Text.LineAround(op.Span().Start).Start]
	}
	return f.inside(op)
}

// inside returns the indentation of the ops in op's regions.
func (f *formatter) inside(op *ir.Op) string {
	if op.Block == nil {
		return ""
	}
	return f.wanted[f.s.Text.LineAround(op.Span().Start).Start] + f.unit
}

// continued moves a later line of the node at start along with its first, to keep what the author lined up.
func (f *formatter) continued(start int, old string) string {
	line := f.s.Text.LineAround(start)
	line.End = start
	further, deeper := strings.CutPrefix(old, indentation(strings.TrimPrefix(f.s.Text.Slice(line), byteOrderMark)))
	if !deeper {
		further = ""
	}
	return f.wanted[line.Start] + further
}
