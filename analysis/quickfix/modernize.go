package quickfix

import (
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// modernize fixes the older spellings whose present form needs more than the op's own text.
func modernize(snapshot *analysis.Snapshot, d *source.Diagnostic) []source.Fix {
	switch op := snapshot.OpAt(d.Span.Start); {
	case op.Node.Form == parser.Generic:
	case op.IsView(ir.ExpandedView) || op.Computes(ir.ExpandShape):
		return computeOutputShape(snapshot.Text, op)
	case dialect.IsTensorStore(op):
		return materialize(snapshot.Text, op)
	}
	return nil
}

// computeOutputShape divides each dynamic size of the source by the static sizes that it is split into.
func computeOutputShape(text *source.Text, op *ir.Op) []source.Fix {
	var lines, sizes []string
	names, shape := newNamer(text), ir.PointShape(op.Result().Type)
	define := func(name, format string, args ...any) string {
		name = names.fresh(name)
		lines = append(lines, name+" = "+fmt.Sprintf(format, args...))
		return name
	}
	for axis, group := range layout.Groups(op) {
		parts, divisor := shape[len(sizes):][:len(group)], int64(1)
		for _, part := range parts {
			if n, static := part.Static(); static {
				divisor *= n
			}
		}
		if ir.CountDynamic(parts) > 1 || divisor <= 0 {
			return nil
		}
		for _, part := range parts {
			size := part.String()
			if part.IsDynamic() {
				which := define("%axis"+strconv.Itoa(axis), "arith.constant %d : index", axis)
				size = define("%size"+strconv.Itoa(axis), "%s.dim %s, %s : %s",
					op.Dialect(), op.Uses[0].Ref(), which, text.Slice(op.TypeSpan("src")))
				if divisor > 1 {
					size = define("%part"+strconv.Itoa(axis),
						"affine.apply affine_map<()[s0] -> (s0 floordiv %d)>()[%s]", divisor, size)
				}
			}
			sizes = append(sizes, size)
		}
	}
	start, end, next := op.Span().Start, op.AttrSpan("reassociation").End, lineBreakBefore(text, op)
	return []source.Fix{{Title: "Compute the sizes and add output_shape", Edits: []source.Edit{
		insertion(start, strings.Join(lines, next)+next),
		insertion(end, " output_shape ["+strings.Join(sizes, ", ")+"]"),
	}}}
}

// lineBreakBefore returns a line break and the indentation of op's line, as the file writes them.
func lineBreakBefore(text *source.Text, op *ir.Op) string {
	span := text.LineAround(op.Span().Start)
	line, lineBreak := text.Slice(span), "\n"
	if text.Slice(source.Span{Start: max(span.Start-2, 0), End: span.Start}) == "\r\n" {
		lineBreak = "\r\n"
	}
	return lineBreak + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func materialize(text *source.Text, op *ir.Op) []source.Fix {
	at := source.Span{Start: op.NameSpan().Start, End: op.Span().End}
	written, _, _ := strings.Cut(text.Slice(at), " loc(")
	at.End = at.Start + len(written)
	if len(op.Uses) != 2 || strings.ContainsAny(written, "{/") {
		return nil // attributes and comments would be lost
	}
	tensor, memref := op.Uses[0].Value(), op.Uses[1].Value()
	if tensor == nil || memref == nil || tensor.Type == nil || memref.Type == nil {
		return nil
	}
	const name = "bufferization.materialize_in_destination"
	present := fmt.Sprintf("%s %s in writable %s : (%s, %s) -> ()",
		name, op.Uses[0].Ref(), op.Uses[1].Ref(), tensor.Type, memref.Type)
	return []source.Fix{{Title: "Write " + name, Edits: []source.Edit{{Span: at, Text: present}}}}
}
