package report

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lint"
	"memref-lsp/analysis/lit"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Optional returns the codes that can be turned off everywhere. An error can be only for its line.
func Optional() []source.Code {
	codes := []source.Code{
		ir.CodeOldSpelling, dialect.CodeUnknownDialect, CodeUnchecked,
		CodeExpected, CodeUnmet, lit.CodeSkipped, lit.CodeUndefined,
	}
	for _, check := range lint.Checks {
		codes = append(codes, check.Code)
	}
	codes = append(codes, lanes.Codes...)
	slices.Sort(codes)
	return slices.Compact(codes)
}

// CheckCodes fails if a code cannot be turned off.
func CheckCodes(codes []source.Code) error {
	for _, code := range codes {
		if optional := Optional(); !slices.Contains(optional, code) {
			return fmt.Errorf("%s is not the code of a warning or a hint; those are %s",
				source.Quote(string(code)), ir.Join(optional))
		}
	}
	return nil
}

// ignoreComment turns checks off for its line. Codes follow it, or none for all.
var ignoreComment = lazyregexp.New(`memref-lsp: *ignore\b([\w\s,-]*)`)

var addressesUs = source.NewPhrase("memref-lsp:")

// ignored holds the codes that comments turn off, by the start of their line.
type ignored struct {
	text  *source.Text
	codes map[int][]string
}

func ignoreComments(text *source.Text) ignored {
	all := ignored{text, map[int][]string{}}
	for span, comment := range text.Comments(addressesUs) {
		if match := ignoreComment.FindStringSubmatch(comment); match != nil {
			all.codes[text.LineAround(span.Start).Start] = strings.Fields(strings.ReplaceAll(match[1], ",", " "))
		}
	}
	return all
}

func (i ignored) covers(d *source.Diagnostic) bool {
	if len(i.codes) == 0 {
		return false
	}
	codes, found := i.codes[i.text.LineAround(d.Span.Start).Start]
	return found && (len(codes) == 0 || slices.Contains(codes, string(d.Code)))
}

// Silence returns the fix that turns a warning off for its line, if there is one.
func Silence(text *source.Text, d *source.Diagnostic) []source.Fix {
	line := text.LineAround(d.Span.Start)
	if d.Severity != source.Warning || !slices.Contains(Optional(), d.Code) {
		return nil
	}
	offset, words := line.End, " // memref-lsp: ignore "+string(d.Code)
	if comment := ignoreComment.FindStringSubmatchIndex(text.Slice(line)); comment != nil {
		offset, words = line.Start+comment[2], " "+string(d.Code)+","
	}
	edit := source.Edit{Span: source.Span{Start: offset, End: offset}, Text: words}
	return []source.Fix{{Title: "Ignore " + string(d.Code) + " on this line", Edits: []source.Edit{edit}}}
}
