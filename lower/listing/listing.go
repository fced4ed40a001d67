// Package listing is what every target produces: lines that know their source op.
package listing

import (
	"bufio"
	"io"
	"iter"
	"slices"
	"strings"

	"memref-lsp/parser/source"
)

// Codes of what a lowering has to say.
const (
	CodeGap  source.Code = "gap"           // an error: the op is not in the output
	CodeNote source.Code = "lowering-note" // information about how it was lowered
)

// Listing is lowered code.
type Listing struct {
	Language string // "llvm", "mlir", "spirv" or "amdgpu"
	Engine   string
	Form     string // what the lines are, which may not be what was asked for
	Chip     string // of the AMDGPU target
	Lines    []Line
	Binary   []byte // set in place of Lines for a binary form
	Notes    []*source.Diagnostic

	streams []stream
}

// stream is lines that are made only as they are written.
type stream struct {
	before int // an index into Lines
	lines  iter.Seq[string]
}

// Line is one line of output.
type Line struct {
	Text string
	From source.Span // the name of the op that it comes from; empty for a line that comes from none
}

// Add appends a line.
func (l *Listing) Add(from source.Span, text string) {
	if len(l.Lines) == cap(l.Lines) {
		l.Lines = slices.Grow(l.Lines, len(l.Lines)) // append grows a long slice by only a quarter
	}
	l.Lines = append(l.Lines, Line{text, from})
}

// Stream appends lines that are too many to hold. They are in the listing's text, but not in Lines,
// so this is only for a listing that is written out whole. Another line must follow them.
func (l *Listing) Stream(lines iter.Seq[string]) {
	l.streams = append(l.streams, stream{before: len(l.Lines), lines: lines})
}

// Comment returns text as a comment in the listing's language.
func (l *Listing) Comment(text string) string {
	if l.Language == "mlir" {
		return "// " + text
	}
	return "; " + text
}

// Separate ends one module, if there is one, before the next.
func (l *Listing) Separate() {
	if len(l.Lines) > 0 {
		l.Add(source.Span{}, "")
		l.Add(source.Span{}, l.Comment("-----"))
	}
}

// Gapf records that the op at a span could not be lowered, and why.
func (l *Listing) Gapf(at source.Span, format string, args ...any) {
	l.say(source.Errorf(at, CodeGap, format, args...))
}

// Notef records something worth knowing about the lowering of the op at a span.
func (l *Listing) Notef(at source.Span, format string, args ...any) {
	note := source.Errorf(at, CodeNote, format, args...)
	note.Severity = source.Information
	l.say(note)
}

// say drops a repeat, as an op that is unrolled would cause.
func (l *Listing) say(d *source.Diagnostic) {
	for _, said := range slices.Backward(l.Notes) {
		if said.Span != d.Span {
			break
		}
		if said.Message == d.Message {
			return
		}
	}
	l.Notes = append(l.Notes, d)
}

// Gaps counts what is missing from the output.
func (l *Listing) Gaps() (count int) {
	for _, note := range l.Notes {
		if note.Severity == source.Error {
			count++
		}
	}
	return count
}

// HasGaps reports whether anything is missing from the output.
func (l *Listing) HasGaps() bool { return l.Gaps() > 0 }

// Narrow keeps only the lines and notes of the ops whose names overlap span.
func (l *Listing) Narrow(span source.Span) {
	l.Lines = slices.DeleteFunc(l.Lines, func(line Line) bool { return !line.From.Overlaps(span) })
	l.Notes = slices.DeleteFunc(l.Notes, func(d *source.Diagnostic) bool { return !d.Span.Overlaps(span) })
}

// texts yields the text of each line, the streamed ones too.
func (l *Listing) texts(yield func(string) bool) {
	streams := l.streams
	for i, line := range l.Lines {
		for ; len(streams) > 0 && streams[0].before == i; streams = streams[1:] {
			for text := range streams[0].lines {
				if !yield(text) {
					return
				}
			}
		}
		if !yield(line.Text) {
			return
		}
	}
}

// WriteTo writes the binary, or else what [Listing.Text] returns, without holding that in memory.
func (l *Listing) WriteTo(w io.Writer) (written int64, err error) {
	if l.Binary != nil {
		n, err := w.Write(l.Binary)
		return int64(n), err
	}
	buffered := bufio.NewWriterSize(w, 64<<10) // it keeps the first error
	for text := range l.texts {
		n, _ := buffered.WriteString(text)
		if err := buffered.WriteByte('\n'); err != nil {
			return written, err
		}
		written += int64(n) + 1
	}
	return written, buffered.Flush()
}

// Text returns the lines, each with its newline.
func (l *Listing) Text() string {
	size := len(l.Lines)
	for _, line := range l.Lines {
		size += len(line.Text)
	}
	var out strings.Builder
	out.Grow(size)
	for text := range l.texts {
		out.WriteString(text)
		out.WriteByte('\n')
	}
	return out.String()
}
