package ide

import (
	"slices"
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
		for i := range group {
			v := &group[i]
			if v.Name() != name {
				continue
			}
			if v.Span().Start == offset {
				return v
			}
			own = v
		}
	}
	if outer := op.Lookup(name); outer != nil {
		return outer
	}
	return own // foreign syntax may mention what it binds twice
}

// behindGuess returns the value that a foreign op may be using where it seems to bind v, or else v.
// To rename both is right either way.
func behindGuess(v *ir.Value) *ir.Value {
	if v == nil || v.Op != nil || v.Owner().Def != nil {
		return v
	}
	owner := v.Owner()
	if !slices.ContainsFunc(v.Block.Region.Bound, func(bound ir.Value) bool { return bound.Span() == v.Span() }) {
		return v
	}
	// The op may be two, of which the second has no dialect prefix and uses the first.
	if i := slices.IndexFunc(owner.Results, func(result ir.Value) bool { return result.Name() == v.Name() }); i >= 0 {
		return &owner.Results[i]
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
func symbolPath(s *analysis.Snapshot, last lex.Token) (path []string) {
	if !follows(s.Text, last.Start-1, ":") && !follows(s.Text, last.Start-len(":: "), ":: ") {
		return []string{lex.SymbolName(last.Text)}
	}
	colons := 0
	for token := range tokens(s.Text, source.Span{Start: s.Text.LineAround(last.Start).Start, End: last.End()}) {
		switch {
		case token.Text == ":":
			colons++
			continue
		case token.Kind == lex.Symbol && colons == 2:
			path = append(path, lex.SymbolName(token.Text))
		case token.Kind == lex.Symbol:
			path = []string{lex.SymbolName(token.Text)}
		default:
			path = nil
		}
		colons = 0
	}
	return path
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
