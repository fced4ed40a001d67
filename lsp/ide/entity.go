package ide

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// entity is what a name stands for. One field is set, or none.
type entity struct {
	value  *ir.Value // the first of a group such as %r:2
	block  *ir.Block
	symbol *ir.Op
	alias  *resolve.Alias
}

// entityOf resolves a token. It goes by the text and not by the op's parts, so it works in any syntax.
func entityOf(s *analysis.Snapshot, token lex.Token) entity {
	switch token.Kind {
	case lex.Value:
		name, _, _ := strings.Cut(token.Text, "#")
		return entity{value: behindGuess(valueNamed(s.OpAt(token.Start), token.Start, name))}
	case lex.Block:
		if region := regionAt(s.OpAt(token.Start), token.Start); region != nil {
			return entity{block: region.BlockNamed(token.Text)}
		}
	case lex.Symbol, lex.String:
		return entity{symbol: symbolOf(s, token)}
	case lex.Hash, lex.Bang:
		if !follows(s.Text, token.End(), "<") { // #gpu<dim x> names a dialect
			return entity{alias: s.SectionAt(token.Start).Terms.Alias(token.Text)}
		}
	}
	return entity{}
}

// innerRegionAt returns the region of op that holds an offset, or nil.
func innerRegionAt(op *ir.Op, offset int) *ir.Region {
	for _, region := range op.Regions {
		span := region.Span()
		if op.Block == nil || span.Start < offset && (offset < span.End || region.Node.Unclosed) {
			return region
		}
	}
	return nil
}

// regionAt returns the innermost region at an offset, given the innermost op there.
func regionAt(op *ir.Op, offset int) *ir.Region {
	if inner := innerRegionAt(op, offset); inner != nil {
		return inner
	}
	return op.Block.Region
}

// valueNamed returns the value that a name written at offset defines or uses.
func valueNamed(op *ir.Op, offset int, name string) *ir.Value {
	groups := [][]ir.Value{op.Results}
	for _, region := range op.Regions {
		groups = append(groups, region.Bound)
	}
	if region := innerRegionAt(op, offset); region != nil && len(region.Blocks) > 0 {
		groups = append(groups, region.BlockAt(region.Node.Search(offset-region.Span().Start)).Args)
	}
	var own *ir.Value
	for _, group := range groups {
		v := valueAt(op.Section(), group, offset, name)
		if v != nil && v.Span().Start == offset {
			return v
		}
		own = cmp.Or(v, own)
	}
	if outer := op.Lookup(name); outer != nil {
		return outer
	}
	return own // foreign syntax may mention what it binds twice
}

// valueAt returns the value of a group that has a name, and of several the one that is written at offset.
func valueAt(section *ir.Section, group []ir.Value, offset int, name string) *ir.Value {
	first := section.FirstNamed(group, name)
	if first == nil || first.Span().Start >= offset {
		return first
	}
	// Only a redefinition is a later one. Those are in the order of the text, and there may be thousands.
	rest := group[first.Index():]
	i := sort.Search(len(rest), func(i int) bool { return rest[i].Span().Start >= offset })
	if i < len(rest) && rest[i].Span().Start == offset {
		return &rest[i]
	}
	return first
}

// behindGuess returns the value that a foreign op may be using where it seems to bind v, or else v.
// To rename both is right either way.
func behindGuess(v *ir.Value) *ir.Value {
	if v == nil || v.Op != nil || v.Owner().Def != nil {
		return v
	}
	owner := v.Owner()
	if bound := v.Block.Region.Bound; v.Index() >= len(bound) || bound[v.Index()].Span() != v.Span() {
		return v
	}
	// The op may be two, of which the second has no dialect prefix and uses the first.
	if result := owner.Section().FirstNamed(owner.Results, v.Name()); result != nil {
		return result
	}
	// "(%a: T)" may be an operand with its type.
	outer := owner.Lookup(v.Name())
	isEarlier := outer != nil && outer.Span().Start < owner.Span().Start
	if isEarlier && v.Type != nil && ir.MayEqual(outer.Type, v.Type) {
		return behindGuess(outer)
	}
	return v
}

