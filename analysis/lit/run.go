// Package lit reads the comments that make a file a test for LLVM's lit and FileCheck. It runs nothing.
package lit

import (
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Run is one command of a test: a RUN line, and those that continue it.
type Run struct {
	Span   source.Span // of its first "RUN:"
	Script string      // with what DEFINE lines stand for put in
}

var (
	runPhrase  = source.NewPhrase("RUN:")
	keyword    = lazyregexp.New(`\b(RUN|DEFINE|REDEFINE|REQUIRES|UNSUPPORTED|XFAIL):`)
	definition = lazyregexp.New(`^\s*(%\{[\w:-]+\})\s*=\s*(.*)$`)
)

// HasRuns reports whether a text may be a test. It is cheap.
func HasRuns(text *source.Text) bool {
	for range text.Comments(runPhrase) {
		return true
	}
	return false
}

// statement is a keyword of lit's, with the rest of its line and of those that continue it.
type statement struct {
	keyword string
	span    source.Span
	rest    string
}

var colonPhrase = source.NewPhrase(":")

func statements(text *source.Text) (all []statement) {
	continues := false
	for span, comment := range text.Comments(colonPhrase) {
		at := keyword.FindStringSubmatchIndex(comment)
		if at == nil {
			continue
		}
		word := comment[at[2]:at[3]]
		rest, goesOn := strings.CutSuffix(strings.TrimSpace(comment[at[1]:]), `\`)
		if continues && all[len(all)-1].keyword == word {
			all[len(all)-1].rest += " " + rest
		} else {
			all = append(all, statement{word, source.Span{Start: at[0], End: at[1]}.Shift(span.Start), rest})
		}
		continues = goesOn
	}
	return all
}

// longestScript bounds what definitions that refer to each other can grow to.
const longestScript = 64 << 10

// Runs returns the commands of a test.
func Runs(text *source.Text) (runs []Run) {
	if !HasRuns(text) {
		return nil
	}
	var names []string // lit puts in the latest first, so a definition may use earlier ones
	values := map[string]string{}
	for _, s := range statements(text) {
		defined := definition.FindStringSubmatch(s.rest)
		switch {
		case s.keyword == "RUN":
			runs = append(runs, Run{s.span, expand(s.rest, names, values)})
		case defined == nil:
		case s.keyword == "DEFINE":
			names = append([]string{defined[1]}, names...)
			values[defined[1]] = defined[2]
		case s.keyword == "REDEFINE":
			values[defined[1]] = defined[2]
		}
	}
	return runs
}

func expand(script string, names []string, values map[string]string) string {
	for _, name := range names {
		if len(script)+strings.Count(script, name)*len(values[name]) <= longestScript {
			script = strings.ReplaceAll(script, name, values[name])
		}
	}
	return script
}

// Condition returns the first keyword whose meaning depends on a project's lit configuration, if there is one.
func Condition(text *source.Text) (word string, span source.Span) {
	for _, s := range statements(text) {
		if s.keyword == "REQUIRES" || s.keyword == "UNSUPPORTED" || s.keyword == "XFAIL" {
			return s.keyword, s.span
		}
	}
	return "", span
}
