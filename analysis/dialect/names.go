package dialect

import (
	"maps"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// CodeUnknownOp marks an op that its dialect does not have.
const CodeUnknownOp source.Code = "unknown-op"

// CheckName reports an op that goes by a former name, or that cannot exist.
func (r *Registry) CheckName(c *ir.Checker, op *ir.Op) {
	for piece, span := range op.Pieces(parser.Name) {
		written := piece.Text
		if op.Node.Form == parser.Generic {
			written, span = written[1:len(written)-1], source.Span{Start: span.Start + 1, End: span.End - 1}
		}
		if def := r.renamed[written]; def != nil {
			c.Outdatedf(span, "MLIR 22 calls this op %s", def.Name).Fix("Write "+def.Name, span, def.Name)
		} else if r.ops[op.Name()] == nil && op.Fault == nil && !checkRemoved(c, op, span) {
			r.checkUnknown(c, op, written, span)
		}
	}
}

func (r *Registry) checkUnknown(c *ir.Checker, op *ir.Op, written string, span source.Span) {
	bare := !strings.Contains(written, ".")
	if bare && (op.Parent().Def == nil || op.Node.Form == parser.Generic) || !bare && !r.dialects[op.Dialect()].Complete {
		return // a foreign op may choose any default dialect for its regions
	}
	if bare && op.Name() != written && !r.dialects[op.Dialect()].Complete {
		return
	}
	meant := source.Closest(op.Name(), maps.Keys(r.ops))
	for _, dialect := range []string{"builtin.", "func."} {
		if r.ops[dialect+written] != nil {
			meant = dialect + written
		}
	}
	if meant == "" {
		c.Errorf(span, CodeUnknownOp, "there is no op %s", source.Quote(written))
		return
	}
	c.Errorf(span, CodeUnknownOp, "there is no op %s here; did you mean %s?", source.Quote(written), meant).Fix("Write "+meant, span, meant)
}
