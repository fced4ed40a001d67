package ods

import (
	"slices"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// rules are what an op's traits say of its types.
type rules struct {
	relations  []relation
	conditions []condition
	alike      []likeness
	built      map[string]*cxx.Expr // the types that follow from their constraints alone

	segmentAttrs []string // which the parser fills in
	bufferResult bool     // the lints follow its result, and need the type
}

// relation gives the type of an operand or a result from that of another, or of an attribute.
type relation struct {
	from, to  string
	transform *cxx.Expr // nil if they are the same
}

// condition is a PredOpTrait.
type condition struct {
	*cxx.Expr
	summary string
}

// likeness is a trait that makes the types of all operands, and perhaps of the results, agree in something.
type likeness struct {
	withResults bool
	aspect      string
	mayAgree    func(a, b ir.Type) bool
}

var likenesses = map[string]likeness{
	"SameTypeOperands":                 {false, "type", ir.MayEqual},
	"SameOperandsAndResultType":        {true, "type", mayBeCompatible},
	"SameOperandsElementType":          {false, "element type", mayShareElements},
	"SameOperandsAndResultElementType": {true, "element type", mayShareElements},
	"SameOperandsShape":                {false, "shape", mayShareShape},
	"SameOperandsAndResultShape":       {true, "shape", mayShareShape},
	"SameOperandsAndResultRank":        {true, "rank", mayShareRank},
}

func mayBeCompatible(a, b ir.Type) bool { return mayShareElements(a, b) && mayShareShape(a, b) }

func mayShareElements(a, b ir.Type) bool {
	return ir.MayEqual(cxx.ElementTypeOrSelf(a), cxx.ElementTypeOrSelf(b))
}

func mayShareShape(a, b ir.Type) bool {
	first, isRanked := ir.ShapeOf(a)
	second, areRanked := ir.ShapeOf(b)
	return !isRanked || !areRanked || slices.EqualFunc(first, second, ir.Extent.MayEqual)
}

func mayShareRank(a, b ir.Type) bool {
	first, isRanked := ir.ShapeOf(a)
	second, areRanked := ir.ShapeOf(b)
	return !isRanked || !areRanked || len(first) == len(second)
}

func (o *opConverter) addRules(t traits) {
	operands, results := namesOf(o.def.Operands), namesOf(o.def.Results)
	for _, name := range t.native {
		if like, ok := likenesses[name]; ok {
			o.rules.alike = append(o.rules.alike, like)
		}
	}
	if t.has("SameOperandsAndResultType") {
		o.rules.equate(slices.Concat(operands, results))
	} else if t.has("SameTypeOperands") {
		o.rules.equate(operands)
	}
	for _, trait := range t.predicates {
		o.addPredicateTrait(trait)
	}
}

func namesOf(values []ir.ValueDef) (names []string) {
	for _, v := range values {
		names = append(names, v.Name)
	}
	return names
}

func (o *opConverter) addPredicateTrait(trait *record) {
	code := o.condition(trait.Record("predicate"))
	o.rules.conditions = append(o.rules.conditions, condition{o.expr(code, o.scope), nounOf(trait)})
	switch {
	case trait.IsA("AllTypesMatch"):
		o.rules.equate(trait.Texts("values"))
	case trait.IsA("TypesMatchWith"):
		transform := o.expr(trait.Text("transformer"), o.scope)
		o.rules.relations = append(o.rules.relations, relation{trait.Text("lhs"), trait.Text("rhs"), transform})
	case trait.IsA("ShapedTypeMatchesElementCountAndTypes"):
		transform := o.expr("getElementTypeOrSelf($_self)", o.scope)
		o.rules.relations = append(o.rules.relations, relation{trait.Text("shaped"), trait.Text("elements"), transform})
	}
}

func (r *rules) equate(names []string) {
	for _, from := range names {
		for _, to := range names {
			if from != to {
				r.relations = append(r.relations, relation{from: from, to: to})
			}
		}
	}
}

// inferTypes fills in what the custom form leaves out, as far as that can be told.
func (r rules) inferTypes(b *ir.Builder) {
	op := b.Op
	if !countResults(b) {
		b.GiveUp()
		return
	}
	r.relate(op)
	for name, builder := range r.built {
		if !slices.ContainsFunc(r.relations, func(rel relation) bool { return rel.to == name }) {
			fill(op, name, func() ir.Type { return builder.Type(nil) })
		}
	}
	r.relate(op)
	if r.bufferResult && len(op.Results) > 0 && op.Result().Type == nil {
		b.GiveUp()
	}
}

// countResults sizes a group of results whose types are not written by the names that it is given.
func countResults(b *ir.Builder) (ok bool) {
	defs := b.Op.Def.Results
	for i, def := range defs {
		if def.Arity == parser.One || def.Derivation == nil || len(b.Op.ResultGroup(def.Name)) > 0 {
			continue
		}
		spare := b.NamedResults() - len(b.Op.Results)
		if spare > 0 && i < len(defs)-1 {
			return false
		} else if spare > 0 {
			b.SetResults(make([]ir.Type, spare))
		}
	}
	return true
}

func (r rules) relate(op *ir.Op) {
	for changed := true; changed; {
		changed = false
		for _, rel := range r.relations {
			changed = fill(op, rel.to, func() ir.Type { return rel.typeIn(op) }) || changed
		}
	}
}

func (rel relation) typeIn(op *ir.Op) ir.Type {
	var from ir.Type
	switch v := varNamed(op, rel.from); {
	case v == nil:
	case v.Kind == parser.AttributeVar:
		from = ir.TypeOf(op.Attr(rel.from))
	case v.Arity != parser.Variadic || rel.transform == nil: // a transform of a group takes all its types at once
		from = op.TypeOf(rel.from)
	}
	if from == nil || rel.transform == nil {
		return from
	}
	return rel.transform.Type(from)
}

func varNamed(op *ir.Op, name string) *parser.Var {
	vars := op.Def.Syntax.Vars
	if i := slices.IndexFunc(vars, func(v parser.Var) bool { return v.Name == name }); i >= 0 {
		return &vars[i]
	}
	return nil
}

// fill gives a type to the members of a group that have none, and reports whether that changed any.
func fill(op *ir.Op, name string, find func() ir.Type) (changed bool) {
	if varNamed(op, name) == nil {
		return false
	}
	give := func(t *ir.Type) {
		if *t == nil {
			*t = find()
			changed = changed || *t != nil
		}
	}
	uses, results := op.Operands(name), op.ResultGroup(name)
	for i := range uses {
		give(&uses[i].Type)
	}
	for i := range results {
		give(&results[i].Type)
	}
	return changed
}

func (r rules) verify(c *ir.Checker, op *ir.Op) {
	checkUnwrittenOperands(c, op)
	for _, like := range r.alike {
		like.check(c, op)
	}
	for _, condition := range r.conditions {
		if condition.HoldsFor(op) == ir.False {
			c.Errorf(op.NameSpan(), ir.CodeType, "%s breaks a rule of its definition: %s", op.Name(), condition.summary)
		}
	}
	checkTerms(c, op)
}

// checkUnwrittenOperands holds the values of operands whose types are unknown against their constraints.
func checkUnwrittenOperands(c *ir.Checker, op *ir.Op) {
	for _, def := range op.Def.Operands {
		for _, use := range op.Operands(def.Name) {
			if t := cxx.TypeOfUse(&use); use.Type == nil && t != nil && !def.Allows(t) {
				c.Errorf(use.Span(), ir.CodeType, "the %s of %s must be %s, but %s has type %s",
					source.Quote(def.Name), op.Name(), def.Noun, use.Ref(), t)
			}
		}
	}
}

func (like likeness) check(c *ir.Checker, op *ir.Op) {
	var types []ir.Type
	for i := range op.Uses {
		types = append(types, cxx.TypeOfUse(&op.Uses[i]))
	}
	members := "operands"
	if like.withResults {
		types, members = append(types, ir.ValueTypes(op.Results)...), "operands and results"
	}
	types = slices.DeleteFunc(types, func(t ir.Type) bool { return t == nil })
	for _, t := range types {
		if !like.mayAgree(types[0], t) {
			c.Errorf(op.NameSpan(), ir.CodeType, "the %s of %s need one %s, but there are %s and %s",
				members, op.Name(), like.aspect, types[0], t)
		}
	}
}
