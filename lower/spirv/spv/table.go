package spv

import (
	"fmt"
	"strconv"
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
		cells[i] = s.cell(scalar{array.Element, bits})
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

// maxShared bounds the constants that cells share. A model's weights hardly repeat, and naming and
// remembering them all would cost more than the rest of the work.
const maxShared = 1 << 12

// cell returns the id of a constant, which it writes unless one can be shared.
func (s *sequencer) cell(c scalar) operand {
	id, isWritten := s.scalars[c]
	if isWritten {
		return operand{text: id}
	}
	isShared := len(s.scalars) < maxShared
	if isShared {
		id = s.freshID(constantName(c.of, []uint64{c.bits}))
		s.scalars[c] = id
	} else {
		id = s.nextCellID()
	}
	s.write(statement{op: "Constant", result: id, of: s.ids[c.of], operands: []operand{c.operand()}})
	return operand{text: id, isLastUse: !isShared}
}

// nextCellID need not mark its id as taken, as no name that is made after it has this form.
func (s *sequencer) nextCellID() string {
	for {
		s.cells++
		id := "c" + strconv.Itoa(s.cells)
		if s.taken[id] == 0 {
			return id
		}
	}
}

func (c scalar) operand() operand {
	words := []uint32{uint32(c.bits), uint32(c.bits >> 32)}
	return operand{text: literal(c.of, c.bits), words: words[:(c.of.Width+31)/32]}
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
