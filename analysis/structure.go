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
	switch parents := op.Def.Parents; {
	case op.Has(ir.Terminator) && op.Block.Last() != op && !isJunk(op.Block.Region.OpAt(op.Index()+1)):
		c.Errorf(op.NameSpan(), ir.CodeTerminator, "%s ends its block, but more ops follow it", op.Name())
	case parent.Def == nil:
	case len(parents) > 0 && !slices.Contains(parents, parent.Name()):
		c.Errorf(op.NameSpan(), ir.CodePlacement, "%s belongs directly in %s, not in %s", op.Name(), strings.Join(parents, " or "), parent.Name())
	case op.Has(ir.Symbol) && op.SymbolName() != "" && !parent.Has(ir.SymbolTable):
		c.Errorf(op.NameSpan(), ir.CodePlacement, "%s defines a symbol, so it belongs in a module, not in %s", op.Name(), parent.Name())
	}
}

// isJunk reports whether op is text that is no op, and so already has its error.
func isJunk(op *ir.Op) bool { return op != nil && op.Name() == "" }

// checkRegions checks the braces, labels and terminators of op's regions. These
// faults stand apart from the op's own, so each is reported.
func checkRegions(c *ir.Checker, op *ir.Op) {
	for i, region := range op.Regions {
		if region.Node.Unclosed {
			open := region.Span().Start
			c.Report(source.Errorf(source.Span{Start: open, End: open + 1}, grammar.CodeSyntax, "this '{' is never closed"))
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
		c.Errorf(block.Span(), CodeRedefined, "%s is already defined", block.Label.Name).Note(first.Span(), "first defined here")
	}
	checkNew(c, block.Args)
}

func checkTerminator(c *ir.Checker, block *ir.Block, def *ir.RegionDef) {
	owner, last := block.Region.Op, block.Last()
	wanted := cmp.Or(def.Terminator, "a terminator")
	switch {
	case last != nil && last.Def == nil:
	case last.Has(ir.Terminator):
		// A terminator that names its parents has said so itself.
		if def.Terminator != "" && last.Name() != wanted && (len(last.Def.Parents) == 0 || slices.Contains(last.Def.Parents, owner.Name())) {
			c.Errorf(last.NameSpan(), ir.CodeTerminator, "a block of %s ends with %s, not %s", owner.Name(), wanted, last.Name())
		}
	case def.Implicit && owner.Node.Form == parser.Custom:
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
