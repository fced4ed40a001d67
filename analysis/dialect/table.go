// Package dialect is the table of the ops that are understood in full. Each
// entry holds an op's summary, syntax and rules together. Any other op is foreign.
package dialect

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// CodeUnknownOp marks an op that its dialect does not have.
const CodeUnknownOp source.Code = "unknown-op"

// complete lists the dialects of which every op is known, so that any other is a mistake.
var complete = []string{"builtin", "func", "memref", "arith", "math", "index", "ub", "cf", "scf", "affine"}

var (
	defs    = map[string]*ir.Def{}
	renamed = map[string]*ir.Def{}
)

// register adds ops to the table. Each dialect's file calls it from init.
func register(ops ...*ir.Def) {
	for _, def := range ops {
		if err := def.Compile(directives); err != nil {
			panic(fmt.Sprintf("format of %s: %v", def.Name, err))
		}
		defs[def.Name] = def
		for _, name := range def.Formerly {
			renamed[name] = def
		}
	}
}

// directives are the custom<...> elements that formats may use.
var directives = map[string]parser.Directive{
	"DynamicIndexList": func(r *parser.Reader, vars []string) { r.MixedList("[", "]", vars[0], vars[1]) },
	"Basis":            func(r *parser.Reader, vars []string) { r.MixedList("(", ")", vars[0], vars[1]) },
	"OutputShape":      readOutputShape,
	"BareMap":          func(r *parser.Reader, vars []string) { r.BareMap(vars[0]) },
	"MapInputs":        func(r *parser.Reader, vars []string) { readMapInputs(r, vars[0], vars[1]) },
	"Subscripts":       func(r *parser.Reader, vars []string) { readSubscripts(r, vars[0], vars[1]) },
}

// Lookup returns the definition of an op by its full name, or nil if it is foreign.
func Lookup(name string) *ir.Def { return defs[name] }

// All yields every known op, in the order of their names.
func All() iter.Seq[*ir.Def] {
	return slices.Values(slices.SortedFunc(maps.Values(defs), func(a, b *ir.Def) int { return strings.Compare(a.Name, b.Name) }))
}

// Table is the syntax of the known ops.
var Table parser.Table = table{}

type table struct{}

func (table) Syntax(name string) *parser.Syntax {
	def := defs[name]
	if def == nil {
		def = renamed[name]
	}
	if def == nil {
		return nil
	}
	return &def.Syntax
}

// CheckName reports an op that goes by a former name, or that cannot exist.
func CheckName(c *ir.Checker, op *ir.Op) {
	for piece, span := range op.Pieces(parser.Name) {
		written := piece.Text
		if op.Node.Form == parser.Generic {
			written, span = written[1:len(written)-1], source.Span{Start: span.Start + 1, End: span.End - 1}
		}
		if def := renamed[written]; def != nil {
			c.Outdatedf(span, "MLIR 22 calls this op %s", def.Name).Fix("Write "+def.Name, span, def.Name)
		} else if defs[op.Name()] == nil && op.Fault == nil && !checkRemoved(c, op, span) {
			checkUnknown(c, op, written, span)
		}
	}
}

func checkUnknown(c *ir.Checker, op *ir.Op, written string, span source.Span) {
	bare := !strings.Contains(written, ".")
	if bare && (op.Parent().Def == nil || op.Node.Form == parser.Generic) || !bare && !slices.Contains(complete, op.Dialect()) {
		return // a foreign op may choose any default dialect for its regions
	}
	if bare && op.Name() != written && !slices.Contains(complete, op.Dialect()) {
		return
	}
	meant := source.Closest(op.Name(), maps.Keys(defs))
	for _, dialect := range []string{"builtin.", "func."} {
		if defs[dialect+written] != nil {
			meant = dialect + written
		}
	}
	if meant == "" {
		c.Errorf(span, CodeUnknownOp, "there is no op %s", source.Quote(written))
		return
	}
	c.Errorf(span, CodeUnknownOp, "there is no op %s here; did you mean %s?", source.Quote(written), meant).Fix("Write "+meant, span, meant)
}