func symbolOf(s *analysis.Snapshot, token lex.Token) *ir.Op {
	op := s.OpAt(token.Start)
	defines := op.SymbolName() != "" && op.SymbolSpan() == token.Span()
	if defines && (op.Def != nil || token.Kind == lex.String) {
		return op
	}
	if token.Kind == lex.String {
		return nil
	}
	path := symbolPath(s, token)
	target := outermostSymbol(op, path[0])
	for _, name := range path[1:] {
		if target != nil {
			target = target.Symbol(name)
		}
	}
	return target
}

// symbolPath returns the names of a reference such as @module::@kernel, up to the given token.
func symbolPath(s *analysis.Snapshot, last lex.Token) []string {
	const longestPath = 1 << 10 // the line may be megabytes long
	path := []string{lex.SymbolName(last.Text)}
	before := s.Text.Slice(source.Span{Start: max(last.Start-longestPath, 0), End: last.Start})
	for {
		rest, isNested := strings.CutSuffix(strings.TrimRight(before, " "), "::")
		outer, found := symbolEnding(strings.TrimRight(rest, " "))
		if !isNested || !found {
			return path
		}
		path = slices.Insert(path, 0, lex.SymbolName(outer.Text))
		before = before[:outer.Start]
	}
}

// symbolEnding returns the symbol with which a text ends. A name in quotes may itself hold an '@'.
func symbolEnding(text string) (symbol lex.Token, found bool) {
	sigil := "@"
	if strings.HasSuffix(text, `"`) {
		sigil = `@"`
	}
	l := lex.Lexer{Src: text, Pos: max(strings.LastIndex(text, sigil), 0)}
	symbol = l.Next()
	return symbol, symbol.Kind == lex.Symbol && symbol.End() == len(text)
}

// outermostSymbol is [ir.Op.Resolve], but for not taking a foreign call for the definition of its callee.
func outermostSymbol(op *ir.Op, name string) (found *ir.Op) {
	for table := range op.Ancestors() {
		if !table.MayHave(ir.SymbolTable) {
			continue
		}
		if candidate := table.Symbol(name); candidate != nil {
			found = candidate
		}
		if table.Def != nil || found.Has(ir.Symbol) || found != nil && slices.ContainsFunc(found.Regions, hasOps) {
			break
		}
	}
	if found == nil {
		return innerSymbol(op, name)
	}
	return found
}

// innerSymbol serves a reference in a module's own attributes, or in an alias before a file's only module.
func innerSymbol(table *ir.Op, name string) *ir.Op {
	if !table.Has(ir.SymbolTable) {
		return nil
	}
	if found := table.Symbol(name); found != nil || table.Block != nil {
		return found
	}
	var only *ir.Op
	for op := range table.Regions[0].Ops() {
		if only != nil {
			return nil
		}
		only = op
	}
	return innerSymbol(only, name)
}

func hasOps(region *ir.Region) bool { return region.Node.Len() > 0 }

// definition returns the place of the name where it is defined.
func (e entity) definition(section *analysis.Section) source.Span {
	switch {
	case e.value != nil:
		return e.value.Span()
	case e.block != nil:
		return e.block.Span()
	case e.symbol != nil:
		return e.symbol.SymbolSpan()
	}
	body := section.Body()
	return body.Node.At(e.alias.Node).Pieces[0].Span(body.NodeSpan(e.alias.Node).Start)
}

// scope returns where the entity can be named, and a text that each such name contains.
func (e entity) scope(section *analysis.Section) (span source.Span, name string) {
	switch {
	case e.value != nil:
		return e.value.Block.Region.Op.Span(), e.value.Name()
	case e.block != nil:
		return e.block.Region.Span(), e.block.Label.Name
	case e.symbol != nil:
		name = e.symbol.SymbolName()
		if lex.SymbolToken(name) != "@"+name {
			name = `"` // it can be escaped in several ways
		}
		return section.Span(), name
	}
	return section.Span(), e.alias.Name
}

// isDefinedAt tells entities apart. Their fields do not:
// each region of a foreign op has its own copy of what the op binds.
func (e entity) isDefinedAt(section *analysis.Section, definition source.Span) bool {
	return e != entity{} && e.definition(section) == definition
}
