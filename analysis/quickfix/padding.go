package quickfix

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/internal/lazyregexp"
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

var memRefShape = lazyregexp.New(`^memref<(?:\d+x)+`)

// shapeOf returns the "32x33x" of a type whose shape is static.
func shapeOf(t *ir.MemRef) string {
	return strings.TrimPrefix(memRefShape.FindString(t.String()), "memref<")
}

// keepSpelling narrows the edits that write a reshaped type to the shape, so that the user's aliases stay.
func keepSpelling(snapshot *analysis.Snapshot, edits []source.Edit, reshaped *ir.MemRef) []source.Edit {
	isOfAlias := func(e source.Edit) bool {
		return e.Text == reshaped.String() && strings.HasPrefix(snapshot.Text.Slice(e.Span), "!")
	}
	if i := slices.IndexFunc(edits, isOfAlias); i >= 0 {
		if redefined, ok := redefineAlias(snapshot, edits[i], edits); ok {
			edits = redefined
		}
	}
	for i, edit := range edits {
		old := snapshot.Text.Slice(edit.Span)
		if shape := memRefShape.FindString(old); shape != "" && edit.Text == reshaped.String() {
			edits[i].Text = "memref<" + shapeOf(reshaped) + old[len(shape):]
		}
	}
	return edits
}
