package analysis_test

import (
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/analysis/quickfix"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

// FuzzEdits types, cuts and undoes, and compares each version with a fresh analysis.
func FuzzEdits(f *testing.F) {
	for i, text := range oracle.Sections(f, cases) {
		if i%4 == 0 {
			f.Add(text, uint16(i*37), keystrokes[i/4%len(keystrokes)], uint16(i*101), uint8(i%7))
		}
	}
	f.Fuzz(func(t *testing.T, text string, typeAt uint16, typed string, cutAt uint16, cut uint8) {
		snapshot, at := analysis.New(text), int(typeAt)%(len(text)+1)
		snapshot = editAndCompare(t, snapshot, source.Edit{Span: source.Span{Start: at, End: at}, Text: typed})
		from := int(cutAt) % (snapshot.Text.Len() + 1)
		gone := source.Span{Start: from, End: min(from+int(cut), snapshot.Text.Len())}
		undo := source.Edit{Span: source.Span{Start: from, End: from}, Text: snapshot.Text.Slice(gone)}
		for _, edit := range []source.Edit{{Span: gone}, undo, {Span: source.Span{Start: at, End: at + len(typed)}}} {
			snapshot = editAndCompare(t, snapshot, edit)
		}
	})
}

// FuzzAnalyses holds that every diagnostic, and every fix of it, lies in the text.
func FuzzAnalyses(f *testing.F) {
	for _, text := range oracle.Sections(f, cases) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		snapshot := analysis.New(text)
		found, err := report.Full(t.Context(), snapshot, report.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i, d := range found {
			spans := []source.Span{d.Span, d.Culprit()}
			for _, related := range d.Related {
				spans = append(spans, related.Span)
			}
			for _, span := range spans {
				if span.Start < 0 || span.Len() < 0 || span.End > len(text) {
					t.Fatalf("%q points to %v, in %d bytes", d.Message, span, len(text))
				}
			}
			if i < 3 {
				for _, fix := range quickfix.Fixes(snapshot, d) {
					snapshot.Text.Apply(fix.Edits) // panics if they overlap or leave the text
				}
			}
		}
	})
}
