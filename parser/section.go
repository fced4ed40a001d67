package parser

import "memref-lsp/parser/source"

// Parse reads a whole document.
func Parse(text *source.Text, table Table) *File {
	file := newFile(text, table)
	for i, section := range file.Sections {
		file.Sections[i].Body = file.readBody(section, file.spanOf(i), nil)
	}
	return file
}

// Scheduler calls work with each number from 0 to count-1, perhaps on several cores, and waits for all.
type Scheduler func(count int, work func(i int))

// ParseInParts gives the same tree as [Parse], and shares the work.
//
// A long section is cut anywhere between lines, and each part is read without knowing what is around it.
// A last reader then goes through the section, and takes their nodes as it takes those of an earlier version.
func ParseInParts(text *source.Text, table Table, each Scheduler) *File {
	file := newFile(text, table)
	each(len(file.Sections), func(i int) {
		section, span := &file.Sections[i], file.spanOf(i)
		var parts *previous
		if !section.NotIR && span.Len() > partWidth() {
			parts = file.readParts(span, each)
		}
		section.Body = file.readBody(*section, span, parts)
	})
	return file
}

func partWidth() int { return 8 * ChunkWidth }

// readParts returns the first part of a section, which leads to the others.
func (f *File) readParts(section source.Span, each Scheduler) *previous {
	var parts []previous
	for start := section.Start; start < section.End; {
		end := min(start+partWidth(), section.End)
		end = min(max(end, f.Text.LineAround(end).End), section.End)
		// A part sees a little of the next, or its last node, which may be megabytes long, could not be taken.
		limit := min(end+ChunkWidth/16, section.End)
		parts = append(parts, previous{start: start, edit: source.Edit{Span: source.Span{Start: limit, End: limit}}})
		start = end
	}
	each(len(parts), func(i int) {
		part := &parts[i]
		span := source.Span{Start: part.start, End: part.edit.Span.Start}
		reading := bodyReading{file: f, span: span, windowSize: span.Len()}
		part.body, _ = reading.read(braces{})
		if i+1 < len(parts) {
			part.next = &parts[i+1]
		}
	})
	return &parts[0]
}

// newFile cuts a text into sections, whose bodies are yet to be read.
func newFile(text *source.Text, table Table) *File {
	return &File{Text: text, Sections: banners(text.String()), table: table}
}

// spanOf returns the place of the i-th section's body.
func (f *File) spanOf(i int) source.Span {
	span := source.Span{Start: f.Sections[i].Banner.End, End: f.Text.Len()}
	if i+1 < len(f.Sections) {
		span.End = f.Sections[i+1].Banner.Start
	}
	return span
}

// readBody reads the body of a section for the first time, with the help of its parts if there are any.
func (f *File) readBody(section Section, span source.Span, parts *previous) *Region {
	reading := bodyReading{file: f, span: span, previous: parts, windowSize: span.Len()}
	return reading.body(section)
}

// readEdited reads the body of a section after an edit.
func (f *File) readEdited(section Section, span source.Span, old *previous) *Region {
	const usualWindow = 4 << 10
	windowSize := min(usualWindow, ChunkWidth) + 2*len(old.edit.Text)
	reading := bodyReading{file: f, span: span, previous: old, windowSize: windowSize, detaches: true}
	return reading.body(section)
}

type bodyReading struct {
	file       *File
	span       source.Span
	previous   *previous
	windowSize int
	detaches   bool
}

// body reads once, and a second time if that shows braces that do not match.
func (b *bodyReading) body(section Section) *Region {
	if section.NotIR {
		return &Region{Width: b.span.Len()}
	}
	body, unmatched := b.read(braces{})
	if unmatched == (braces{}) {
		return body
	}
	if !b.detaches {
		b.previous = &previous{body: body, start: b.span.Start} // with an edit that changes nothing
	}
	body, _ = b.read(unmatched)
	return body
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
