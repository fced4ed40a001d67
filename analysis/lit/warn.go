package lit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Codes of the faults in a test's directives.
const (
	CodeSkipped   source.Code = "skipped-check"
	CodeUndefined source.Code = "undefined-capture"
)

// Warnings returns the comments that FileCheck skips although they look like directives,
// and the captures that it lacks.
func (c *Checks) Warnings() (found []*source.Diagnostic) {
	if slices.ContainsFunc(c.Checkers, func(checker Checker) bool { return checker.Uncertain }) {
		return nil
	}
	for _, comment := range c.others {
		if d := c.skipped(comment); d != nil {
			found = append(found, d)
		}
	}
	undefined := map[source.Span]*source.Diagnostic{}
	for _, checker := range c.Checkers {
		c.findUndefined(checker, undefined)
	}
	return slices.AppendSeq(found, maps.Values(undefined))
}

func warnf(span source.Span, code source.Code, format string, args ...any) *source.Diagnostic {
	return &source.Diagnostic{Span: span, Severity: source.Warning, Code: code, Message: fmt.Sprintf(format, args...)}
}

var (
	firstWord = lazyregexp.New(`^/+\s*([A-Za-z][\w-]*)(\s*[:;]|)\s*(.*)`)
	// likeIR matches the start of a pattern, as opposed to a sentence about directives.
	likeIR = lazyregexp.New(`^(?:[%@#!^}]|\[\[|\{\{|"?[a-z_]+\.[a-z_]|(?:func|module|call) @|return\b)`)
)

func (c *Checks) skipped(comment source.Span) *source.Diagnostic {
	line := c.text.Slice(comment)
	at := firstWord.FindStringSubmatchIndex(line)
	if at == nil {
		return nil
	}
	word, mark, rest := line[at[2]:at[3]], line[at[4]:at[5]], line[at[6]:]
	span := source.Span{Start: at[2], End: at[3]}.Shift(comment.Start)
	if _, isDirective := c.directiveNamed(word); isDirective {
		if mark == "" && !likeIR.MatchString(rest) {
			return nil
		}
		colon := source.Span{Start: at[4], End: at[5]}.Shift(comment.Start)
		return warnf(span, CodeSkipped, "FileCheck skips this line, as no colon comes directly after %s", word).
			Fix("Write "+word+":", colon, ":")
	}
	if meant := c.meantBy(word); meant != "" && mark == ":" {
		const message = "FileCheck skips this line, as %s is no directive; did you mean %s?"
		return warnf(span, CodeSkipped, message, word, meant).Fix("Write "+meant, span, meant)
	}
	return nil
}

// meantBy returns the directive that a word is one slip away from, or "".
func (c *Checks) meantBy(word string) string {
	for _, prefix := range slices.Backward(c.prefixes) {
		rest, hasPrefix := strings.CutPrefix(word, prefix)
		for _, kind := range kinds {
			if hasPrefix && isSlipOfKind(rest, kind) {
				return prefix + "-" + kind
			}
			if start, hasKind := strings.CutSuffix(word, "-"+kind); hasKind && isSlipOfPrefix(start, prefix) {
				return prefix + "-" + kind
			}
		}
		if isSlipOfPrefix(word, prefix) {
			return prefix
		}
	}
	return ""
}

// isSlipOfKind takes what follows a prefix. A short kind is too near to the names that people give their prefixes.
func isSlipOfKind(rest, kind string) bool {
	written := strings.ToUpper(strings.TrimLeft(rest, "-_"))
	if written == kind {
		return true
	}
	isSwap := len(written) == len(kind) && sameLetters(written, kind)
	return (len(kind) > len(Not) || isSwap) && !hasDigit(written) && source.IsOneSlipFrom(written, kind)
}

// isSlipOfPrefix leaves out the ways that people turn a line off, as in XCHECK, or number their prefixes.
func isSlipOfPrefix(word, prefix string) bool {
	const shortest = 5
	if len(prefix) < shortest || word != strings.ToUpper(word) || hasDigit(word) || strings.ContainsAny(word, "_-") {
		return false
	}
	addsLetter := len(word) > len(prefix) && !sameLetters(word, prefix)
	return !addsLetter && source.IsOneSlipFrom(word, prefix)
}

func sameLetters(a, b string) bool { return strings.Trim(a, b) == "" && strings.Trim(b, a) == "" }

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

// findUndefined goes through the directives as one run of FileCheck does.
func (c *Checks) findUndefined(checker Checker, found map[source.Span]*source.Diagnostic) {
	defined := map[string]bool{}
	for _, name := range checker.Defined {
		defined[name], defined["$"+name] = true, true
	}
	var later []Capture // a CHECK-NOT is tried only once what follows it has matched
	for _, d := range c.Directives {
		if !slices.Contains(checker.Prefixes, d.Prefix) {
			continue
		}
		for _, capture := range d.Captures {
			switch {
			case capture.Defines:
				defined[capture.Name] = true
			case defined[capture.Name]:
			case d.Kind == Not:
				later = append(later, capture)
			default:
				found[capture.Span] = c.undefined(capture, defined)
				defined[capture.Name] = true // one mistake, one message
			}
		}
	}
	for _, capture := range later {
		if !defined[capture.Name] {
			found[capture.Span] = c.undefined(capture, defined)
		}
	}
}

func (c *Checks) undefined(use Capture, defined map[string]bool) *source.Diagnostic {
	const message = "no earlier directive and no -D defines [[%s]], so FileCheck fails here"
	d := warnf(use.Span, CodeUndefined, message, use.Name)
	const shortestToMend = 3
	if meant := source.Closest(use.Name, maps.Keys(defined)); meant != "" && len(use.Name) >= shortestToMend {
		d.Fix("Write "+meant, use.Span, meant)
	}
	around := c.text.Slice(source.Span{Start: use.Span.Start - len("["), End: use.Span.End + len("]")})
	if around == "["+use.Name+"]" {
		d.Fix("Capture "+use.Name+" here", source.Span{Start: use.Span.End, End: use.Span.End}, ":.+")
	}
	return d
}
