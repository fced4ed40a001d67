package ide

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Part is the piece of a file that a preview shows.
type Part struct {
	Title   string
	Span    source.Span
	Symbol  *SymbolID         // if it is a function
	Section *analysis.Section // if it is a section of a dump

	isWhole bool
}

// SymbolID finds a function again in a later version of its file.
type SymbolID struct {
	Name string `json:"name"` // as in @module::@kernel
	// The sections of a file often repeat a name. This is number Index of Count such namesakes.
	Index int `json:"index"`
	Count int `json:"count"`
}

// WholeFile returns the part that holds everything.
func WholeFile(s *analysis.Snapshot) Part {
	return Part{Title: "whole file", Span: source.Span{End: s.Text.Len()}, isWhole: true}
}

// PartAtCursor returns the section at an offset if the file is a dump, and else the whole file.
func PartAtCursor(s *analysis.Snapshot, offset int) Part {
	first := slices.IndexFunc(s.Sections, func(section *analysis.Section) bool { return section.Pass != "" })
	if first < 0 {
		return WholeFile(s)
	}
	section := s.SectionAt(offset)
	if section == s.Sections[0] && section.Body().Node.Len() == 0 {
		section = s.Sections[first]
	}
	return Part{Title: sectionTitle(s, section), Span: section.Banner.Union(section.Span()), Section: section}
}

func sectionTitle(s *analysis.Snapshot, section *analysis.Section) string {
	title := fmt.Sprintf("section at line %d", s.Text.LineOf(section.Banner.Start)+1)
	if section.Pass != "" {
		title += " (" + brief(strings.TrimSpace(section.Pass)) + ")"
	}
	return title
}

// SelectedPart returns the ops whose names a span overlaps. An empty span means its line.
func SelectedPart(s *analysis.Snapshot, span source.Span) Part {
	if span.Len() == 0 {
		span = s.Text.LineAround(span.Start)
	}
	first := s.Text.LineOf(span.Start) + 1
	last := s.Text.LineOf(max(span.Start, span.End-1)) + 1
	if first == last {
		return Part{Title: fmt.Sprintf("line %d", first), Span: span}
	}
	return Part{Title: fmt.Sprintf("lines %d to %d", first, last), Span: span}
}

// symbolIDs returns the id of each of a file's functions.
func symbolIDs(functions []*ir.Op) []SymbolID {
	ids := make([]SymbolID, len(functions))
	counts := map[string]int{}
	for i, function := range functions {
		name := qualifiedName(function)
		ids[i] = SymbolID{Name: name, Index: counts[name]}
		counts[name]++
	}
	for i := range ids {
		ids[i].Count = counts[ids[i].Name]
	}
	return ids
}

func qualifiedName(function *ir.Op) string {
	name := lex.SymbolToken(function.SymbolName())
	for outer := range function.Ancestors() {
		if outer.SymbolName() != "" {
			name = lex.SymbolToken(outer.SymbolName()) + "::" + name
		}
	}
	return name
}

// FunctionPart finds a function that was last seen at an offset, and reports whether it is still there.
func FunctionPart(s *analysis.Snapshot, wanted SymbolID, lastSeen int) (part Part, found bool) {
	functions := allFunctions(s)
	for i, id := range symbolIDs(functions) {
		function := functions[i]
		section := s.SectionAt(function.Span().Start)
		isSame := id.Index == wanted.Index
		if id.Count != wanted.Count { // a namesake has come or gone, so only the place can tell
			isSame = section == s.SectionAt(max(lastSeen-1, 0)) // the next banner may have moved up
		}
		if id.Name != wanted.Name || !isSame {
			continue
		}
		part = Part{Title: id.Name, Span: function.Span(), Symbol: &id}
		if id.Count > 1 {
			part.Title += " in the " + sectionTitle(s, section)
		}
		return part, true
	}
	return Part{}, false
}

// Scope returns the part's span, which is empty for a whole file.
func (p Part) Scope() source.Span {
	if p.isWhole {
		return source.Span{}
	}
	return p.Span
}

// Narrow makes a request ask for the part alone.
func (p Part) Narrow(request *lower.Request) {
	request.Section = p.Section
	if !p.isWhole && p.Section == nil {
		request.Span = p.Span
		request.Span.End = max(p.Span.End, p.Span.Start+1) // an empty span would mean all
	}
}

// Broken reports whether an error is in the part, or is the cause of a gap in its listing.
func (p Part) Broken(s *analysis.Snapshot, lowered *listing.Listing) bool {
	errs := slices.DeleteFunc(report.Quick(s, report.Options{}), func(d *source.Diagnostic) bool {
		return !analysis.IsError(d)
	})
	if len(errs) == 0 {
		return false
	}
	isInside := func(d *source.Diagnostic) bool { return p.Span.Touches(d.Span.Start) }
	followsFromError := func(gap *source.Diagnostic) bool {
		return analysis.IsError(gap) && needsBrokenCode(s.OpAt(gap.Span.Start))
	}
	return slices.ContainsFunc(errs, isInside) || slices.ContainsFunc(lowered.Notes, followsFromError)
}

// needsBrokenCode reports whether op, an operand's op or a symbol that it names could not be read.
func needsBrokenCode(op *ir.Op) bool {
	if isBroken(op) {
		return true
	}
	for i := range op.Uses {
		if v := op.Uses[i].Value(); v != nil && isBroken(v.Owner()) {
			return true
		}
	}
	for _, attr := range op.Attrs {
		ref, ok := attr.Value.(*ir.SymbolRef)
		if !ok {
			continue
		}
		if target, _ := op.Resolve(ref); target != nil && isBroken(target) {
			return true
		}
	}
	return false
}

func isBroken(op *ir.Op) bool {
	return op.Def == nil && op.Node.Form != parser.Foreign && op.Definition() != nil
}

// WhyEmpty explains a listing of the part that has no code, and returns "" for any other.
func (p Part) WhyEmpty(s *analysis.Snapshot, lowered *listing.Listing, target string) string {
	switch {
	case !p.holdsOp(s):
		return "there is no op here"
	case slices.ContainsFunc(lowered.Lines, func(line listing.Line) bool { return line.Text != "" }):
		return ""
	case lowered.HasGaps():
		return "nothing here could be lowered"
	case p.isWhole || p.Section != nil:
		return "there is no function or global here for " + TargetTitle(target)
	}
	return "these ops need no instruction of their own on " + TargetTitle(target)
}

func (p Part) holdsOp(s *analysis.Snapshot) bool {
	for _, section := range s.Sections {
		if holdsName(section.Root, p.Span) {
			return true
		}
	}
	return false
}

// holdsName reports whether a span overlaps the name of an op inside outer.
func holdsName(outer *ir.Op, span source.Span) bool {
	for _, region := range outer.Regions {
		for _, block := range region.Blocks {
			for op := range block.OpsIn(span) {
				if op.NameSpan().Overlaps(span) || holdsName(op, span) {
					return true
				}
			}
		}
	}
	return false
}

// Head returns the text of an op up to its first region.
func Head(op *ir.Op) source.Span {
	head := op.Span()
	if len(op.Node.Regions) > 0 {
		head.End = head.Start + int(op.Node.Regions[0].Start)
	}
	return head
}
