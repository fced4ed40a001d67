package ods

import (
	"slices"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// rules are what an op's traits say of its types.
type rules struct {
	relations  []relation
	ties       []tie
	conditions []condition
	alike      []likeness
	built      map[string]*cxx.Expr // the types that follow from their constraints alone

	others []func(*ir.Checker, *ir.Op)

	genericAttrs []ir.AttrDef // that only the generic form needs
	isReadByHand bool
	isFunction   bool
	segmentAttrs []string // which the parser fills in
	bufferResult bool     // the lints follow its result, and need the type
}

// relation gives the type of an operand or a result from that of another, or of an attribute.
type relation struct {
	from, to  string
	transform *cxx.Expr // nil if they are the same
}

// tie gives each member of one group the type of the same member of another.
type tie struct{ from, to string }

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
	switch lhs, rhs := trait.Text("lhs"), trait.Text("rhs"); {
	case trait.IsA("AllTypesMatch") && o.areGroups(trait.Texts("values")...):
		o.rules.tieAll(trait.Texts("values"))
	case trait.IsA("TypesMatchWith") && o.areGroups(lhs, rhs) && oneLine(trait.Text("transformer")) == "$_self":
		o.rules.tieAll([]string{lhs, rhs})
	case trait.IsA("AllTypesMatch"):
		o.rules.equate(trait.Texts("values"))
	case trait.IsA("TypesMatchWith"):
		transform := o.expr(trait.Text("transformer"), o.scope)
		o.rules.relations = append(o.rules.relations, relation{lhs, rhs, transform})
	case trait.IsA("ShapedTypeMatchesElementCountAndTypes"):
		transform := o.expr("getElementTypeOrSelf($_self)", o.scope)
		o.rules.relations = append(o.rules.relations, relation{trait.Text("shaped"), trait.Text("elements"), transform})
	}
}

func (o *opConverter) areGroups(names ...string) bool {
	groups := 0
	for _, v := range slices.Concat(o.def.Operands, o.def.Results) {
		if v.Arity == parser.Variadic && slices.Contains(names, v.Name) {
			groups++
		}
	}
	return groups == len(names)
}

func (r *rules) tieAll(names []string) {
	for _, from := range names {
		for _, to := range names {
			if from != to {
				r.ties = append(r.ties, tie{from, to})
			}
		}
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
