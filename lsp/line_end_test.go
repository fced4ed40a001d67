package lsp

import (
	"math/rand/v2"
	"testing"

	"memref-lsp/parser/source"
)

func TestLineEndsFollowTheEditorsText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "a", "\r", "\n", "\r\n", "\r\r", "a\r", "\na"}
	theirs, ours := "", source.NewText("")
	var crs loneCRs
	offset := func() int { // no position lies between a CR and its LF
		at := random.IntN(len(theirs) + 1)
		if at > 0 && at < len(theirs) && theirs[at-1:at+1] == "\r\n" {
			at--
		}
		return at
	}
	for range 5000 {
		a, b := offset(), offset()
		if random.IntN(4) > 0 {
			b = a
		}
		edit := source.Edit{Span: source.Span{Start: min(a, b), End: max(a, b)}, Text: pieces[random.IntN(len(pieces))]}
		theirs = theirs[:edit.Span.Start] + edit.Text + theirs[edit.Span.End:]
		edit, crs = crs.translate(ours, edit)
		ours = ours.Edit(edit)
		if want := source.WithoutLoneCR(theirs); ours.String() != want {
			t.Fatalf("the editor has %q, and we have %q", theirs, ours.String())
		}
	}
}
