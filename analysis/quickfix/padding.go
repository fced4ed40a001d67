package quickfix

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// padRows offers longer rows for the buffer behind a bank conflict. The diagnostic's data is the chip.
func padRows(snapshot *analysis.Snapshot, d *source.Diagnostic) []source.Fix {
	ctx := context.Background() // the effort bounds the search
	isAccused := func(site *trace.Site) bool { return site.Op.NameSpan() == d.Span && site.Space == trace.Workgroup }
	for _, kernel := range lanes.KernelsIn(snapshot, d.Span) {
		for _, f := range kernel.Measure(ctx, lanes.Options{Chip: d.Data}, lanes.Casual, isAccused) {
			if cure := f.Cure(ctx); cure.Padding != nil {
				return pad(snapshot, cure.Buffer, cure.Padding)
			}
		}
	}
	return nil
}

func pad(snapshot *analysis.Snapshot, buffer *ir.Value, padding *lanes.Padding) []source.Fix {
	first, ok := write(snapshot, typeSpan(buffer), buffer.Type, padding.Type)
	if !ok {
		return nil
	}
	settled := settle(snapshot, first, keepSharedSignatures)
	if len(settled.errors) > 0 {
		return nil
	}
	title := fmt.Sprintf("Pad %s to %s, which leaves %s and %s",
		buffer.Ref(), strings.TrimSuffix(shapeOf(padding.Type), "x"), explain.Left(padding.Ways), explain.Cost(padding))
	return []source.Fix{{Title: title, Edits: keepSpelling(snapshot, settled.edits, padding.Type)}}
}

var memRefShape = regexp.MustCompile(`^memref<(?:\d+x)+`)

// shapeOf returns the "32x33x" of a type whose shape is static.
func shapeOf(t *ir.MemRef) string {
	return strings.TrimPrefix(memRefShape.FindString(t.String()), "memref<")
}

// keepSpelling narrows the edits that write a reshaped type to the shape, so that the user's aliases stay.
func keepSpelling(snapshot *analysis.Snapshot, edits []source.Edit, reshaped *ir.MemRef) []source.Edit {
	edits = throughAlias(snapshot, edits, reshaped)
	for i, edit := range edits {
		old := snapshot.Text.Slice(edit.Span)
		if shape := memRefShape.FindString(old); shape != "" && edit.Text == reshaped.String() {
			edits[i].Text = "memref<" + shapeOf(reshaped) + old[len(shape):]
		}
	}
	return edits
}

// throughAlias changes the definition of an alias in place of its uses, if the edits rewrite all of those.
func throughAlias(snapshot *analysis.Snapshot, edits []source.Edit, t ir.Type) []source.Edit {
	isOfAlias := func(e source.Edit) bool { return e.Text == t.String() && snapshot.Text.Slice(e.Span)[0] == '!' }
	i := slices.IndexFunc(edits, isOfAlias)
	if i < 0 {
		return edits
	}
	alias, section := snapshot.Text.Slice(edits[i].Span), snapshot.SectionAt(edits[i].Span.Start).Span()
	isRewritten := map[source.Span]bool{}
	for _, e := range edits {
		isRewritten[e.Span] = isOfAlias(e) && snapshot.Text.Slice(e.Span) == alias
	}
	var definition source.Span
	l := lex.Lexer{Src: snapshot.Text.Slice(section)}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Text != alias || isRewritten[token.Span().Shift(section.Start)] {
			continue
		}
		equals, keyword := l.Next(), l.Next()
		definesMemRef := equals.Text == "=" && keyword.Text == "memref"
		if definition.Len() > 0 || !definesMemRef || l.SkipGroup(lex.Builtin) != lex.Closed {
			return edits
		}
		definition = source.Span{Start: keyword.Span().Start, End: l.Pos}.Shift(section.Start)
	}
	if definition.Len() == 0 {
		return edits
	}
	others := slices.DeleteFunc(slices.Clone(edits), func(e source.Edit) bool { return isRewritten[e.Span] })
	return source.InOrder(append(others, source.Edit{Span: definition, Text: t.String()}))
}
