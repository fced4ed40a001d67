package analysis

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Codes of the faults in the use of names.
const (
	CodeUndefined source.Code = "undefined"
	CodeRedefined source.Code = "redefined"
	CodeUseType   source.Code = "use-type"
	CodeDominance source.Code = "dominance"
	CodeIsolation source.Code = "isolation"
)

// checkUses checks that each value and block that op names exists and may be used there.
func checkUses(c *ir.Checker, op *ir.Op) {
	if op.Def == nil && op.Node.Form != parser.Generic {
		return // what looks like a use in foreign syntax need not be one
	}
	const mostErrors = 100 // of one op
	var missing []string
	for i := 0; i < len(op.Uses) && len(c.Found) < mostErrors; i++ {
		use := &op.Uses[i]
		if v := use.Value(); v != nil {
			checkUse(c, use, v)
		} else if !slices.Contains(missing, use.Ref()) {
			missing = append(missing, use.Ref())
			c.Report(undefined(use))
		}
	}
	for _, successor := range op.Successors() {
		if successor.Block == nil {
			c.Errorf(successor.Span, CodeUndefined, "this region has no block %s", successor.Name)
		} else if successor.Block.Index() == 0 {
			const message = "%s is the entry block, which nothing may branch to"
			c.Errorf(successor.Span, ir.CodeRegion, message, successor.Name)
		}
	}
}

func undefined(use *ir.Use) *source.Diagnostic {
	return source.Errorf(use.Span(), CodeUndefined, "%s is not defined here", use.Ref())
}

func checkUse(c *ir.Checker, use *ir.Use, v *ir.Value) {
	user, isolated := use.Op, (*ir.Op)(nil)
	for !definesFor(v, user.Block.Region) {
		user = user.Parent()
		if user.Has(ir.Isolated) {
			isolated = user
		}
	}
	switch {
	case !ir.MayEqual(use.Type, v.Type):
		span, written := use.TypeSpan()
		verb := "needed"
		if written {
			verb = "written"
		}
		c.Errorf(span, CodeUseType, "%s has type %s, but %s is %s here", use.Ref(), v.Type, use.Type, verb).
			Note(v.Span(), "defined here")
	case isolated != nil:
		const message = "%s is defined outside this %s, which can only use its own values"
		c.Errorf(use.Span(), CodeIsolation, message, use.Ref(), isolated.Name()).Note(v.Span(), "defined here")
	case use.Op.Block.Reachable() && !dominates(v, user):
		c.Errorf(use.Span(), CodeDominance, "%s is not defined on every path to this use", use.Ref()).
			Note(v.Span(), "defined here")
	}
}

// definesFor reports whether v belongs to region. An opaque op's regions share the values that it binds.
func definesFor(v *ir.Value, region *ir.Region) bool {
	return v.Block.Region == region || v.Op == nil && v.Block.Region.Op == region.Op
}

// dominates reports whether v is defined whenever user, an op of its region, runs.
func dominates(v *ir.Value, user *ir.Op) bool {
	switch {
	case user.Parent().MayHave(ir.Graph):
		return true
	case v.Block != user.Block:
		return v.Block.Dominates(user.Block)
	}
	return v.Op == nil || v.Op.Index() < user.Index()
}

// checkDefinitions checks that the values and the symbol that op defines are new.
func checkDefinitions(c *ir.Checker, op *ir.Op) {
	checkNew(c, op.Results)
	if op.Def != nil {
		for _, region := range op.Regions {
			if region.Entry() != nil { // the names in a declaration define nothing
				checkNew(c, region.Bound)
			}
		}
	}
	name := op.SymbolName()
	if name == "" || !op.Has(ir.Symbol) || !op.Parent().Has(ir.SymbolTable) {
		return
	}
	if first := op.Parent().Symbol(name); first != op {
		c.Errorf(op.SymbolSpan(), CodeRedefined, "%s is already defined", lex.SymbolToken(name)).
			Note(first.SymbolSpan(), "first defined here")
	}
}

// checkNew reports even after another error of the op, as a name that is taken explains the errors at its uses.
func checkNew(c *ir.Checker, values []ir.Value) {
	for i := range values {
		if first := values[i].Shadowed(); first != nil {
			again := source.Errorf(values[i].Span(), CodeRedefined, "%s is already defined", first.Name())
			c.Report(again).Note(first.Span(), "first defined here")
			return
		}
	}
}
