package cli

import (
	"strings"
	"unicode/utf8"

	"memref-lsp/analysis/quickfix"
	"memref-lsp/parser/source"
)

// placed is a diagnostic by line and column. Its JSON is a released format: add fields, but change none.
type placed struct {
	File string `json:"file"`
	place
	Severity string         `json:"severity"`
	Code     source.Code    `json:"code"`
	Message  string         `json:"message"`
	Related  []placedRemark `json:"related,omitempty"`
	Fixes    []placedFix    `json:"fixes,omitempty"`

	excerpt string
}

// place counts lines and characters from 1. Its end is just past the last character.
type place struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

type placedRemark struct {
	place
	Message string `json:"message"`
}

type placedFix struct {
	Title string       `json:"title"`
	Edits []placedEdit `json:"edits"`
}

type placedEdit struct {
	place
	Text string `json:"text"`
}

// mostSearched is how many diagnostics of a file get the fixes that take a search.
const mostSearched = 20

func (in input) place(diagnostics []*source.Diagnostic) (all []placed) {
	for i, d := range diagnostics {
		p := placed{
			File: in.name, place: in.locate(d.Span), Severity: d.Severity.String(), Code: d.Code, Message: d.Message,
			excerpt: in.excerpt(d.Span),
		}
		for _, related := range d.Related {
			p.Related = append(p.Related, placedRemark{in.locate(related.Span), related.Message})
		}
		fixes := d.Fixes
		if i < mostSearched {
			fixes = quickfix.Fixes(in.Snapshot, d)
		}
		for _, fix := range fixes {
			edits := make([]placedEdit, len(fix.Edits))
			for i, edit := range fix.Edits {
				edits[i] = placedEdit{in.locate(edit.Span), edit.Text}
			}
			p.Fixes = append(p.Fixes, placedFix{fix.Title, edits})
		}
		all = append(all, p)
	}
	return all
}

func (in input) locate(span source.Span) place {
	column := func(offset int) int {
		before := source.Span{Start: in.Text.LineAround(offset).Start, End: offset}
		return 1 + utf8.RuneCountInString(in.Text.Slice(before))
	}
	return place{in.Text.LineOf(span.Start) + 1, column(span.Start), in.Text.LineOf(span.End) + 1, column(span.End)}
}

// excerpt returns the line that a span starts on, cut to fit a terminal, with a caret below.
func (in input) excerpt(span source.Span) string {
	const reach = 160
	line := in.Text.LineAround(span.Start)
	at := min(span.Start, line.End)
	shown := source.Span{Start: max(line.Start, at-reach), End: min(line.End, at+reach)}
	part := func(from, to int) string {
		return harmlessText(strings.ToValidUTF8(in.Text.Slice(source.Span{Start: from, End: to}), ""))
	}
	padding := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, part(shown.Start, at))
	marked := utf8.RuneCountInString(part(at, max(at, min(span.End, shown.End))))
	return part(shown.Start, shown.End) + "\n" + padding + "^" + strings.Repeat("~", max(marked-1, 0))
}
