package interp

import (
	"cmp"
	"math"
	"strconv"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// What programs print is spelt as MLIR's runtime libraries spell it.

func init() { register(compilePrint, "vector.print") }

var punctuation = map[string]string{"newline": "\n", "comma": ", ", "open": "( ", "close": " )"}

// speller appends the text of the words of one number.
type speller func(text []byte, words []word) []byte

// appendFloat is C's %g.
func appendFloat(text []byte, x float64) []byte {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return strconv.AppendFloat(text, x, 'g', 6, 64)
	}
	if math.Signbit(x) {
		text = append(text, '-')
	}
	if math.IsNaN(x) {
		return append(text, "nan"...)
	}
	return append(text, "inf"...)
}

// spellerOf returns how a number of type t is printed.
func (c *compiler) spellerOf(t ir.Type) speller {
	if pair, ok := t.(ir.Complex); ok {
		part := c.spellerOf(pair.Element)
		return func(text []byte, words []word) []byte {
			text = part(append(text, '('), words[:1])
			return append(part(append(text, ','), words[1:]), ')')
		}
	}
	if ir.Is[ir.Float](t) {
		f := c.float(t)
		return func(text []byte, words []word) []byte { return appendFloat(text, f.Decode(words[0].bits)) }
	}
	if number.Width(t) == 0 {
		c.refuse("the runtime library cannot print %s", t)
	}
	n, _ := t.(ir.Int)
	return integerSpeller(number.Width(t), t != ir.Index && n.Width > 1 && n.Sign != ir.Unsigned)
}

func integerSpeller(width int, isSigned bool) speller {
	return func(text []byte, words []word) []byte {
		switch {
		case len(words) > 1:
			n, _ := joinWords(words, width, isSigned)
			return n.Append(text, 10)
		case isSigned:
			return strconv.AppendInt(text, number.Signed(words[0].bits, width), 10)
		}
		return strconv.AppendUint(text, words[0].bits, 10)
	}
}

// allDefined stops the run unless all words are.
func (m *machine) allDefined(words []word, need *demand) {
	for _, w := range words {
		m.defined(w, need)
	}
}

// printText emits the printing of a constant.
func (c *compiler) printText(text string) {
	m, op := c.machine, c.site
	c.emit(func(frame) {
		m.text = append(m.text, text...)
		m.print(op)
	})
}

// printValue emits the printing of a number, or of a vector as nested lists.
func (c *compiler) printValue(use *ir.Use, spell speller) {
	m, v, need := c.machine, c.use(use), c.demand(use, isPrinted)
	lists := nesting{shapeOf(use.Type), punctuation["open"], punctuation["comma"], punctuation["close"]}
	if t, ok := use.Type.(*ir.Vector); ok && t.Rank() == 0 {
		lists.shape = []int64{1}
	}
	c.emit(func(r frame) {
		m.allDefined(r.of(v), need)
		m.text = lists.append(m.text, r.of(v), spell)
		m.print(need.op)
	})
}

// nesting says how the lanes of a vector are listed.
type nesting struct {
	shape              []int64
	open, comma, close string
}

func (n nesting) append(text []byte, words []word, spell speller) []byte {
	if len(n.shape) == 0 {
		return spell(text, words)
	}
	inner, length := n, len(words)/int(n.shape[0])
	inner.shape = n.shape[1:]
	text = append(text, n.open...)
	for first := 0; first < len(words); first += length {
		if first > 0 {
			text = append(text, n.comma...)
		}
		text = inner.append(text, words[first:][:length], spell)
	}
	return append(text, n.close...)
}

func compilePrint(c *compiler, op *ir.Op) {
	if op.Attr("stringLiteral") != nil {
		c.printText(op.Keyword("stringLiteral"))
		return
	}
	if source := op.Operand("source"); source != nil {
		c.printValue(source, c.spellerOf(ir.ElementOf(source.Type)))
	}
	c.printText(punctuation[cmp.Or(op.Keyword("punctuation"), "newline")])
}
