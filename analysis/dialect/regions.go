package dialect

import (
	"iter"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// What loops and conditionals share.

// readIterArgs reads "iter_args(%a = %x) -> (T)", if it is there.
func readIterArgs(r *parser.Reader, region, inits string) {
	first := r.Peek()
	if !r.Accept("iter_args") {
		return
	}
	values := r.Assignments(region, inits)
	r.Expect("->")
	types := r.ResultTypes("results")
	if types != values {
		r.Failf(r.Since(first), "the loop carries %s, but lists %s",
			source.Count(values, "value"), source.Count(types, "type"))
	}
}

// carriedType gives each initial value the type of the result that it becomes.
var carriedType = derived(anyType, ir.TiedTo("results"))

func checkCarried(c *ir.Checker, op *ir.Op, inits []ir.Use) {
	if len(inits) != len(op.Results) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this loop starts with %s but has %s",
			source.Count(len(inits), "value"), source.Count(len(op.Results), "result"))
	}
}

// checkYield checks what a one-block region of op hands back.
func checkYield(c *ir.Checker, op *ir.Op, region *ir.Region, want []ir.Type) {
	def := op.Def.RegionDef(slices.Index(op.Regions, region))
	checkBlockYield(c, region.Entry(), def, want)
}

func checkBlockYield(c *ir.Checker, block *ir.Block, def *ir.RegionDef, want []ir.Type) {
	op := block.Region.Op
	switch last := block.Last(); {
	case last.Has(ir.Terminator):
		if def.Terminator == "" || last.Name() == def.Terminator {
			checkYielded(c, last, last.Uses, want)
		}
	case last.MayHave(ir.Terminator) || block.Region.Node.Unclosed:
	case len(want) > 0 && def.Implicit && op.Node.Form == parser.Custom:
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this region must end by yielding (%s)", ir.Join(want))
	}
}

// checkYielded checks the values that a terminator hands to the op around it.
func checkYielded(c *ir.Checker, terminator *ir.Op, values []ir.Use, want []ir.Type) {
	parent := terminator.Parent()
	checkPassed(c, terminator, values, want, "the "+parent.Name()+" around it needs", parent.NameSpan())
}

// checkAlternatives checks that each of op's regions, of which one runs, yields its results.
func checkAlternatives(c *ir.Checker, op *ir.Op) {
	results := ir.ValueTypes(op.Results)
	for i, region := range op.Regions {
		if region.Entry() != nil {
			checkBlockYield(c, region.Entry(), op.Def.RegionDef(i), results)
		} else if len(results) > 0 {
			c.Errorf(op.NameSpan(), ir.CodeRegion, "%s has results, so it needs an else region to yield them too",
				op.Name())
		}
	}
}

// thenAndElse declares the regions of a conditional.
func thenAndElse(terminator string) []ir.RegionDef {
	then := ir.RegionDef{Name: "thenRegion", OneBlock: true, Terminator: terminator, Implicit: true, Args: noArguments}
	otherwise := then
	otherwise.Name = "elseRegion"
	otherwise.Arity = parser.Optional
	return []ir.RegionDef{then, otherwise}
}

// loopBody declares the region of a loop.
func loopBody(terminator string, args func(*ir.Op) []ir.Type) []ir.RegionDef {
	return []ir.RegionDef{{Name: "region", OneBlock: true, Terminator: terminator, Implicit: true, Args: args}}
}

// indexTypes returns the types of n induction variables.
func indexTypes(n int) []ir.Type { return slices.Repeat([]ir.Type{ir.Index}, n) }

// readInductionVariables reads the (%i, %j) of a loop nest, and returns how many there are.
func readInductionVariables(r *parser.Reader) int {
	return r.List("(", ")", func() { r.Binding("region") })
}

// readPerLoop reads a list, which must have an entry for each loop of a nest.
func readPerLoop(r *parser.Reader, loops int, list func() int) {
	open := r.Peek()
	entries := list()
	if entries != loops {
		r.Failf(r.Since(open), "this list has %s for %s", source.Count(entries, "entry"), source.Count(loops, "loop"))
	}
}

// readArrow reads "-> types", if it is there.
func readArrow(r *parser.Reader) {
	if r.Accept("->") {
		r.ResultTypes("results")
	}
}

// readThenAndElse reads what follows the condition of a conditional.
func readThenAndElse(r *parser.Reader) {
	readArrow(r)
	r.Region("thenRegion")
	if r.Accept("else") {
		r.Region("elseRegion")
	}
	r.AttrDict()
}

// piecesOf yields the pieces of one role that the custom form has for a variable.
func piecesOf(op *ir.Op, role parser.Role, variable string) iter.Seq2[parser.Piece, source.Span] {
	slot := op.Def.Syntax.Slot(variable)
	return func(yield func(parser.Piece, source.Span) bool) {
		for piece, span := range op.Pieces(role) {
			if piece.Slot == slot && !yield(piece, span) {
				return
			}
		}
	}
}

func countPieces(op *ir.Op, role parser.Role, variable string) (count int) {
	for range piecesOf(op, role, variable) {
		count++
	}
	return count
}
