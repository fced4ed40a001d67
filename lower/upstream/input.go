package upstream

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// editor changes the text of a section for the tools. What must go is overwritten with blanks, so that nothing
// moves. Its places are those in the file.
type editor struct {
	text       string
	start      int
	edited     []byte
	insertions map[int]string
	out        *listing.Listing
}

// prepare edits a section, and reports whether the job asks for any of it.
func prepare(job flat.Job, deviceOnly bool) (e *editor, wanted bool) {
	whole := job.Section.Root.Span()
	text := job.Snapshot.Text.Slice(whole)
	e = &editor{text: text, start: whole.Start, edited: []byte(text), insertions: map[int]string{}, out: job.Out}
	const byteOrderMark = "\uFEFF"
	if strings.HasPrefix(text, byteOrderMark) {
		e.blank(source.Span{End: len(byteOrderMark)}.Shift(whole.Start))
	}
	// The source's own locations name other files, and would take the place of ours.
	for _, span := range locationsIn(text) {
		e.blank(span.Shift(whole.Start))
	}
	wanted = job.Section.Body().Node.Len() > 0
	if job.Func != "" || job.Focus.Len() > 0 {
		functions := dialect.FunctionsIn(job.Section.Root)
		needed := neededBy(job, functions)
		for _, f := range functions {
			if !needed[f] {
				e.blank(f.Span())
			}
		}
		wanted = len(needed) > 0 || job.Func == ""
	} else if deviceOnly {
		e.blankHostCode(job.Section.Root)
	}
	if wanted {
		e.unwrapIn(job.Section.Root)
	}
	return e, wanted
}

func (e *editor) blank(span source.Span) {
	for i := span.Start - e.start; i < span.End-e.start; i++ {
		if e.edited[i] != '\n' {
			e.edited[i] = ' '
		}
	}
}

func (e *editor) isBlanked(name source.Span) bool {
	return name.Len() > 0 && e.edited[name.Start-e.start] == ' '
}

// insert adds text without a line break.
func (e *editor) insert(at int, text string) { e.insertions[at-e.start] += text }

func (e *editor) result() string {
	var text strings.Builder
	done := 0
	for _, at := range slices.Sorted(maps.Keys(e.insertions)) {
		text.Write(e.edited[done:at])
		text.WriteString(e.insertions[at])
		done = at
	}
	text.Write(e.edited[done:])
	return text.String()
}

// placeOf returns where an offset into the result is in the file.
func (e *editor) placeOf(offset int) int {
	for _, at := range slices.Sorted(maps.Keys(e.insertions)) {
		if offset <= at {
			break
		}
		offset = max(at, offset-len(e.insertions[at]))
	}
	return e.start + offset
}

// locationsIn finds each loc(...) that follows an op or an argument, and so is no attribute's value.
func locationsIn(text string) (spans []source.Span) {
	lexer, before := lex.Lexer{Src: text}, ""
	for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
		isValue := before == "=" || before == "," || before == "[" || before == "<" || before == "("
		before = token.Text
		if token.Text != "loc" || isValue {
			continue
		}
		open := lexer.Next()
		if open.Text != "(" {
			lexer.Pos = token.End()
			continue
		}
		lexer.Pos = open.Start
		if lexer.SkipGroup(lex.DialectBody) == lex.Closed {
			spans = append(spans, source.Span{Start: token.Start, End: lexer.Pos})
		}
		lexer.Pos = max(lexer.Pos, open.End())
	}
	return spans
}

// neededBy returns the functions that a job asks for, and all whose names those mention.
func neededBy(job flat.Job, functions []*ir.Op) map[*ir.Op]bool {
	named, needed := map[string][]*ir.Op{}, map[*ir.Op]bool{}
	var work []*ir.Op
	for _, f := range functions {
		named[f.SymbolName()] = append(named[f.SymbolName()], f)
		if (job.Func == "" || f.SymbolName() == job.Func) && (job.Focus.Len() == 0 || job.Focus.Overlaps(f.Span())) {
			work = append(work, f)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		needed[work[0]] = true
		lexer := lex.Lexer{Src: job.Snapshot.Text.Slice(work[0].Span())}
		for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
			if token.Kind == lex.Symbol {
				name := lex.SymbolName(token.Text)
				work = append(work, named[name]...)
				delete(named, name)
			}
		}
	}
	return needed
}

// spanAt returns the name of the op at a line and column of the input, as the tools write them.
func (r *run) spanAt(line, column string) source.Span {
	row, _ := strconv.Atoi(line)
	offset, _ := strconv.Atoi(column)
	if row < 1 || row > r.input.LineCount() {
		return source.Span{}
	}
	text := r.input.Line(row - 1)
	at := r.edits.placeOf(min(text.Start+max(offset-1, 0), text.End))
	if op := r.Section.Body().Innermost(at); op != r.Section.Root {
		return op.NameSpan()
	}
	return source.Span{Start: at, End: r.edits.placeOf(text.End)}
}

// functionOn returns the name of the function that starts on a line of the input.
func (r *run) functionOn(line string) source.Span {
	row, _ := strconv.Atoi(line)
	column := strings.Index(r.input.Slice(r.input.Line(min(max(row-1, 0), r.input.LineCount()))), ".func") + 1
	return r.spanAt(line, strconv.Itoa(column))
}
