package lsp

import (
	"slices"
	"strings"

	"memref-lsp/parser/source"
)

// loneCRs lists the line feeds of our text that are carriage returns in the editor's, by offset.
// An edit can join one to a real line feed, and two line ends then become one.
type loneCRs []int

// loneCRsIn finds those of a text that starts at the given offset.
func loneCRsIn(text string, start int) (found loneCRs) {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '\r')
		if next < 0 {
			return found
		}
		at += next
		if !strings.HasPrefix(text[at:], "\r\n") {
			found = append(found, start+at)
		}
	}
}

// translate turns an edit of the editor's text into one of ours, and returns the list for the edited text.
func (l loneCRs) translate(text *source.Text, edit source.Edit) (source.Edit, loneCRs) {
	before, followsCR := slices.BinarySearch(l, edit.Span.Start-1)
	if followsCR {
		edit.Span.Start--
		edit.Text = "\r" + edit.Text
	}
	after, precedesCR := slices.BinarySearch(l, edit.Span.End)
	next := text.Slice(source.Span{Start: edit.Span.End, End: min(edit.Span.End+1, text.Len())})
	if strings.HasSuffix(edit.Text, "\r") && next == "\n" && !precedesCR {
		edit.Span.End++
		edit.Text += "\n"
	}
	edited := slices.Concat(l[:before], loneCRsIn(edit.Text, edit.Span.Start))
	for _, offset := range l[after:] {
		edited = append(edited, offset+edit.Growth())
	}
	edit.Text = source.WithoutLoneCR(edit.Text)
	return edit, edited
}
