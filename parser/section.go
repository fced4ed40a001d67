package parser

import "memref-lsp/parser/source"

// Parse reads a whole document.
func Parse(text *source.Text, table Table) *File {
	return divide(text, table, func(Section, source.Span) *Region { return nil })
}

// divide cuts a text into sections, and reads those whose bodies are not known.
func divide(text *source.Text, table Table, known func(section Section, body source.Span) *Region) *File {
	file := &File{Text: text, Sections: banners(text.String()), table: table}
	for i := range file.Sections {
		section := &file.Sections[i]
		span := source.Span{Start: section.Banner.End, End: text.Len()}
		if i+1 < len(file.Sections) {
			span.End = file.Sections[i+1].Banner.Start
		}
		section.Body = known(*section, span)
		if section.Body == nil {
			section.Body = file.readBody(*section, span, nil)
		}
	}
	return file
}

// readBody reads the body of a section, with the help of its version before an edit if there is one.
func (f *File) readBody(section Section, span source.Span, old *previous) *Region {
	if section.NotIR {
		return &Region{Width: span.Len()}
	}
	const usualWindow = 4 << 10
	reading := bodyReading{file: f, span: span, previous: old, windowSize: span.Len(), detaches: old != nil}
	if old != nil {
		reading.windowSize = min(usualWindow, ChunkWidth) + 2*len(old.edit.Text)
	}
	body, unmatched := reading.read(braces{})
	if unmatched == (braces{}) {
		return body
	}
	if old == nil {
		reading.previous = &previous{body: body, start: span.Start} // with an edit that changes nothing
	}
	body, _ = reading.read(unmatched)
	return body
}

type bodyReading struct {
	file       *File
	span       source.Span
	previous   *previous
	windowSize int
	detaches   bool
}

// read returns the body with the given braces placed by indentation, and the braces that it found unmatched.
func (b *bodyReading) read(toPlace braces) (*Region, braces) {
	for {
		first := source.Span{Start: b.span.Start, End: min(b.span.Start+b.windowSize, b.span.End)}
		r := newReader(b.file.Text.Slice(first), b.file.table)
		r.window = window{text: b.file.Text, section: b.span, base: b.span.Start, size: b.windowSize}
		r.previous, r.detaches, r.toPlace = b.previous, b.detaches, toPlace
		body := r.sectionBody()
		if !r.short {
			return body, r.unmatched
		}
		b.windowSize *= 16
	}
}
