package ide

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lsp/ide/describe"
	"memref-lsp/parser/source"
)

// Kind sorts the things that an editor lists.
type Kind uint8

// The kinds.
const (
	SectionKind Kind = iota
	ModuleKind
	FunctionKind
	GlobalKind
	TypeKind
	AttributeKind
	ValueKind
	BlockKind
	OpKind
)

// Item is an entry of the outline.
type Item struct {
	Name, Detail   string
	Kind           Kind
	Span, NameSpan source.Span
	Children       []Item
}

// Outline returns the sections, symbols and aliases of a file. It does not look into functions.
func Outline(s *analysis.Snapshot) (items []Item) {
	for n, section := range s.Sections {
		inner := symbolItems(section.Body())
		if section.Pass == "" { // in a dump, the aliases of each section would bury the passes
			inner = append(inner, aliasItems(s, section)...)
		}
		slices.SortFunc(inner, func(a, b Item) int { return a.Span.Start - b.Span.Start })
		if len(s.Sections) == 1 || n == 0 && len(inner) == 0 {
			items = inner
			continue
		}
		name := cmp.Or(strings.TrimSpace(section.Pass), fmt.Sprintf("Section %d", n+1))
		span := section.Banner.Union(section.Span())
		item := Item{Name: name, Kind: SectionKind, Span: span, NameSpan: section.Banner, Children: inner}
		items = append(items, item)
	}
	return items
}

func aliasItems(s *analysis.Snapshot, section *analysis.Section) (items []Item) {
	for _, alias := range section.Terms.Aliases() {
		if alias.Term == ir.Attr(ir.Location) {
			continue
		}
		span, name := section.Body().NodeSpan(alias.Node), entity{alias: alias}.definition(section)
		value := strings.TrimLeft(clip(s.Text, source.Span{Start: name.End, End: span.End}), "= ")
		item := Item{Name: alias.Name, Detail: value, Kind: aliasKind(alias.Name), Span: span, NameSpan: name}
		items = append(items, item)
	}
	return items
}

func aliasKind(name string) Kind {
	if name[0] == '!' {
		return TypeKind
	}
	return AttributeKind
}

func symbolItems(region *ir.Region) (items []Item) {
	for op := range region.Ops() {
		var inner []Item
		if symbolKind(op) != FunctionKind {
			for _, r := range op.Regions {
				inner = append(inner, symbolItems(r)...)
			}
		}
		if !definesSymbol(op) {
			items = append(items, inner...)
			continue
		}
		items = append(items, Item{
			Name: describe.Symbol(op), Detail: symbolDetail(op), Kind: symbolKind(op),
			Span: op.Span(), NameSpan: op.SymbolSpan(), Children: inner,
		})
	}
	return items
}

// definesSymbol does not take a foreign call for the definition of its callee.
func definesSymbol(op *ir.Op) bool {
	name := op.SymbolName()
	if name == "" {
		return false
	}
	return op.Def != nil || len(op.Results) == 0 && outermostSymbol(op, name) == op
}

// symbolKind also fits foreign and broken ops.
func symbolKind(op *ir.Op) Kind {
	switch {
	case dialect.SeemsFunction(op):
		return FunctionKind
	case len(op.Regions) == 0:
		return GlobalKind
	}
	return ModuleKind
}

func symbolDetail(op *ir.Op) string {
	switch {
	case op.Has(ir.FunctionLike):
		return brief(dialect.Signature(op).String())
	case op.Has(ir.GlobalLike):
		return brief(op.Attr("type").String())
	}
	return op.Name()
}

// Functions returns the functions that have a body, and so a lowering, with their ids.
func Functions(s *analysis.Snapshot) iter.Seq2[*ir.Op, SymbolID] {
	return func(yield func(*ir.Op, SymbolID) bool) {
		functions := allFunctions(s)
		for i, id := range symbolIDs(functions) {
			function := functions[i]
			if function.Def != nil && hasOps(function.Regions[0]) && !yield(function, id) {
				return
			}
		}
	}
}

// allFunctions also returns declarations and broken functions.
func allFunctions(s *analysis.Snapshot) (functions []*ir.Op) {
	for _, section := range s.Sections {
		functions = append(functions, dialect.FunctionsIn(section.Root)...)
	}
	return functions
}
