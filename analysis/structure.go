package analysis

import (
	"cmp"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

// checkPlacement checks that a known op may stand where it does.
func checkPlacement(c *ir.Checker, op *ir.Op) {
	parent := op.Parent()
	switch {
	case op.Has(ir.Terminator) && op.Block.Last() != op && !isJunk(op.Block.Region.OpAt(op.Index()+1)):
		c.Errorf(op.NameSpan(), ir.CodeTerminator, "%s ends its block, but more ops follow it", op.Name())
	case hasWrongParent(op):
		c.Errorf(op.NameSpan(), ir.CodePlacement, "%s belongs directly in %s, not in %s",
			op.Name(), strings.Join(op.Def.Parents, " or "), parent.Name())
	case parent.Def != nil && op.Has(ir.Symbol) && op.SymbolName() != "" && !parent.Has(ir.SymbolTable):
		c.Errorf(op.NameSpan(), ir.CodePlacement, "%s defines a symbol, so it belongs in a module, not in %s",
			op.Name(), parent.Name())
	}
}

// hasWrongParent reports whether op names the parents that it can have, and its own is surely none of them.
func hasWrongParent(op *ir.Op) bool {
	parent := op.Parent()
	if len(op.Def.Parents) == 0 || slices.Contains(op.Def.Parents, parent.Name()) {
		return false
	}
	return parent.Def != nil || isOfAnotherDialect(parent, op.Dialect())
}

// isOfAnotherDialect reports whether an op without a definition is surely not of a dialect:
// neither a misspelling of one of its ops, nor an op that a later MLIR adds to it.
func isOfAnotherDialect(op *ir.Op, dialect string) bool {
	hasPrefix := op.Dialect() != op.Name()
	isNear := op.Dialect() == dialect || source.IsOneSlipFrom(op.Dialect(), dialect)
	return op.Fault == nil && hasPrefix && !isNear
}

// isJunk reports whether op is text that is no op, and so already has its error.
func isJunk(op *ir.Op) bool { return op != nil && op.Name() == "" }

// checkRegions checks the braces, labels and terminators of op's regions. These
// faults stand apart from the op's own, so each is reported.
func checkRegions(c *ir.Checker, op *ir.Op) {
	for i, region := range op.Regions {
		if region.Node.Unclosed {
			open := region.Span().Start
			brace := source.Span{Start: open, End: open + 1}
			c.Report(source.Errorf(brace, grammar.CodeSyntax, "this '{' is never closed"))
		}
		for _, block := range region.Blocks {
			var own ir.Checker
			if block.Label != nil {
				checkLabel(&own, block)
			}
			if op.Def != nil && !op.Has(ir.Graph) && !region.Node.Unclosed {
				checkTerminator(&own, block, op.Def.RegionDef(i))
			}
			for _, d := range own.Found {
				c.Report(d)
			}
		}
	}
}

func checkLabel(c *ir.Checker, block *ir.Block) {
	if block.Fault != nil {
		c.Report(block.Fault)
	}
	if first := block.Region.BlockNamed(block.Label.Name); first != block {
		c.Errorf(block.Span(), CodeRedefined, "%s is already defined", block.Label.Name).
			Note(first.Span(), "first defined here")
	}
	checkNew(c, block.Args)
}

func checkTerminator(c *ir.Checker, block *ir.Block, def *ir.RegionDef) {
	owner, last := block.Region.Op, block.Last()
	wanted := cmp.Or(def.Terminator, "a terminator")
	mayBeLeftOut := def.Implicit && owner.Node.Form == parser.Custom
	switch {
	case last != nil && last.Def == nil:
		dialect, _, _ := strings.Cut(def.Terminator, ".")
		if def.Terminator != "" && def.OneBlock && !mayBeLeftOut && isOfAnotherDialect(last, dialect) {
			c.Errorf(owner.NameSpan(), ir.CodeTerminator, "a block of %s ends with %s, not %s",
				owner.Name(), wanted, last.Name()).Note(last.NameSpan(), "the block ends here")
		}
	case last.Has(ir.Terminator):
		// A terminator that names its parents has said so itself.
		if def.Terminator != "" && last.Name() != wanted && !hasWrongParent(last) {
			c.Errorf(last.NameSpan(), ir.CodeTerminator, "a block of %s ends with %s, not %s",
				owner.Name(), wanted, last.Name())
		}
	case mayBeLeftOut:
	case last == nil:
		at := block.Span()
		if def.OneBlock {
			at = owner.NameSpan()
		}
		c.Errorf(at, ir.CodeTerminator, "this block of %s is empty, but needs at least %s", owner.Name(), wanted)
	default:
		c.Errorf(last.NameSpan(), ir.CodeTerminator, "the block ends after this op, without %s", wanted)
	}
}
