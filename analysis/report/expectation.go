package report

import (
	"strconv"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Lit tests announce the errors that they are about. Our wording differs from
// MLIR's, so an announcement is matched by its line alone.

var announces = source.NewPhrase("expected-")

var announcement = lazyregexp.New(`expected-(\w+)(?:-re)? *(?:@([+-]\d+|above|below))? *\{\{`)

// expectations holds the places of the expected-error comments, by the line that each is about.
type expectations map[int][]source.Span

func expectationsOf(text *source.Text) expectations {
	type comment struct {
		span   source.Span
		target string
	}
	var errors []comment
	announcing := map[int]bool{}
	for span, words := range text.Comments(announces) {
		at := announcement.FindStringSubmatchIndex(words)
		if at == nil {
			continue
		}
		announcing[text.LineOf(span.Start)] = true
		if match := announcement.FindStringSubmatch(words); match[1] == "error" {
			errors = append(errors, comment{source.Span{Start: at[0], End: at[3]}.Shift(span.Start), match[2]})
		}
	}
	byLine := expectations{}
	for _, e := range errors {
		line := targetLine(text.LineOf(e.span.Start), e.target, announcing)
		byLine[line] = append(byLine[line], e.span)
	}
	return byLine
}

// targetLine follows a target such as "+1" or "below". The latter passes other announcements.
func targetLine(line int, target string, announcing map[int]bool) int {
	step := 1
	switch target {
	case "above":
		step = -1
	case "below":
	default:
		distance, _ := strconv.Atoi(target) // none is 0
		return line + distance
	}
	for announcing[line] {
		line += step
	}
	return line
}

// match finds the diagnostics that are announced, and keeps only the other announcements.
func (expected expectations) match(snapshot *analysis.Snapshot, found []*source.Diagnostic) (announced []bool) {
	announced = make([]bool, len(found))
	var met []int
	for i, d := range found {
		if line := snapshot.Text.LineOf(d.Span.Start); expected[line] != nil {
			announced[i] = true
			met = append(met, line)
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
			if expected[line] != nil {
				announced[i] = true
				delete(expected, line)
				break
			}
		}
	}
	return announced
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
	if d.Code == grammar.CodeSyntax {
		offsets = append(offsets, nextToken(snapshot.Text, d.Span.End)) // we blame the line that ends too early
	}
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

// nextToken returns where the first token after an offset starts, or a place on the way to a distant one.
func nextToken(text *source.Text, offset int) int {
	const window = 4 << 10
	ahead := lex.Lexer{Src: text.Slice(source.Span{Start: offset, End: min(offset+window, text.Len())})}
	return offset + ahead.Next().Start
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
	case i+1 < region.Node.Len() && (d.Code == grammar.CodeSyntax || op.Definition().Has(ir.Structured)):
		return []int{region.NodeSpan(i + 1).Start}
	}
	return nil
}
