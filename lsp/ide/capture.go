package ide

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lit"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// The features of the captures in a test's CHECK lines, such as [[NAME]].

// checksAround returns the checks of a test if an offset is in a comment, and else nil.
func checksAround(s *analysis.Snapshot, offset int) *lit.Checks {
	if !inProse(s, offset) {
		return nil
	}
	return lit.Read(s.Text)
}

func captureReferences(s *analysis.Snapshot, offset int) (all []Reference) {
	if checks := checksAround(s, offset); checks != nil {
		for _, capture := range checks.Occurrences(offset) {
			all = append(all, Reference{capture.Span, capture.Defines})
		}
	}
	return all
}

// captureDefinition returns the nearest definition before a use.
func captureDefinition(s *analysis.Snapshot, offset int) (span source.Span, ok bool) {
	for _, reference := range captureReferences(s, offset) {
		if reference.Defines && (!ok || reference.Span.Start <= offset) {
			span, ok = reference.Span, true
		}
	}
	return span, ok
}

func captureAt(s *analysis.Snapshot, offset int) (lit.Capture, bool) {
	if checks := checksAround(s, offset); checks != nil {
		return checks.CaptureAt(offset)
	}
	return lit.Capture{}, false
}

var captureName = lazyregexp.New(`^\$?[A-Za-z_]\w*$`)

func renameCapture(s *analysis.Snapshot, offset int, name string) (edits []source.Edit, err error) {
	if !captureName.MatchString(name) {
		return nil, fmt.Errorf("FileCheck does not allow the name %s", source.Quote(name))
	}
	checks := lit.Read(s.Text)
	occurrences := checks.Occurrences(offset)
	if !slices.ContainsFunc(occurrences, func(c lit.Capture) bool { return c.Defines }) {
		return nil, errNoName
	}
	if clash, found := checks.Clash(occurrences, name); found {
		return nil, fmt.Errorf("%s is already in use on line %d", name, s.Text.LineOf(clash.Span.Start)+1)
	}
	for _, capture := range occurrences {
		edits = append(edits, source.Edit{Span: capture.Span, Text: name})
	}
	return edits, nil
}

// renameInChecks keeps a test's directives in step with the new name of a symbol.
func renameInChecks(s *analysis.Snapshot, symbol *ir.Op, token string) (edits []source.Edit) {
	checks := lit.Read(s.Text)
	for _, d := range checks.Directives {
		if !symbol.Section().Span().Contains(d.Span) {
			continue
		}
		for _, span := range checks.Mentions(d, symbol.SymbolName()) {
			edits = append(edits, source.Edit{Span: span, Text: strings.TrimPrefix(token, "@")})
		}
	}
	return edits
}

var (
	openCapture = lazyregexp.New(`\[\[#?(\$?\w*)$`)
	restOfName  = lazyregexp.New(`^\w*`)
)

func completeCapture(s *analysis.Snapshot, offset int) (all []Completion) {
	line := s.Text.LineAround(offset)
	typed := openCapture.FindStringSubmatch(s.Text.Slice(source.Span{Start: line.Start, End: offset}))
	if typed == nil {
		return nil
	}
	rest := restOfName.FindString(s.Text.Slice(source.Span{Start: offset, End: max(line.End, offset)}))
	word := source.Span{Start: offset - len(typed[1]), End: offset + len(rest)}
	for _, capture := range lit.Read(s.Text).Visible(word.Start) {
		if source.Matches(capture.Name, typed[1]) && len(all) < MaxCompletions {
			detail := fmt.Sprintf("line %d", s.Text.LineOf(capture.Span.Start)+1)
			all = append(all, Completion{Label: capture.Name, Detail: detail, Kind: ValueKind, Replaces: word})
		}
	}
	return all
}

// checkColours returns the directives of a test and their captures, on some whole lines.
func checkColours(s *analysis.Snapshot, lines source.Span) (colours []Colour) {
	for _, d := range lit.Read(s.Text).Directives {
		if !lines.Contains(d.Span) {
			continue
		}
		colours = append(colours, Colour{Span: d.Span, Kind: AttributeKind})
		for _, capture := range d.Captures {
			colours = append(colours, Colour{Span: capture.Span, Kind: ValueKind, Defines: capture.Defines})
		}
	}
	return colours
}
