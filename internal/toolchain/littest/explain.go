package littest

import (
	"cmp"
	"strconv"
	"strings"

	"memref-lsp/analysis/lit"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// CodeFailed marks the place where a test, or a pass, fails.
const CodeFailed source.Code = "run-failed"

// message is a line of a tool's diagnostic, with the line that it quotes.
var message = lazyregexp.New(`(?m)^(.*?):(\d+):(\d+): (error|note): (.*)\n?(.*)`)

// mostErrors keeps a tool that fails on every line from hiding the first.
const mostErrors = 20

// explain puts a stage's failure on the lines that it names, or else on the RUN line. The failure may be nil.
func (s *Session) explain(run lit.Run, stage Stage, failure *tool.Failure) []*source.Diagnostic {
	if failure == nil {
		failure := source.Errorf(run.Span, CodeFailed, "%s succeeds, but runs under 'not'", stage.Name)
		return []*source.Diagnostic{failure}
	}
	file := s.file
	if stage.stdin == s.file && !stage.isChecker() {
		file = "<stdin>"
	}
	return s.Explain(failure, file, run.Span)
}

// Explain puts a tool's errors on the lines of the test, which it knew as file. Any others go to the fallback.
func (s *Session) Explain(failure *tool.Failure, file string, fallback source.Span) (found []*source.Diagnostic) {
	complaint := cmp.Or(failure.Stderr, failure.Stdout)
	all := message.FindAllStringSubmatch(complaint, -1)
	for i, m := range all {
		if m[4] != "error" || m[1] != file || len(found) == mostErrors {
			continue
		}
		words := failure.Program + " says: " + strings.TrimSpace(m[5]) + nearestOutput(all[i+1:], file)
		found = append(found, source.Errorf(s.spanAt(m[2], m[3]), CodeFailed, "%s", words))
	}
	if len(found) == 0 || failure.Ending != tool.Rejected {
		found = append(found, source.Errorf(fallback, CodeFailed, "%v", failure))
	}
	return found
}

// nearestOutput picks, of FileCheck's notes on one error, the line of its input that says the most.
func nearestOutput(notes [][]string, test string) (nearest string) {
	const longest = 200
	for _, note := range notes {
		if note[4] != "note" {
			break
		}
		if note[1] == test || nearest != "" && !strings.Contains(note[5], "intended match") {
			continue
		}
		quoted := strings.TrimSpace(note[6])
		if len(quoted) > longest {
			quoted = strings.ToValidUTF8(quoted[:longest], "") + "…"
		}
		nearest = "; the nearest output, on its line " + note[2] + ", is: " + quoted
	}
	return nearest
}

// spanAt returns the rest of a line, from a column. Both count from 1.
func (s *Session) spanAt(line, column string) source.Span {
	row, _ := strconv.Atoi(line)
	skipped, _ := strconv.Atoi(column)
	span := s.Text.Line(max(row-1, 0))
	text := s.Text.Slice(span)
	if strings.Contains(text, "//") {
		// FileCheck counts columns after it has squeezed runs of blanks, so its pattern's start is found anew.
		if d := lit.Read(s.Text).DirectiveAt(span.End); d != nil && strings.HasPrefix(strings.TrimSpace(text), "//") {
			pattern := s.Text.Slice(d.Pattern)
			d.Pattern.Start += len(pattern) - len(strings.TrimLeft(pattern, " \t"))
			return d.Pattern
		}
	}
	span.Start = min(span.Start+max(skipped-1, 0), span.End)
	return span
}
