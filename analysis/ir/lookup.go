package ir

import (
	"slices"
	"strconv"
	"strings"
)

// Lookup returns the value that a name such as "%r#1" means in op, or nil. As
// in MLIR, a definition earlier in the text wins over a later one, and a value
// is found even where dominance or isolation forbids its use.
func (op *Op) Lookup(ref string) *Value {
	name, suffix, _ := strings.Cut(ref, "#")
	first := op.lookupGroup(name)
	if suffix == "" || first == nil {
		return first
	}
	n, err := strconv.Atoi(suffix)
	switch {
	case err == nil && n == 0:
		return first
	case err != nil || first.Op == nil || n >= len(first.Op.Results)-first.Index():
		return nil
	}
	if v := &first.Op.Results[first.Index()+n]; v.name == first.name {
		return v
	}
	return nil
}

func (op *Op) lookupGroup(name string) *Value {
	var later *Region
	for at := op; at.Block != nil; at = at.Parent() {
		r := at.Block.Region
		i := r.Node.Definer(name)
		if i >= 0 && i < at.Index() {
			return r.definedBy(i, name)
		}
		if bound := r.named(r.Bound, name); bound != nil {
			return bound
		}
		if i >= 0 && later == nil {
			later = r
		}
	}
	if later == nil {
		return nil
	}
	return later.definedBy(later.Node.Definer(name), name)
}

// Shadowed returns the earlier definition that v's name clashes with, or nil.
// An opaque op may hide the names around it, so the search stops at one.
func (v *Value) Shadowed() *Value {
	name, r := v.Name(), v.Block.Region
	if name == "" {
		return nil
	}
	first := r.named(r.Bound, name)
	if first == nil || r.Op.Def == nil {
		first = r.definedBy(r.Node.Definer(name), name)
	}
	if first.name != v.name {
		return first
	}
	for at := r.Op; at.Def != nil && at.Block != nil; at = at.Parent() {
		r = at.Block.Region
		if i := r.Node.Definer(name); i >= 0 && i < at.Index() {
			return r.definedBy(i, name)
		}
		if bound := r.named(r.Bound, name); bound != nil && r.Op.Def != nil {
			return bound
		}
	}
	return nil
}

// Visible yields the named values defined before op in the regions around it,
// nearest first, up to an isolated op.
func (op *Op) Visible(yield func(*Value) bool) {
	all := func(values []Value) bool {
		for i := range values {
			if values[i].name != nil && !yield(&values[i]) {
				return false
			}
		}
		return true
	}
	for at := op; at.Block != nil && (at == op || !at.Has(Isolated)); at = at.Parent() {
		r := at.Block.Region
		for i := at.Index() - 1; i >= 0; i-- {
			if !all(r.valuesOf(i)) {
				return
			}
		}
		if !all(r.Bound) {
			return
		}
	}
}

// isDefinedBefore is a Lookup that builds no ops, for use while op is being built.
func (op *Op) isDefinedBefore(name string) bool {
	for at := op; at.Block != nil; at = at.Parent() {
		r := at.Block.Region
		if i := r.Node.Definer(name); i >= 0 && i < at.Index() || r.named(r.Bound, name) != nil {
			return true
		}
	}
	return false
}

func (r *Region) definedBy(node int, name string) *Value { return r.named(r.valuesOf(node), name) }

func (r *Region) valuesOf(node int) []Value {
	if op := r.OpAt(node); op != nil {
		return op.Results
	}
	return r.BlockAt(node).Args
}

// named returns the first value of a name, in a finished list. A model may have thousands of arguments.
func (r *Region) named(values []Value, name string) *Value {
	const mostSearched = 64
	if len(values) > mostSearched {
		return remember(r.section, &values[0], func(*Value) map[string]*Value { return byName(values) })[name]
	}
	for i := range values {
		if piece := values[i].name; piece != nil && piece.Text == name {
			return &values[i]
		}
	}
	return nil
}

// FirstNamed returns the first value of a name among the results of an op or the arguments of a block, or nil.
func (s *Section) FirstNamed(values []Value, name string) *Value { return s.Body().named(values, name) }

func byName(values []Value) map[string]*Value {
	index := make(map[string]*Value, len(values))
	for i := range slices.Backward(values) {
		if piece := values[i].name; piece != nil {
			index[piece.Text] = &values[i]
		}
	}
	return index
}

// Resolve returns the op that a symbol reference in op means. If there is none,
// certain says whether that is an error: a pass dump lacks most of its module,
// and a foreign op may define symbols in ways that we cannot see.
func (op *Op) Resolve(ref *SymbolRef) (target *Op, certain bool) {
	certain = op.Section().Pass == ""
	for table := range op.Ancestors() {
		if !table.MayHave(SymbolTable) {
			continue
		}
		target = table.Symbol(ref.Path[0])
		if target != nil || table.Def != nil {
			break
		}
	}
	for _, name := range ref.Path[1:] {
		if !target.MayHave(SymbolTable) {
			return nil, certain
		}
		certain = certain && target.Def != nil
		target = target.Symbol(name)
	}
	return target, certain
}

// Symbol returns the op directly in this one that defines a symbol, or nil. A
// known op wins over a foreign one, which may only be mentioning the name.
func (op *Op) Symbol(name string) (found *Op) {
	for _, r := range op.Regions {
		for _, i := range r.definersOf(name) {
			candidate := r.OpAt(int(i))
			if candidate.Has(Symbol) {
				return candidate
			}
			if found == nil {
				found = candidate
			}
		}
	}
	return found
}

// definersOf returns the nodes that seem to define a symbol, by their own text or through an alias.
func (r *Region) definersOf(symbol string) []int32 {
	found := r.Node.Symbol(symbol)
	for _, i := range r.Node.Symbol("") {
		if op := r.OpAt(int(i)); op != nil && op.Attr("sym_name") == StringAttr(symbol) {
			found = append(found, i)
		}
	}
	slices.Sort(found)
	return found
}

// VisibleSymbols yields the ops that a symbol reference in op could name without '::'.
func (op *Op) VisibleSymbols(yield func(*Op) bool) {
	for table := range op.Ancestors() {
		if !table.MayHave(SymbolTable) {
			continue
		}
		for _, r := range table.Regions {
			for candidate := range r.Ops() {
				if candidate.SymbolName() != "" && !yield(candidate) {
					return
				}
			}
		}
		if table.Def != nil {
			return
		}
	}
}
