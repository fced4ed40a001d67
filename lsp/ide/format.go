package ide

import (
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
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
	start := 0
	for line := range strings.Lines(s.Text.String()) {
		body := strings.TrimRight(line, "\r\n")
		trimmed := strings.TrimRight(body, " \t")
		if old := indentation(trimmed); trimmed != "" {
			if f.wanted[start] = f.indent(start+len(old), old, trimmed[len(old)]); f.wanted[start] != old {
				edits = append(edits, source.Edit{Span: source.Span{Start: start, End: start + len(old)}, Text: f.wanted[start]})
			}
		}
		if trimmed != body {
			edits = append(edits, source.Edit{Span: source.Span{Start: start + len(trimmed), End: start + len(body)}})
		}
		start += len(line)
	}
	return edits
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
	case node < len(region.Node.Nodes) && region.NodeSpan(node).Start < offset:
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
	further, _ := strings.CutPrefix(old, indentation(f.s.Text.Slice(line)))
	return f.wanted[line.Start] + further
}
