package interp

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

// The functions of MLIR's runner that print and compare memrefs.

var memRefFunction = lazyregexp.New(`^(printMemref|printMemrefShape|verifyMemRef)(\dd)?([A-Z]+\d+|Ind)$`)

// runnerTypes gives the elements that the end of such a function's name stands for.
var runnerTypes = map[string]ir.Type{
	"I8": ir.I8, "I16": ir.I16, "I32": ir.I32, "I64": ir.I64, "Ind": ir.Index,
	"F16": ir.F16, "BF16": ir.BF16, "F32": ir.F32, "F64": ir.F64,
	"C32": ir.Complex{Element: ir.F32}, "C64": ir.Complex{Element: ir.F64},
}

func memRefExternal(name string) (e external, found bool) {
	parts := memRefFunction.FindStringSubmatch(name)
	if parts == nil || runnerTypes[parts[3]] == nil {
		return external{}, false
	}
	element := runnerTypes[parts[3]]
	return external{compile: func(c *compiler, op *ir.Op) {
		if parts[1] == "verifyMemRef" {
			c.checkRunnerCall(op, element, 2, ir.I64)
			c.verifyMemRefs(op, element)
		} else {
			c.checkRunnerCall(op, element, 1)
			c.printMemRef(&op.Uses[0], element, parts[1] == "printMemref")
		}
	}}, true
}

// checkRunnerCall refuses a call unless it passes so many memrefs whose elements have the size of the function's.
func (c *compiler) checkRunnerCall(op *ir.Op, element ir.Type, memRefs int, results ...ir.Type) {
	differs := func(use ir.Use) bool {
		return !ir.IsMemRef(use.Type) || c.format(ir.ElementOf(use.Type)) != c.format(element)
	}
	argumentsFit := len(op.Uses) == memRefs && !slices.ContainsFunc(op.Uses, differs)
	if !argumentsFit || !slices.Equal(ir.ValueTypes(op.Results), results) {
		inputs := slices.Repeat([]ir.Type{ir.NewUnrankedMemRef(element, nil)}, memRefs)
		c.refuse("the library's %s has the type %s", op.Attr("callee"), ir.NewFunction(inputs, results))
	}
}

// memRefPrinter prints one memref.
type memRefPrinter struct {
	*accessor
	spell   speller
	scratch []word
}

func (c *compiler) printMemRef(use *ir.Use, element ir.Type, withData bool) {
	p := &memRefPrinter{accessor: c.accessor(use, reading), spell: c.spellerOf(element)}
	p.scratch = make([]word, p.element.words)
	if element == ir.I8 { // C++ takes it for a character
		p.spell = func(text []byte, words []word) []byte { return append(text, byte(words[0].bits)) }
	}
	title := "Unranked Memref"
	if ir.Is[*ir.MemRef](use.Type) {
		title = "Memref"
	}
	c.emit(func(r frame) {
		p.open(r)
		d := p.view
		p.text = fmt.Appendf(p.text, "%s base@ = %#x rank = %d offset = %d sizes = [%s] strides = [%s]",
			title, p.buffer.address+uint64(d.base()), d.rank(), d.offset(), listed(d.sizes()), listed(d.strides()))
		if withData {
			p.text = append(p.text, " data = \n"...)
			p.printData()
		}
		p.text = append(p.text, '\n')
		p.print(p.op)
	})
}

func (p *memRefPrinter) printData() {
	if p.view.rank() > 0 {
		p.printDim(0)
		return
	}
	p.text = append(p.text, '[')
	p.printElement()
	p.text = append(p.text, ']')
}

func (p *memRefPrinter) printDim(dim int) {
	if dim == p.view.rank() {
		p.printElement()
		return
	}
	p.text = append(p.text, '[')
	for i := range p.view.size(dim) {
		if i > 0 {
			p.separate(dim)
		}
		p.indices[dim] = i
		p.printDim(dim + 1)
		p.spend(p.op, 1)
		p.print(p.op)
	}
	p.text = append(p.text, ']')
}

func (p *memRefPrinter) separate(dim int) {
	p.text = append(p.text, ", "...)
	if dim < p.view.rank()-1 {
		p.text = append(p.text, '\n')
	}
	for range dim + 1 {
		p.text = append(p.text, ' ')
	}
}

func (p *memRefPrinter) printElement() {
	p.readDefined(p.scratch, isPrinted)
	p.text = p.spell(p.text, p.scratch)
}

// readDefined reads the present element, and stops the run unless it is defined.
func (a *accessor) readDefined(element []word, role string) {
	a.move(element)
	for _, w := range element {
		if w.undefined != 0 {
			panic(a.undefinedFault(w.undefined, &demand{a.op, a.place(), role}))
		}
	}
}

// tolerances are the relative errors that the runner forgives.
var tolerances = map[ir.Type]float64{ir.F32: 1e-6, ir.F64: 1e-12}

// verifyMemRefs counts the elements that differ, and gives -1 if the layouts do.
func (c *compiler) verifyMemRefs(op *ir.Op, element ir.Type) {
	const mostShown = 10
	actual, expected := c.accessor(&op.Uses[0], reading), c.accessor(&op.Uses[1], reading)
	m, result, spell, agree := c.machine, c.result(op).at, c.spellerOf(element), c.agreement(element)
	x, y := make([]word, actual.element.words), make([]word, actual.element.words)
	c.emit(func(r frame) {
		actual.open(r)
		expected.open(r)
		end := descriptorWords(actual.view.rank())
		sameRank := expected.view.rank() == actual.view.rank()
		if !sameRank || !slices.Equal(actual.view[rankWord:end], expected.view[rankWord:end]) {
			r[result] = integer(-1)
			return
		}
		r[result] = integer(0)
		for more := !actual.view.isEmpty(); more; more = actual.next() {
			m.spend(op, 1)
			copy(expected.indices, actual.indices)
			actual.readDefined(x, "is compared")
			expected.readDefined(y, "is compared")
			if agree(x, y) {
				continue
			}
			r[result].bits++
			if r[result].bits <= mostShown {
				m.text = spell(append(spell(m.text, x), " != "...), y)
				offset := (actual.address() - actual.view.base()) / actual.element.bytes()
				m.text = append(strconv.AppendInt(append(m.text, " offset = "...), offset, 10), '\n')
				m.write(op, m.stderr)
			}
		}
	})
}

func (c *compiler) agreement(element ir.Type) func(actual, expected []word) bool {
	tolerance, isClose := tolerances[element]
	if !isClose {
		return slices.Equal[[]word]
	}
	t := c.float(element)
	return func(actual, expected []word) bool {
		x, y := t.Decode(actual[0].bits), t.Decode(expected[0].bits)
		return !math.IsInf(y, 0) && math.Abs(x-y) <= tolerance*math.Abs(y)
	}
}
