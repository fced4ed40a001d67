package dialect

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// mapSpeller reads affine expressions over values, such as "%i + symbol(%n)", and
// spells out the map that they stand for. Each mention of a value is an operand of its own.
type mapSpeller struct {
	*parser.Reader
	first         lex.Token
	results       []string
	dims, symbols []lex.Token
	isSymbol      map[string]bool // the first mention of a value decides
}

func spellMap(r *parser.Reader) *mapSpeller {
	return &mapSpeller{Reader: r, first: r.Peek(), isSymbol: map[string]bool{}}
}

var affineOperators = []string{"+", "-", "*", "floordiv", "ceildiv", "mod"}

// expression reads one result of the map.
func (m *mapSpeller) expression() {
	var text strings.Builder
	for depth := 0; !m.Failed(); {
		for m.At("-") || m.At("(") {
			if m.At("(") {
				depth++
			}
			text.WriteString(m.Skip().Text)
		}
		text.WriteString(m.atom())
		for ; depth > 0 && m.Accept(")"); depth-- {
			text.WriteString(")")
		}
		if slices.Contains(affineOperators, m.Peek().Text) {
			text.WriteString(" " + m.Skip().Text + " ")
		} else if depth > 0 {
			m.Fail("an operator or ')'")
		} else {
			break
		}
	}
	m.results = append(m.results, text.String())
}

func (m *mapSpeller) atom() string {
	if m.Peek().Kind == lex.Int {
		return m.Skip().Text
	}
	asSymbol := m.Accept("symbol")
	if asSymbol {
		m.Expect("(")
		defer m.Expect(")")
	}
	if !m.AtValue() {
		m.Fail("a value or an integer")
	}
	value := m.Skip()
	if _, seen := m.isSymbol[value.Text]; !seen {
		m.isSymbol[value.Text] = asSymbol
	}
	if m.isSymbol[value.Text] {
		m.symbols = append(m.symbols, value)
		return "s" + strconv.Itoa(len(m.symbols)-1)
	}
	m.dims = append(m.dims, value)
	return "d" + strconv.Itoa(len(m.dims)-1)
}

// record adds the operands, dimensions first, and the map.
func (m *mapSpeller) record(attribute, operands string) {
	declare := func(prefix string, values []lex.Token) string {
		names := make([]string, len(values))
		for i, value := range values {
			names[i] = prefix + strconv.Itoa(i)
			m.Add(parser.Operand, operands, value.Span(), value.Text)
		}
		return strings.Join(names, ", ")
	}
	dims, symbols := declare("d", m.dims), declare("s", m.symbols)
	text := "affine_map<(" + dims + ")[" + symbols + "] -> (" + strings.Join(m.results, ", ") + ")>"
	m.Add(parser.Attribute, attribute, m.Since(m.first), text)
}

// readSubscripts reads [%i + 1, symbol(%n)] as a map and its operands.
func readSubscripts(r *parser.Reader, attribute, operands string) {
	m := spellMap(r)
	r.List("[", "]", m.expression)
	m.record(attribute, operands)
}

// readMapInputs reads the (dims)[symbols] after a map or a set. Each dimension leaves a hole in the attribute's slot.
func readMapInputs(r *parser.Reader, attribute, operands string) {
	r.List("(", ")", func() {
		r.Add(parser.Hole, attribute, r.Peek().Span(), "")
		r.Operand(operands)
	})
	if r.At("[") {
		r.OperandList("[", "]", operands)
	}
}

// checkWrittenDims checks how the custom form divides the operands between (dims) and [symbols].
func checkWrittenDims(c *ir.Checker, op *ir.Op, attribute string, dims int) {
	if written := countPieces(op, parser.Hole, attribute); op.Node.Form == parser.Custom && written != dims {
		c.Errorf(op.SpanOf(attribute), ir.CodeOperandCount, "this has %s, but the parentheses hold %s",
			source.Count(dims, "dimension"), source.Count(written, "value"))
	}
}

// checkInputCount checks that a map or a set has one operand for each of its dimensions and symbols.
func checkInputCount(c *ir.Checker, op *ir.Op, attribute string, uses []ir.Use, dims, symbols int) {
	if len(uses) != dims+symbols {
		c.Errorf(op.AttrSpan(attribute), ir.CodeOperandCount, "this has %s and %s, but is given %s",
			source.Count(dims, "dimension"), source.Count(symbols, "symbol"), source.Count(len(uses), "value"))
	}
}

// checkMapInputs checks the number of a map's operands, and that each may stand where it does.
func checkMapInputs(c *ir.Checker, op *ir.Op, attribute string, uses []ir.Use) {
	m := op.Map(attribute)
	checkInputCount(c, op, attribute, uses, m.Dims, m.Symbols)
	checkAffineOperands(c, uses, m.Dims)
}
