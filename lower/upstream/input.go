package upstream

import (
	"strconv"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// inputOf returns a section's text for the tools, and whether the job asks for
// any of it. What must go is overwritten with blanks, so that nothing moves.
func inputOf(job flat.Job) (text string, wanted bool) {
	whole := job.Section.Root.Span()
	text = job.Snapshot.Text.Slice(whole)
	input := []byte(text)
	blank := func(span source.Span) {
		for i := span.Start; i < span.End; i++ {
			if input[i] != '\n' {
				input[i] = ' '
			}
		}
	}
	blank(source.Span{End: len(text) - len(strings.TrimPrefix(text, "\uFEFF"))})
	// The source's own locations name other files, and would take the place of ours.
	for _, span := range locationsIn(text) {
		blank(span)
	}
	if job.Func == "" && job.Focus.Len() == 0 {
		return string(input), job.Section.Body().Node.Len() > 0
	}
	functions := dialect.FunctionsIn(job.Section.Root)
	needed := neededBy(job, functions)
	for _, f := range functions {
		if !needed[f] {
			blank(f.Span().Shift(-whole.Start))
		}
	}
	return string(input), len(needed) > 0 || job.Func == ""
}

// locationsIn finds each loc(...) that follows an op or an argument, and so is no attribute's value.
func locationsIn(text string) (spans []source.Span) {
	lexer, before := lex.Lexer{Src: text}, ""
	for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
		isValue := before == "=" || before == "," || before == "[" || before == "<" || before == "("
		if before = token.Text; token.Text != "loc" || isValue {
			continue
		}
		if open := lexer.Next(); open.Text != "(" {
			lexer.Pos = token.End()
		} else if lexer.Pos = open.Start; lexer.SkipGroup(lex.DialectBody) == lex.Closed {
			spans = append(spans, source.Span{Start: token.Start, End: lexer.Pos})
		} else {
			lexer.Pos = max(lexer.Pos, open.End())
		}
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
	text := r.input.Line(row - 1).Shift(r.Section.Root.Span().Start)
	at := min(text.Start+max(offset-1, 0), text.End)
	if op := r.Section.Body().Innermost(at); op != r.Section.Root {
		return op.NameSpan()
	}
	return source.Span{Start: at, End: text.End}
}

// functionOn returns the name of the function that starts on a line of the input.
func (r *run) functionOn(line string) source.Span {
	row, _ := strconv.Atoi(line)
	column := strings.Index(r.input.Slice(r.input.Line(min(max(row-1, 0), r.input.LineCount()))), ".func") + 1
	return r.spanAt(line, strconv.Itoa(column))
}
