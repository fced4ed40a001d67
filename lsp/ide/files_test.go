package ide_test

import (
	"flag"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/lsp/ide/format"
	"memref-lsp/parser/source"
)

var (
	folder  = flag.String("folder", "../../testdata", "where the tests over whole files find theirs")
	samples = flag.Int("samples", 30, "offsets per file at which to try every feature")
)

func forEachFile(t *testing.T, test func(t *testing.T, text string)) {
	err := filepath.WalkDir(*folder, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".mlir") {
			t.Run(strings.TrimPrefix(path, *folder+"/"), func(t *testing.T) {
				t.Parallel()
				test(t, read(t, path))
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoFeaturePanics(t *testing.T) {
	forEachFile(t, func(t *testing.T, text string) {
		random, whole := rand.New(rand.NewPCG(1, uint64(len(text)))), analysis.New(text)
		for i := range *samples {
			offset := random.IntN(len(text) + 1)
			restOfLine := source.Span{Start: offset, End: max(offset, whole.Text.LineAround(offset).End)}
			useFeatures(t, whole, offset, i == 0)
			useFeatures(t, whole.Edit(source.Edit{Span: restOfLine}), offset, false)
			useFeatures(t, analysis.New(text[:offset]), offset, i%4 == 0)
		}
	})
}

func useFeatures(t *testing.T, s *analysis.Snapshot, offset int, wholeFile bool) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf(
				"%v at %d of %d, after %q\n%s",
				fault,
				offset,
				s.Text.Len(),
				s.Text.String()[max(0, offset-80):offset],
				debug.Stack(),
			)
		}
	}()
	_, about := ide.Hover(t.Context(), s, offset, lower.Request{})
	definition, _ := ide.Definition(s, offset)
	spans := append(ide.Selections(s, offset), about, definition)
	for _, c := range ide.Complete(s, offset) {
		spans = append(spans, c.Replaces)
	}
	ide.SignatureAt(s, offset)
	edits, _ := ide.Rename(s, offset, "fresh")
	s.Text.Apply(edits)
	lines := s.Text.LineAround(offset)
	if wholeFile {
		lines, spans = source.Span{End: s.Text.Len()}, append(spans, ide.Folds(s)...)
		query{T: t}.outline(ide.Outline(s), "")
		for function := range ide.Functions(s) {
			spans = append(spans, ide.Head(function))
		}
		s.Text.Apply(format.Edits(s, "\t"))
	}
	ide.Inlays(s, lines, ide.InlayChoice{Bytes: true, Owners: true})
	for _, colour := range ide.Colours(s, lines) {
		spans = append(spans, colour.Span)
	}
	isOutside := func(span source.Span) bool { return span.Start < 0 || span.Len() < 0 || span.End > s.Text.Len() }
	if i := slices.IndexFunc(spans, isOutside); i >= 0 {
		t.Errorf("at %d: %v is outside the text", offset, spans[i])
	}
}
