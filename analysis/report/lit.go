package report

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

// CodeExpected marks an error that does not make its lit test fail.
const CodeExpected source.Code = "expected-error"

var (
	runLine   = source.NewPhrase("RUN:")
	xfailLine = source.NewPhrase("XFAIL:")
)

// excuseExpected returns the snapshot's diagnostics, with those that a lit test allows for as hints.
func excuseExpected(snapshot *analysis.Snapshot) []*source.Diagnostic {
	found := snapshot.Diagnostics()
	if len(found) == 0 {
		return nil
	}
	unmet := expectationsOf(snapshot.Text)
	announced := unmet.match(snapshot, found)
	stops := parserStops(snapshot, found, announced, unmet)
	mustFail := expectsFailure(snapshot.Text)
	for i, d := range found {
		stop, hasStop := stops[snapshot.SectionAt(d.Span.Start)]
		switch {
		case announced[i]:
			found[i] = excused(d, "as expected: ")
		case !analysis.IsError(d):
		case mustFail:
			found[i] = excused(d, "in a test that is expected to fail: ")
		case hasStop && (d.Span.Start >= stop || isOpenAt(snapshot, d, stop)):
			found[i] = excused(d, "after the expected error, where MLIR stops reading: ")
		}
	}
	return found
}

func excused(d *source.Diagnostic, why string) *source.Diagnostic {
	return &source.Diagnostic{
		Span: d.Span, Severity: source.Hint, Code: CodeExpected, Message: why + d.Message, Related: d.Related,
	}
}

// parserCodes are the errors that MLIR's parser finds, as opposed to its verifier.
var parserCodes = []source.Code{
	grammar.CodeSyntax, resolve.CodeInvalidType, resolve.CodeLiteral, resolve.CodeAffine, resolve.CodeAlias,
	dialect.CodeUnknownOp, analysis.CodeUseType,
}

// parserStops returns, for each section, the first expected error that may come from MLIR's parser.
// An expectation that we do not meet may be about any parser of another dialect.
func parserStops(
	snapshot *analysis.Snapshot, found []*source.Diagnostic, announced []bool, unmet expectations,
) map[*analysis.Section]int {
	stops := map[*analysis.Section]int{}
	add := func(offset int) {
		section := snapshot.SectionAt(offset)
		if first, ok := stops[section]; !ok || offset < first {
			stops[section] = offset
		}
	}
	for i, d := range found {
		if announced[i] && slices.Contains(parserCodes, d.Code) {
			add(d.Span.Start)
		}
	}
	for line := range unmet {
		if at := snapshot.Text.Line(max(line, 0)); hasOwnParser(snapshot, at) {
			add(at.Start)
		}
	}
	return stops
}

// hasOwnParser reports whether a line holds text that a dialect other than the built-in ones reads.
func hasOwnParser(snapshot *analysis.Snapshot, line source.Span) bool {
	text := snapshot.Text.Slice(line)
	indentation := len(text) - len(strings.TrimLeft(text, " \t"))
	first := snapshot.OpAt(line.Start + indentation)
	return dialect.Builtin().Lookup(first.Name()) == nil || foreignTerm.MatchString(text)
}

// isOpenAt reports whether d is about a brace that is still open at an offset, and so would show only later.
func isOpenAt(snapshot *analysis.Snapshot, d *source.Diagnostic, offset int) bool {
	isUnclosed := func(region *ir.Region) bool { return region.Node.Unclosed && region.Span().Start == d.Span.Start }
	return d.Span.Start < offset && slices.ContainsFunc(snapshot.OpAt(d.Span.Start).Regions, isUnclosed)
}

// underNot matches a compiler's tool that a RUN line expects to fail.
var underNot = lazyregexp.New(`(?:RUN:|[|;&(])\s*(?:env(?: +\w+=\S*)* +)?not +(?:--crash +)?(\S+)`)

// checkers are the tools that a test runs under "not" to hold that something is absent from its output.
var checkers = []string{"FileCheck", "%FileCheck", "filecheck", "grep", "diff", "cmp", "test", "ls"}

// expectsFailure reports whether a lit test passes only if a tool fails on it.
func expectsFailure(text *source.Text) bool {
	for range text.Comments(xfailLine) {
		return true
	}
	for _, comment := range text.Comments(runLine) {
		for _, match := range underNot.FindAllStringSubmatch(comment, -1) {
			if !slices.Contains(checkers, match[1]) {
				return true
			}
		}
	}
	return false
}
