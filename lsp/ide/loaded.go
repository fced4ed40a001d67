package ide

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// What the editor shows of the ops, types and attributes that come from TableGen.

// Declaration returns where TableGen defines the op, type or attribute whose name is at offset, or nil.
func Declaration(s *analysis.Snapshot, offset int) *ir.Loaded {
	token, op := tokenAt(s, offset), s.OpAt(offset)
	if term := loadedTerm(s, token); term != nil {
		return term.Loaded
	}
	if op.Block == nil || op.NameSpan() != token.Span() || op.Definition() == nil {
		return nil
	}
	return op.Definition().Loaded
}

// loadedTerm returns the type or attribute from TableGen that a token names, or nil.
func loadedTerm(s *analysis.Snapshot, token lex.Token) *ir.TermDef {
	if term := s.Registry.Term(token.Text); term != nil && term.Loaded != nil {
		return term
	}
	return nil
}

// loadedTerms completes the types ('!') or the attributes ('#') from TableGen.
func (t typing) loadedTerms(sigil byte, kind Kind) (all []Completion) {
	for _, term := range t.s.Registry.Terms() {
		if term.Loaded != nil && term.Name[0] == sigil {
			parameters := brief(strings.TrimPrefix(term.Usage(), term.Name))
			all = append(all, Completion{Label: term.Name, Detail: parameters, Kind: kind, Summary: term.Summary})
		}
	}
	return all
}

func (p *Page) loadedTerm(term *ir.TermDef) {
	p.code("mlir", brief(term.Usage()))
	p.summary(term.Summary)
	p.documentation(term.Loaded)
}

func (p *Page) loadedOp(def *ir.Def) {
	p.code("mlir", brief(usageOf(def, true).text))
	p.summary(def.Summary)
	if parts := partsOf(def); parts != "" {
		p.code("text", parts)
	}
	switch {
	case def.OpaqueSyntax:
		p.text("C++ parses this op, so only its generic form is checked in full.")
	case def.Compiled().HasUnknown():
		p.text("C++ parses a part of this op. Where that part is written, the op is not checked in full.")
	}
	p.documentation(def.Loaded)
}

func (p *Page) summary(text string) {
	if text != "" {
		p.text(brief(text))
	}
}

func (p *Page) documentation(loaded *ir.Loaded) {
	p.prose(loaded.Description)
	p.text(fmt.Sprintf("Defined in %s, line %d.", filepath.Base(loaded.Path), loaded.Line+1))
}

// partsOf lays out an op's operands, results and required attributes as a table.
func partsOf(def *ir.Def) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	values := func(kind string, all []ir.ValueDef) {
		for _, v := range all {
			allowed := arityWords[v.Arity] + brief(v.Noun)
			fmt.Fprintf(table, "%s\t%s\t%s%s\n", kind, v.Name, allowed, effectsOn(def, v.Name))
		}
	}
	values("operand", def.Operands)
	for _, attr := range def.Attrs {
		if !attr.Optional {
			fmt.Fprintf(table, "attribute\t%s\t%s\n", attr.Name, brief(attr.Noun))
		}
	}
	values("result", def.Results)
	table.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}

var (
	arityWords  = map[parser.Arity]string{parser.Optional: "optional ", parser.Variadic: "any number of "}
	effectWords = map[ir.EffectKind]string{
		ir.Read: "read", ir.Write: "written", ir.Allocate: "allocated", ir.Free: "freed",
	}
)

func effectsOn(def *ir.Def, value string) string {
	var words []string
	for _, effect := range def.Effects {
		if effect.On == value {
			words = append(words, effectWords[effect.Kind])
		}
	}
	if len(words) == 0 {
		return ""
	}
	return " (" + strings.Join(slices.Compact(words), ", ") + ")"
}
