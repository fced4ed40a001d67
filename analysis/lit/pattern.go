package lit

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// directivesFor returns the directives that match an op, each without its prefix.
func directivesFor(output *analysis.Snapshot, function *ir.Op) (directives []string) {
	p := patternWriter{output: output, captures: map[string]string{}, taken: map[string]int{}}
	span := function.Span()
	name := function.SymbolSpan()
	if after := output.Text.Slice(source.Span{Start: name.End, End: span.End}); strings.HasPrefix(after, "(") {
		name.End++ // so that @f does not match @f2
	}
	first := output.Text.LineAround(name.Start)
	upToName := source.Span{Start: max(span.Start, first.Start), End: name.End}
	directives = append(directives, "-LABEL: "+p.pattern(upToName))
	if rest := p.pattern(source.Span{Start: name.End, End: first.End}); rest != "" {
		directives = append(directives, "-SAME:    "+rest)
	}
	margin := span.Start - output.Text.LineAround(span.Start).Start
	for n := output.Text.LineOf(first.Start) + 1; n <= output.Text.LineOf(span.End); n++ {
		line := output.Text.Line(n)
		text := output.Text.Slice(line)
		depth := len(text) - len(strings.TrimLeft(text, " ")) - margin
		if pattern := p.pattern(line); pattern != "" {
			directives = append(directives, "-NEXT:  "+strings.Repeat(" ", max(depth, 0))+pattern)
		} else if text == "" {
			directives = append(directives, "-EMPTY:")
		}
	}
	return directives
}

// patternWriter turns a tool's output into patterns that do not depend on how it numbers values.
type patternWriter struct {
	output   *analysis.Snapshot
	captures map[string]string // by the name of the value
	taken    map[string]int
}

var (
	// special matches what FileCheck would not take as it stands.
	special       = lazyregexp.New(`\[\[+|\{\{+`)
	numberedAlias = lazyregexp.New(`^([#!][A-Za-z_]+)\d*$`)
)

func (p *patternWriter) pattern(span source.Span) string {
	text := p.output.Text.Slice(span)
	var pattern strings.Builder
	done, end := 0, 0
	literal := func(to int) {
		pattern.WriteString(special.ReplaceAllStringFunc(text[done:to], func(run string) string {
			return "{{" + strings.Repeat(`\`+run[:1], len(run)) + "}}"
		}))
	}
	l := lex.Lexer{Src: text}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		end = token.End()
		alias := numberedAlias.FindStringSubmatch(token.Text)
		switch {
		case token.Kind == lex.Value:
			literal(token.Start)
			name, _, _ := strings.Cut(token.Text, "#")
			pattern.WriteString(p.capture(name, span.Start+token.Start))
			done = token.Start + len(name)
		case alias != nil && !strings.HasPrefix(text[end:], "<"):
			literal(token.Start)
			pattern.WriteString(alias[1] + "{{[0-9]*}}")
			done = end
		}
	}
	literal(end)
	return strings.TrimSpace(pattern.String())
}

var notInName = lazyregexp.New(`\W`)

// capture defines a value where the output does, as regions use names again, and else where it is first seen.
func (p *patternWriter) capture(value string, offset int) string {
	op := p.output.OpAt(offset)
	if known := p.captures[value]; known != "" && !definesAt(op, offset) {
		return "%[[" + known + "]]"
	}
	name := value[1:]
	if name[0] >= '0' && name[0] <= '9' {
		name = op.Name()[strings.LastIndexByte(op.Name(), '.')+1:]
	}
	name = strings.ToUpper(notInName.ReplaceAllString(name, "_"))
	for base := name; p.taken[name] > 0; p.taken[base]++ {
		name = fmt.Sprintf("%s_%d", base, p.taken[base])
	}
	p.taken[name]++
	p.captures[value] = name
	return "%[[" + name + ":.+]]"
}

func definesAt(op *ir.Op, offset int) bool {
	for _, span := range op.Pieces(parser.Result, parser.Binding) {
		if span.Start == offset {
			return true
		}
	}
	isHere := func(v ir.Value) bool { return v.Span().Start == offset }
	for _, region := range op.Regions {
		hasArgument := func(block *ir.Block) bool { return slices.ContainsFunc(block.Args, isHere) }
		if slices.ContainsFunc(region.Bound, isHere) || slices.ContainsFunc(region.Blocks, hasArgument) {
			return true
		}
	}
	return false
}
