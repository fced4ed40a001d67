package interp

import (
	"fmt"
	"math"
	"strings"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

func init() { register(compilePrintf, "gpu.printf") }

// conversionSpec matches one of C's, in the parts flags and width, precision, and letter.
var conversionSpec = lazyregexp.New(`%([-+ #0]*\d{0,3})(\.\d{0,3})?(?:hh|h|ll|l|z|j|t)?(.?)`)

func compilePrintf(c *compiler, op *ir.Op) {
	if c.device != nil {
		c.meet(nil) // the lanes print in their order
	}
	format, args, done := op.Keyword("format"), op.Operands("args"), 0
	for _, at := range conversionSpec.FindAllStringIndex(format, -1) {
		c.printText(format[done:at[0]])
		done = at[1]
		switch spec := conversionSpec.FindStringSubmatch(format[at[0]:at[1]]); {
		case spec[3] == "%":
			c.printText("%")
		case len(args) == 0:
			c.refuse("there is no value for %s", spec[0])
		default:
			c.printValue(&args[0], c.conversionOf(spec, args[0].Type))
			args = args[1:]
		}
	}
	c.printText(format[done:])
}

func (c *compiler) conversionOf(spec []string, t ir.Type) speller {
	flags, precision, letter := spec[1], spec[2], spec[3]
	isFloat := ir.Is[ir.Float](t)
	switch {
	case isFloat && strings.ContainsAny(letter, "feEgG"):
		if precision == "" {
			precision = ".6"
		}
		f, verb := c.float(t), "%"+flags+precision+letter
		return func(text []byte, words []word) []byte {
			x := f.Decode(words[0].bits)
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return fmt.Appendf(text, "%"+strings.TrimLeft(flags, "0")+"s", appendFloat(nil, x))
			}
			return fmt.Appendf(text, verb, x)
		}
	case !isFloat && strings.ContainsAny(letter, "di"):
		width, verb := max(c.width(t), 2), "%"+flags+precision+"d" // true is 1
		return func(text []byte, words []word) []byte {
			return fmt.Appendf(text, verb, number.Signed(words[0].bits, width))
		}
	case !isFloat && strings.ContainsAny(letter, "uxXoc"):
		verb := "%" + flags + precision + strings.Replace(letter, "u", "d", 1)
		return func(text []byte, words []word) []byte { return fmt.Appendf(text, verb, words[0].bits) }
	}
	c.refuse("%s does not print a value of type %s", spec[0], t)
	return nil
}
