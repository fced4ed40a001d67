package spirv

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// A constant global is a table: one variable with an initial value, however often it is read.

const (
	// maxTableCells bounds the cells of all tables in a module, each of which can take an instruction.
	maxTableCells = 1 << 21
	// shownElements is how much of a table is written where the rest is elided.
	shownElements = 16
)

func (p *plan) lowerTable(b *flat.Builder, op, global *ir.Op, initial *ir.Elements) {
	memref := op.MemRef("result")
	width := flat.Width(scalarsOf(b.TypeOf(memref.Element)))
	if memref.Layout != nil || ir.Is[*ir.Vector](memref.Element) || width == 0 || width > 64 {
		b.Refuse("a constant global holds numbers of at most 64 bits, without a layout; pass the buffer as an argument")
	}
	name := b.SymbolName(global)
	if p.tables[name] == nil {
		p.tables[name] = b.Dense(initial)
	}
	allocation := allocate(b, op.Result(), p.tableClass(), nil)
	allocation.Op = opTable
	allocation.Text = name
}

func (p *plan) tableClass() spv.Class {
	switch {
	case p.options.Form == FormDialect: // whose global variables take no constants
		return spv.InFunction
	case p.env.openCL:
		return spv.UniformConstant
	}
	return spv.Private
}

// tableKey identifies the variable of a table. One in a function serves that function alone.
type tableKey struct {
	name     string
	function *spv.Function
}

// table declares a table on its first use.
func (t *translator) table(in *flat.Instr) value {
	key := tableKey{name: in.Text}
	if t.tableClass() == spv.InFunction {
		key.function = t.Function
	}
	if declared, ok := t.shared[key]; ok {
		return declared
	}
	element := flat.ScalarOf(in.Type)
	count := in.Indices[0] * int64(flat.Lanes(in.Type))
	b := t.newBuffer(key, in.Text, element, t.tableClass())
	content := t.content(b, count, storedSize(element))
	if reason := t.whyTooLarge(content.Len); reason != "" {
		t.gap(reason)
		b.variable = spv.External(t.Pointer(content, b.class), b.name) // so that its loads are still shown
		return t.start(b)
	}
	t.notef("the constant is a %s variable with an initial value; upstream leaves it unconverted", b.class)
	t.tableCells += content.Len
	t.declareBuffer(b, content)
	b.variable.Initial = &spv.Table{Cells: t.cellsOf(t.tables[in.Text], element, count, b.cellSize())}
	t.shared[key] = t.start(b)
	return t.shared[key]
}

func (t *translator) whyTooLarge(cells int64) string {
	switch {
	case cells > spv.MaxTable:
		return fmt.Sprintf("the constant fills %d cells, and one instruction lists at most %d; "+
			"pass the buffer as an argument", cells, spv.MaxTable)
	case t.tableCells+cells > maxTableCells:
		return fmt.Sprintf("with this one, the constants pass the limit of %d cells in a module; "+
			"pass them as arguments, or lower one function", maxTableCells)
	}
	return ""
}

// cellsOf packs the numbers of a constant, the first into the lowest bits.
func (t *translator) cellsOf(constant *ir.Elements, element flat.Type, count int64, cellWidth int) []uint64 {
	width := storedWidth(element)
	perCell := int64(cellWidth / width)
	wanted := count
	if t.elides {
		wanted = min(count, shownElements*perCell)
	}
	var numbers []uint64
	for number := range constant.Values {
		if int64(len(numbers)) == wanted {
			break
		}
		v := flat.Scalar(element, number)
		numbers = append(numbers, (v.Bits|uint64(v.Int))&ones(flat.Width(element)))
	}
	isComplete := constant.Splat || wanted == count
	if isComplete && !slices.ContainsFunc(numbers, func(bits uint64) bool { return bits != 0 }) {
		return nil
	}
	if len(numbers) == 0 || !constant.Splat && int64(len(numbers)) < wanted {
		refuse("its global's value does not have %d numbers", count)
	}
	cells := make([]uint64, (wanted+perCell-1)/perCell)
	for i := range wanted {
		cells[i/perCell] |= numbers[i%int64(len(numbers))] << (i % perCell * int64(width))
	}
	return cells
}
