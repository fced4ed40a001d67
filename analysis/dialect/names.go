package dialect

import (
	"maps"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The codes of an op that its dialect does not have, and of one whose dialect looks misspelt.
const (
	CodeUnknownOp      source.Code = "unknown-op"
	CodeUnknownDialect source.Code = "unknown-dialect"
)

// CheckName reports an op that goes by a former name, or that cannot exist.
func (r *Registry) CheckName(c *ir.Checker, op *ir.Op) {
	for piece, span := range op.Pieces(parser.Name) {
		written := piece.Text
		if op.Def != nil && written == op.Def.Name {
			return
		}
		if op.Node.Form == parser.Generic {
			written, span = written[1:len(written)-1], source.Span{Start: span.Start + 1, End: span.End - 1}
		}
		switch def := r.renamed[written]; {
		case def != nil && r.ops[written] == nil:
			c.Outdatedf(span, "MLIR 22 calls this op %s", def.Name).Fix("Write "+def.Name, span, def.Name)
		case r.ops[op.Name()] != nil || op.Fault != nil || checkRemoved(c, op, span):
		case r.cannotExist(op, written):
			r.reportUnknown(c, op, written, span)
		default:
			r.checkDialect(c, written, span)
		}
	}
}

func (r *Registry) cannotExist(op *ir.Op, written string) bool {
	dialect := r.dialects[op.Dialect()]
	if dialect.AllowsUnknown && op.Node.Form == parser.Generic {
		return false
	}
	isMissing := dialect.Complete && !slices.Contains(dialect.Unread, op.Name())
	if strings.Contains(written, ".") {
		return isMissing
	}
	parent := op.Parent().Def
	if parent == nil || op.Node.Form == parser.Generic || parent.Loaded != nil && parent.DefaultDialect == "" {
		return false // C++ may choose any default dialect for the regions of an op
	}
	return isMissing || op.Name() == written
}

func (r *Registry) reportUnknown(c *ir.Checker, op *ir.Op, written string, span source.Span) {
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
	c.Errorf(span, CodeUnknownOp, "there is no op %s here; did you mean %s?", source.Quote(written), meant).
		Fix("Write "+meant, span, meant)
}

// checkDialect warns of a name that one slip in its dialect keeps from being a known op.
func (r *Registry) checkDialect(c *ir.Checker, written string, span source.Span) {
	prefix, rest, _ := strings.Cut(written, ".")
	if _, isKnown := r.dialects[prefix]; isKnown {
		return
	}
	for _, meant := range r.names {
		if isMisspelt(prefix, meant) && r.ops[meant+"."+rest] != nil {
			span.End = span.Start + len(prefix)
			d := source.Errorf(span, CodeUnknownDialect, "no dialect %s is known; did you mean %s.%s?",
				source.Quote(prefix), meant, rest)
			d.Severity = source.Warning
			c.Report(d.Fix("Write "+meant, span, meant))
			return
		}
	}
}

// isMisspelt tells a slip from the name of another dialect. Short names are near each other by chance, as
// gpu and tpu are, so only swapped letters count there. Dialects are also named by adding a letter or a digit
// at either end of another's name.
func isMisspelt(written, meant string) bool {
	const shortest = 5
	switch {
	case !source.IsOneSlipFrom(written, meant):
		return false
	case len(written) == len(meant) && sortedLetters(written) == sortedLetters(meant):
		return true
	case len(meant) < shortest:
		return false
	case strings.HasSuffix(written, meant):
		return written[0] == meant[0]
	case strings.HasPrefix(written, meant):
		return written[len(meant)] == meant[len(meant)-1]
	}
	return true
}

func sortedLetters(word string) string { return string(slices.Sorted(slices.Values([]byte(word)))) }
