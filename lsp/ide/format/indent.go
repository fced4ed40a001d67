package format

import (
	"sort"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

const byteOrderMark = "\uFEFF"

type indenter struct {
	s        *analysis.Snapshot
	unit     string
	verbatim []source.Span
	wanted   map[int]string // the indentation of the lines so far, by their start
	guessed  map[*analysis.Section]bool
	edits    []source.Edit
}

func indentEdits(s *analysis.Snapshot, text, unit string) []source.Edit {
	f := indenter{s: s, unit: unit, wanted: map[int]string{}, guessed: map[*analysis.Section]bool{}}
	for _, section := range s.Sections {
		if !section.NotIR {
			f.verbatim = appendDialectBodies(f.verbatim, text, section.Span())
		}
		for _, d := range s.DiagnosticsIn(section) {
			// Where braces do not match, the indentation is all that says what was meant.
			if culprit := s.Text.Slice(d.Span); culprit == "{" || culprit == "}" {
				f.guessed[section] = true
			}
		}
	}
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		f.line(source.Span{Start: start, End: start + len(strings.TrimSuffix(line, "\r"))})
		start += len(line) + 1
	}
	return f.edits
}

// appendDialectBodies adds each <...> of a dialect's type or attribute.
// Where the dialect is not loaded, MLIR keeps its very text.
func appendDialectBodies(bodies []source.Span, text string, within source.Span) []source.Span {
	l := lex.Lexer{Src: text[:within.End], Pos: within.Start}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		isNamed := token.Kind == lex.Hash || token.Kind == lex.Bang
		if !isNamed || !strings.HasPrefix(l.Src[l.Pos:], "<") {
			continue
		}
		isClosed := l.SkipGroup(lex.DialectBody) == lex.Closed
		l.Pos = max(l.Pos, token.End()+1)
		if isClosed {
			bodies = append(bodies, source.Span{Start: token.End(), End: l.Pos})
		}
	}
	return bodies
}

func (f *indenter) isVerbatim(offset int) bool {
	i := sort.Search(len(f.verbatim), func(i int) bool { return f.verbatim[i].End > offset })
	return i < len(f.verbatim) && f.verbatim[i].Start < offset
}

// directive matches a comment for lit or FileCheck, with any prefix. Its blanks may be part of the test.
var directive = lazyregexp.New(`//+\s*(?:[A-Z][\w-]*|[\w-]*CHECK[\w-]*)(?:\{LITERAL\})?:`)

func (f *indenter) line(line source.Span) {
	body := strings.TrimPrefix(f.s.Text.Slice(line), byteOrderMark)
	start := line.End - len(body)
	trimmed := strings.TrimRight(body, " \t")
	old := indentation(trimmed)
	f.wanted[line.Start] = old
	if f.s.SectionAt(start).NotIR {
		return
	}
	directiveAt := directive.FindStringIndex(trimmed)
	isDirective := directiveAt != nil && directiveAt[0] == len(old)
	if trimmed != "" && !isDirective && !f.isVerbatim(start) {
		wanted := f.indent(start+len(old), old, trimmed[len(old)])
		f.wanted[line.Start] = wanted
		if wanted != old {
			f.edits = append(f.edits, source.Edit{Span: source.Span{Start: start, End: start + len(old)}, Text: wanted})
		}
	}
	if trimmed != body && directiveAt == nil && !f.isVerbatim(line.End) {
		f.edits = append(f.edits, source.Edit{Span: source.Span{Start: start + len(trimmed), End: line.End}})
	}
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// indent returns the indentation of the line whose text starts at offset with the given byte.
func (f *indenter) indent(offset int, old string, first byte) string {
	if f.guessed[f.s.SectionAt(offset)] {
		return old
	}
	op := f.s.OpAt(offset)
	if op.Block != nil && op.Span().Start == offset {
		return f.inside(op.Parent())
	}
	region := regionAround(op, offset)
	if region == nil {
		return f.continued(op.Span().Start, old)
	}
	node := region.Node.Search(offset - region.Span().Start)
	switch {
	case node < region.Node.Len() && region.NodeSpan(node).Start < offset:
		return f.continued(region.NodeSpan(node).Start, old) // of an alias, a label or the metadata
	case op.Block != nil && (first == '^' || first == '}'):
		return f.wanted[f.s.Text.LineAround(op.Span().Start).Start]
	}
	return f.inside(op)
}

// regionAround returns the region of op between whose braces offset lies, or nil.
func regionAround(op *ir.Op, offset int) *ir.Region {
	for _, region := range op.Regions {
		span := region.Span()
		if op.Block == nil || span.Start < offset && (offset < span.End || region.Node.Unclosed) {
			return region
		}
	}
	return nil
}

// inside returns the indentation of the ops in op's regions.
func (f *indenter) inside(op *ir.Op) string {
	if op.Block == nil {
		return ""
	}
	return f.wanted[f.s.Text.LineAround(op.Span().Start).Start] + f.unit
}

// continued moves a later line of the node at start along with its first, to keep what the author lined up.
func (f *indenter) continued(start int, old string) string {
	line := f.s.Text.LineAround(start)
	line.End = start
	first := indentation(strings.TrimPrefix(f.s.Text.Slice(line), byteOrderMark))
	further, isDeeper := strings.CutPrefix(old, first)
	if !isDeeper {
		further = ""
	}
	return f.wanted[line.Start] + further
}
