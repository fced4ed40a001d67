package ods

import (
	"cmp"
	"strings"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
)

// predicateKey identifies an expression, so that the ops with one constraint parse it once.
type predicateKey struct{ code, namespace string }

func (c *converter) expr(code string, scope cxx.Scope) *cxx.Expr {
	key := predicateKey{code, scope.Namespace}
	if c.predicates[key] == nil {
		c.predicates[key] = cxx.New(code, scope)
	}
	return c.predicates[key]
}

// predicateOf returns that of a constraint, or nil if it allows all.
func (c *converter) predicateOf(constraint *record, scope cxx.Scope) ir.Predicate {
	code := c.condition(constraint.Record("predicate"))
	if code == "(true)" {
		return nil
	}
	return c.expr(code, scope)
}

// unknownCondition is C++ that has no value here.
const unknownCondition = "(unknown)"

// condition returns the C++ that a Pred stands for.
func (c *converter) condition(pred *record) string {
	if pred == nil {
		return "(true)"
	}
	code, isKnown := c.conditions[pred]
	if !isKnown {
		code = c.substituted(pred, nil, new(int))
		c.conditions[pred] = code
	}
	return code
}

// substitution is a SubstLeaves around a predicate, and those around it in turn.
type substitution struct {
	pattern, replacement string
	outer                *substitution
}

func (s *substitution) apply(code string) string {
	const longest = 1 << 16
	for ; s != nil && s.pattern != ""; s = s.outer {
		if len(code)+strings.Count(code, s.pattern)*len(s.replacement) > longest {
			return unknownCondition
		}
		code = strings.ReplaceAll(code, s.pattern, s.replacement)
	}
	return code
}

func (c *converter) substituted(pred *record, s *substitution, size *int) string {
	const mostPredicates = 2000
	*size++
	if *size > mostPredicates {
		return unknownCondition
	}
	if !pred.IsA("CombinedPred") {
		return s.apply(cmp.Or(pred.Text("predExpr"), unknownCondition))
	}
	kind := pred.Record("kind")
	if kind == nil {
		return unknownCondition
	}
	if kind.Name == "PredCombinerSubstLeaves" {
		s = &substitution{pred.Text("pattern"), pred.Text("replacement"), s}
	}
	var parts []string
	for _, child := range pred.Records("children") {
		parts = append(parts, c.substituted(child, s, size))
	}
	switch kind.Name {
	case "PredCombinerAnd", "PredCombinerSubstLeaves":
		return "(" + cmp.Or(strings.Join(parts, " && "), "true") + ")"
	case "PredCombinerOr":
		return "(" + cmp.Or(strings.Join(parts, " || "), "false") + ")"
	case "PredCombinerNot":
		return "(!" + strings.Join(parts, "") + ")"
	case "PredCombinerConcat":
		return "(" + s.apply(pred.Text("prefix")) + strings.Join(parts, "") + s.apply(pred.Text("suffix")) + ")"
	}
	return unknownCondition
}

// nounOf says what a constraint allows, in its author's words.
func nounOf(constraint *record) string {
	return cmp.Or(oneLine(constraint.Text("summary")), "what its definition allows")
}
