package spv

import (
	"fmt"
	"strings"

	"memref-lsp/parser/source"
)

// MaxTable is the most cells that one OpConstantComposite can list.
const MaxTable = 1<<16 - 4

// Table is the initial value of an array of scalars. Its cells are no values, as a model has millions.
type Table struct {
	Cells []uint64 // fewer than the array has if the rest is elided; none for all zeros
}

// scalar identifies the constant in a cell.
type scalar struct {
	of   *Type
	bits uint64
}

// writeTable writes a variable with its initial value, and before that each number that the module lacks so far.
func (s *sequencer) writeTable(v *Value) {
	array := v.Type.Element
	cells := make([]operand, len(v.Initial.Cells))
	for i, bits := range v.Initial.Cells {
		cells[i] = operand{text: s.scalarID(scalar{array.Element, bits})}
	}
	s.from = v.Global.From
	op := Op("ConstantComposite")
	if len(cells) == 0 {
		op = "ConstantNull"
	} else if rest := array.Len - int64(len(cells)); rest > 0 {
		cells = append(cells, word(elision(";", rest), 0))
	}
	id := s.freshID(s.ids[v] + "_value")
	s.write(statement{op: op, result: id, of: s.ids[array], operands: cells, from: s.from})
	s.add(v, "Variable", classOperand(v.Type.Class), operand{text: id})
}

func (s *sequencer) scalarID(c scalar) string {
	if s.scalars[c] == "" {
		s.scalars[c] = s.freshID(constantName(c.of, []uint64{c.bits}))
		s.write(statement{op: "Constant", result: s.scalars[c], of: s.ids[c.of], operands: []operand{c.operand()}})
	}
	return s.scalars[c]
}

func (c scalar) operand() operand {
	words := []uint32{uint32(c.bits), uint32(c.bits >> 32)}
	return operand{literal(c.of, c.bits), words[:(c.of.Width+31)/32]}
}

func elision(comment string, rest int64) string {
	return fmt.Sprintf("%s and %s, which the command line writes out", comment, source.Count(int(rest), "more element"))
}

// table writes a Function variable with its initial value, as the dialect's global variables take no constants.
func (w *dialectWriter) table(in *Instr) {
	v := in.Result
	array := v.Type.Element
	cells := mapped(v.Initial.Cells, func(bits uint64) string { return dialectScalar(array.Element, bits) })
	content, comment := "["+strings.Join(cells, ", ")+"]", ""
	if len(cells) == 0 {
		content = dialectScalar(array.Element, 0)
	} else if rest := array.Len - int64(len(cells)); rest > 0 {
		comment = " " + elision("//", rest)
	}
	id := w.freshID(w.ids[v] + "_value")
	w.line(in.From, "%%%s = spirv.Constant dense<%s> : tensor<%dx%s> : %s%s",
		id, content, array.Len, dialectType(array.Element), dialectType(array), comment)
	w.line(in.From, "%s = spirv.Variable init(%%%s) : %s", w.ref(v), id, dialectType(v.Type))
}
