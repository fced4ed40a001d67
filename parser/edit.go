package parser

import (
	"slices"
	"sort"

	"memref-lsp/parser/source"
)

// Edit returns the file after e, which has made text. The result equals a fresh parse
// of that, and shares with f the nodes whose reading e cannot have changed.
func (f *File) Edit(e source.Edit, text *source.Text) *File {
	inserted := source.Span{Start: e.Span.Start, End: e.Span.End + e.Growth()}
	if touchesBanner(f.Text, e.Span) || touchesBanner(text, inserted) {
		return f.divideAgain(e, text)
	}
	next := &File{Text: text, Sections: slices.Clone(f.Sections), table: f.table}
	n := f.sectionAt(e.Span.Start)
	for i := n + 1; i < len(next.Sections); i++ {
		next.Sections[i].Banner = next.Sections[i].Banner.Shift(e.Growth())
	}
	old := f.Sections[n]
	span := old.Span()
	span.End += e.Growth()
	next.Sections[n].Body = next.readEdited(old, span, &previous{body: old.Body, start: span.Start, edit: e})
	return next
}

func (f *File) sectionAt(offset int) int {
	return sort.Search(len(f.Sections)-1, func(i int) bool { return f.Sections[i+1].Banner.Start > offset })
}

func touchesBanner(text *source.Text, span source.Span) bool {
	return hasBanner(text.Slice(text.LineAround(span.Start).Union(text.LineAround(span.End))))
}

// divideAgain is for an edit that may add or remove sections. It keeps the bodies that are as they were.
func (f *File) divideAgain(e source.Edit, text *source.Text) *File {
	next := newFile(text, f.table)
	for i := range next.Sections {
		section, span := &next.Sections[i], next.spanOf(i)
		section.Body = f.untouchedBody(*section, span, e)
		if section.Body == nil {
			section.Body = next.readBody(*section, span, nil)
		}
	}
	return next
}

// untouchedBody returns the body that an edit has left as it was and put at a span, or nil.
func (f *File) untouchedBody(section Section, span source.Span, e source.Edit) *Region {
	switch {
	case span.Start >= e.Span.Start+len(e.Text):
		span = span.Shift(-e.Growth())
	case span.End > e.Span.Start:
		return nil
	}
	old := f.Sections[f.sectionAt(span.Start)]
	if old.Span() != span || old.NotIR != section.NotIR {
		return nil
	}
	return old.Body
}
