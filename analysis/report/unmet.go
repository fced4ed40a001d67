package report

import (
	"fmt"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// CodeUnmet marks an expected-error comment that no error meets.
const CodeUnmet source.Code = "unmet-expectation"

func unmetExpectations(snapshot *analysis.Snapshot) (warnings []*source.Diagnostic) {
	expected := expectationsOf(snapshot.Text)
	if len(expected) == 0 || runsPasses(snapshot.Text) {
		return nil
	}
	expected.match(snapshot, snapshot.Diagnostics())
	known := map[*analysis.Section]bool{}
	for line, spans := range expected {
		section := snapshot.SectionAt(spans[0].Start)
		if _, asked := known[section]; !asked {
			known[section] = !section.NotIR && fullyKnown(section)
		}
		if known[section] {
			warnings = append(warnings, &source.Diagnostic{
				Span: spans[0], Severity: source.Warning, Code: CodeUnmet,
				Message: fmt.Sprintf("this expects an error on line %d, but there is none", line+1),
			})
		}
	}
	return warnings
}

var (
	flag        = lazyregexp.New(`\s--?([a-z][\w-]*)`)
	readingFlag = lazyregexp.New(
		`^(split-input-file|verify-diagnostics|verify-roundtrip|allow-unregistered-dialect|mlir-.*|check-prefix.*|o)$`)
)

// runsPasses reports whether a RUN line asks for more than reading the file, as a pass has errors of its own.
func runsPasses(text *source.Text) bool {
	for _, comment := range text.Comments(runLine) {
		for _, match := range flag.FindAllStringSubmatch(comment, -1) {
			if !readingFlag.MatchString(match[1]) {
				return true
			}
		}
	}
	return false
}

var (
	foreignTerm = lazyregexp.New(`[!#]\w+[.<]`)
	dottedKey   = lazyregexp.New(`[{,]\s*"?[A-Za-z_]\w*\.\w`)
)

// fullyKnown reports whether no other dialect could object to a section, by an op, a type or an attribute of its own.
// A loaded op has rules in C++ besides those that we can check.
func fullyKnown(section *analysis.Section) bool {
	for op := range section.Root.Walk() {
		isBuiltIn := op.Def != nil && dialect.Builtin().Lookup(op.Name()) != nil
		if !isBuiltIn || slices.ContainsFunc(op.Regions, mentionsDialect) {
			return false
		}
	}
	return true
}

func mentionsDialect(region *ir.Region) bool {
	inPiece := func(p parser.Piece) bool {
		hasKeys := p.Role == parser.Dictionary || p.Role == parser.Attribute
		return foreignTerm.MatchString(p.Text) || hasKeys && dottedKey.MatchString(p.Text)
	}
	inNode := func(node *parser.Node) bool { return slices.ContainsFunc(node.Pieces, inPiece) }
	return region.Node.IndexFunc(inNode) >= 0
}
