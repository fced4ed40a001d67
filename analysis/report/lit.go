package report

import (
	"regexp"
	"slices"
	"strconv"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

// Lit tests announce the errors that they are about. Our wording differs from
// MLIR's, so an announcement is matched by its line alone.

// Codes of what becomes of an expected-error comment.
const (
	CodeExpected source.Code = "expected-error"
	CodeUnmet    source.Code = "unmet-expectation"
)

var announces, runLine = source.NewPhrase("expected-"), source.NewPhrase("RUN:")

var announcement = regexp.MustCompile(`expected-(\w+)(?:-re)? *(?:@([+-]\d+|above|below))? *\{\{`)

// expectations returns the places of the expected-error comments, by the line that each is about.
func expectations(text *source.Text) map[int][]source.Span {
	type found struct {
		span   source.Span
		target string
	}
	var errors []found
	announcing := map[int]bool{}
	for span, comment := range text.Comments(announces) {
		if at := announcement.FindStringSubmatchIndex(comment); at != nil {
			match := announcement.FindStringSubmatch(comment)
			if announcing[text.LineOf(span.Start)] = true; match[1] == "error" {
				errors = append(errors, found{source.Span{Start: span.Start + at[0], End: span.Start + at[3]}, match[2]})
			}
		}
	}
	byLine := map[int][]source.Span{}
	for _, e := range errors {
		line := text.LineOf(e.span.Start)
		if step := map[string]int{"above": -1, "below": 1}[e.target]; step != 0 {
			for announcing[line] {
				line += step
			}
		} else if distance, err := strconv.Atoi(e.target); err == nil {
			line += distance
		}
		byLine[line] = append(byLine[line], e.span)
	}
	return byLine
}

// linesOf returns the lines on which MLIR may report what we report as d: ours
// is the narrowest span, where MLIR blames an op, the one around it, or its terminator.
func linesOf(snapshot *analysis.Snapshot, d *source.Diagnostic) []int {
	op := snapshot.OpAt(d.Span.Start)
	offsets := []int{d.Span.Start}
	if op.Block != nil {
		offsets = append(offsets, op.NameSpan().Start, op.Span().End)
		if outer := op.Parent(); outer.Block != nil {
			offsets = append(offsets, outer.NameSpan().Start)
		}
	}
	offsets = append(offsets, neighbourOf(op, d)...)
	for _, region := range op.Regions {
		if entry := region.Entry(); op.Block != nil && entry != nil && entry.Last() != nil {
			offsets = append(offsets, entry.Span().Start, entry.Last().NameSpan().Start)
		}
	}
	for _, related := range d.Related {
		offsets = append(offsets, related.Span.Start)
	}
	for i, offset := range offsets {
		offsets[i] = snapshot.Text.LineOf(offset)
	}
	return offsets
}

// neighbourOf returns where MLIR's parser stops, if that is outside op: at the end of what
// precedes text that is no op, or at the start of what follows an op that lacks a part.
func neighbourOf(op *ir.Op, d *source.Diagnostic) []int {
	if op.Block == nil || d.Code != grammar.CodeSyntax && d.Code != ir.CodeOperandCount {
		return nil
	}
	switch region, i := op.Block.Region, op.Index(); {
	case op.Name() == "" && i == 0:
		return []int{region.Span().Start}
	case op.Name() == "":
		return []int{region.NodeSpan(i - 1).End}
	case i+1 < region.Node.Len() && (d.Code == grammar.CodeSyntax || isStructured(op)):
		return []int{region.NodeSpan(i + 1).Start}
	}
	return nil
}

// match finds the diagnostics that are announced, and leaves the other announcements in expected.
func match(snapshot *analysis.Snapshot, found []*source.Diagnostic, expected map[int][]source.Span) (announced []bool) {
	announced = make([]bool, len(found))
	var met []int
	for i, d := range found {
		if line := snapshot.Text.LineOf(d.Span.Start); expected[line] != nil {
			announced[i], met = true, append(met, line)
		}
	}
	for _, line := range met {
		delete(expected, line)
	}
	for i, d := range found {
		if announced[i] || len(expected) == 0 {
			continue
		}
		for _, line := range linesOf(snapshot, d) {
			if !announced[i] && expected[line] != nil {
				announced[i] = true
				delete(expected, line)
			}
		}
	}
	return announced
}

// excuseExpected returns the snapshot's diagnostics, with those that a comment announces as hints.
func excuseExpected(snapshot *analysis.Snapshot) []*source.Diagnostic {
	found := snapshot.Diagnostics()
	if len(found) == 0 {
		return nil
	}
	for i, announced := range match(snapshot, found, expectations(snapshot.Text)) {
		if d := found[i]; announced {
			found[i] = &source.Diagnostic{Span: d.Span, Severity: source.Hint, Code: CodeExpected, Message: "as expected: " + d.Message, Related: d.Related}
		}
	}
	return found
}

func unmetExpectations(snapshot *analysis.Snapshot) (warnings []*source.Diagnostic) {
	expected := expectations(snapshot.Text)
	if len(expected) == 0 || runsPasses(snapshot.Text) {
		return nil
	}
	match(snapshot, snapshot.Diagnostics(), expected)
	known := map[*analysis.Section]bool{}
	for line, spans := range expected {
		section := snapshot.SectionAt(spans[0].Start)
		if _, asked := known[section]; !asked {
			known[section] = fullyKnown(section)
		}
		if known[section] {
			warnings = append(warnings, &source.Diagnostic{
				Span: spans[0], Severity: source.Warning, Code: CodeUnmet, Message: "this expects an error on line " + strconv.Itoa(line+1) + ", but there is none",
			})
		}
	}
	return warnings
}

var (
	flag        = regexp.MustCompile(`\s--?([a-z][\w-]*)`)
	readingFlag = regexp.MustCompile(`^(split-input-file|verify-diagnostics|verify-roundtrip|allow-unregistered-dialect|mlir-.*|check-prefix.*|o)$`)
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

var foreignTerm = regexp.MustCompile(`[!#]\w+[.<]`)

// fullyKnown reports whether no other dialect could object to a section, by an op, a type or an attribute of its own.
func fullyKnown(section *analysis.Section) bool {
	mentionsDialect := func(node *parser.Node) bool {
		return slices.ContainsFunc(node.Pieces, func(p parser.Piece) bool {
			return foreignTerm.MatchString(p.Text) || (p.Role == parser.Dictionary || p.Role == parser.Attribute) && dottedKey.MatchString(p.Text)
		})
	}
	for op := range section.Root.Walk() {
		if op.Def == nil || slices.ContainsFunc(op.Regions, func(r *ir.Region) bool { return r.Node.IndexFunc(mentionsDialect) >= 0 }) {
			return false
		}
	}
	return true
}

var dottedKey = regexp.MustCompile(`[{,]\s*"?[A-Za-z_]\w*\.\w`)

func isStructured(op *ir.Op) bool { return op.Definition().Has(ir.Structured) }
