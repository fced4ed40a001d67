package llvm

import (
	"cmp"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// vector.print becomes calls into libmlir_c_runner_utils.

func init() { register(map[string]flat.Rule{"vector.print": lowerPrint}) }

var punctuation = map[string]string{
	"newline": "printNewline", "comma": "printComma", "open": "printOpen", "close": "printClose",
}

func lowerPrint(b *flat.Builder, op *ir.Op) {
	if op.Attr("stringLiteral") != nil {
		b.Call("printString", []*flat.Value{cString(b, "print_text", op.Keyword("stringLiteral"))})
		return
	}
	if t, ok := op.TypeOf("source").(*ir.Vector); ok {
		printRows(b, t.Element, flat.Leading(t), b.Operands("source"))
	} else if len(op.Uses) > 0 {
		printScalar(b, op.TypeOf("source"), b.Operand("source"))
	}
	if mark := punctuation[cmp.Or(op.Keyword("punctuation"), "newline")]; mark != "" {
		b.Call(mark, nil)
	}
}

// printRows prints a vector as nested lists. shape counts its rows.
func printRows(b *flat.Builder, element ir.Type, shape []int64, rows []*flat.Value) {
	b.Call("printOpen", nil)
	if len(shape) == 0 {
		printLanes(b, element, rows[0])
	} else {
		size := len(rows) / int(shape[0])
		for first := 0; first < len(rows); first += size {
			if first > 0 {
				b.Call("printComma", nil)
			}
			printRows(b, element, shape[1:], rows[first:][:size])
		}
	}
	b.Call("printClose", nil)
}

func printLanes(b *flat.Builder, element ir.Type, row *flat.Value) {
	t := row.Type.(*ir.Vector)
	count := b.Scaled(t, t.Len())
	printLane := func(lane *flat.Value) { printScalar(b, element, b.Lane(row, lane)) }
	printLane(b.Const(0))
	if count.Is(1) {
		return
	}
	rest := flat.Range{Name: "lane", Lower: b.Const(1), Upper: count, Step: b.Const(1)}
	b.For(rest, nil, func(lane *flat.Value, _ []*flat.Value) []*flat.Value {
		b.Call("printComma", nil)
		printLane(lane)
		return nil
	})
}

func printScalar(b *flat.Builder, t ir.Type, v *flat.Value) {
	printer := "print" + strings.ToUpper(t.String())
	switch n, isInt := t.(ir.Int); {
	case t == ir.F32, t == ir.F64:
	case t == ir.F16, t == ir.BF16:
		v = b.Convert(flat.Bitcast, v, ir.I16)
	case t == ir.Index, isInt && n.Width <= 64 && n.Sign == ir.Unsigned:
		printer, v = "printU64", b.Resize(flat.ZExt, v, ir.I64)
	case isInt && n.Width == 1:
		printer, v = "printI64", b.Resize(flat.ZExt, v, ir.I64)
	case isInt && n.Width <= 64:
		printer, v = "printI64", b.Resize(flat.SExt, v, ir.I64)
	default:
		b.Refuse("the runtime library has no function that prints %s", t)
	}
	b.Call(printer, []*flat.Value{v})
}
