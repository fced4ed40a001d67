package format

import (
	"slices"
	"unicode"

	"memref-lsp/parser"
)

// printer goes through a format as the printer that MLIR generates from it would.
type printer struct {
	junctions junctions
	before    []string // each class that may have been printed last

	// afterPunctuation is about the element before in the format, even if that is optional and absent.
	afterPunctuation bool
}

func junctionsInFormat(format parser.Format) junctions {
	p := printer{junctions: junctions{}, before: []string{opName}}
	p.format(format)
	return p.junctions
}

func (p *printer) format(format parser.Format) {
	for _, e := range format {
		switch e.Kind {
		case parser.LiteralElement:
			p.literal(e)
		case parser.VarElement:
			p.variable(e)
		case parser.CustomElement:
			p.mayStartWith(e, "(", "[")
			p.printed(")", "]") // only C++ knows how it ends
		case parser.TypeElement, parser.FunctionalTypeElement:
			p.printed(attribute)
		case parser.PropDictElement:
			p.join("<", spaced)
			p.before = nil // it prints a blank even without properties
		case parser.OptionalElement, parser.ClausesElement:
			p.branches(e)
		}
	}
}

func (p *printer) printed(classes ...string) {
	p.before = classes
	p.afterPunctuation = false
}

func (p *printer) join(right string, wanted gap) {
	for _, left := range p.before {
		p.junctions.add(left, right, wanted)
	}
}

func (p *printer) literal(e parser.Element) {
	wanted := glued
	if e.Spaced || !e.Glued && (isSeparator(e.Text) || p.afterPunctuation) {
		wanted = spaced
	}
	if isSeparator(e.Text) || isBracket(e.Text) || e.Text == "{" {
		p.join(e.Text, wanted)
	}
	p.printed(e.Text)
	p.afterPunctuation = e.Text[0] != '_' && !unicode.IsLetter(rune(e.Text[0]))
}

func (p *printer) variable(e parser.Element) {
	v := e.Vars[0]
	before := p.before
	switch {
	case v.Kind == parser.OperandVar:
		p.printed(value)
	case v.Kind == parser.SuccessorVar:
		p.printed(block)
	case v.Kind == parser.RegionVar:
		p.printed()
	case !v.IsFlag():
		p.mayStartWith(e, brackets...)
		p.printed(attribute)
		return
	}
	if v.Arity != parser.One {
		p.before = union(p.before, before)
	}
}

// mayStartWith is for an element that can have an opening bracket of its own.
func (p *printer) mayStartWith(e parser.Element, openings ...string) {
	wanted := spaced
	if e.Glued {
		wanted = glued
	}
	for _, opening := range openings {
		p.join(opening, wanted)
	}
}

func (p *printer) branches(e parser.Element) {
	before, after := p.before, p.before
	for _, branch := range e.Branches {
		p.before = before
		p.format(branch)
		after = union(after, p.before)
	}
	p.before = after
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
