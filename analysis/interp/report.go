package interp

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// reporter prints the results of the function that the user ran, and the arguments that it changed.
// An undefined number is shown as "?", and the first is a fault once all is printed.
type reporter struct {
	*machine
	function  *ir.Op
	to        io.Writer
	undefined *fault
}

func (p *reporter) results(f *function, r frame) {
	for i, t := range dialect.Signature(f.op).Results {
		name, words := "result "+strconv.Itoa(i), r.of(f.results[i])
		need := &demand{p.returnedBy(), name, "is returned"}
		p.text = fmt.Appendf(p.text, "%s : %s =", name, t)
		if ir.IsMemRef(t) {
			p.returned[p.bufferOf(words[handleWord].bits)] = true
			p.memRef(need, t, words)
		} else {
			p.text = append(p.text, ' ')
			p.element(need, t, words, func() string { return name })
		}
		p.endLine()
	}
}

// returnedBy returns the op that the function ended with.
func (p *reporter) returnedBy() *ir.Op {
	if p.lastReturn != nil {
		return p.lastReturn
	}
	return p.function
}

func (p *reporter) changes(arguments []argument) {
	for _, arg := range arguments {
		handle := arg.view[handleWord].bits
		switch b := p.bufferOf(handle); {
		case b.handle != handle:
			p.text = fmt.Appendf(p.text, "%s : %s is freed", arg.name, arg.t)
		case !bytes.Equal(b.data, arg.before) || p.holdsUndefined(b):
			p.text = fmt.Appendf(p.text, "%s : %s =", arg.name, arg.t)
			p.memRef(&demand{p.returnedBy(), arg.name, "is left to the caller"}, arg.t, arg.view)
		default:
			continue
		}
		p.endLine()
	}
}

func (p *reporter) holdsUndefined(b *buffer) bool {
	return b.pending > 0 && slices.ContainsFunc(b.state, func(state byte) bool { return origin(state) > written })
}

func (p *reporter) endLine() {
	p.text = append(p.text, '\n')
	p.write(p.function, p.to)
}

func (p *reporter) finish() {
	if p.undefined != nil {
		panic(*p.undefined)
	}
}

func (p *reporter) memRef(need *demand, t ir.Type, view descriptor) {
	a := p.newAccessor(need.op, need.name, t, reading)
	p.alive(view[handleWord], need, "returns")
	a.openView(view)
	a.isResource = false
	if view.rank() > 1 {
		p.text = append(p.text, '\n')
	} else {
		p.text = append(p.text, ' ')
	}
	p.rows(a, need, ir.ElementOf(t), make([]word, a.element.words), 0)
}

// rows lists the elements from a dimension on, with a line for each row.
func (p *reporter) rows(a *accessor, need *demand, t ir.Type, element []word, dim int) {
	if dim == a.view.rank() {
		a.move(element)
		p.element(need, t, element, a.place)
		return
	}
	p.text = append(p.text, '[')
	for i := range a.view.size(dim) {
		switch {
		case i == 0:
		case dim == a.view.rank()-1:
			p.text = append(p.text, ", "...)
		default:
			p.text = fmt.Appendf(p.text, ",\n%*s", dim+1, "")
		}
		a.indices[dim] = i
		p.rows(a, need, t, element, dim+1)
		p.spend(p.function, 1)
		if len(p.text) > pageBytes {
			p.write(p.function, p.to)
		}
	}
	p.text = append(p.text, ']')
}

func (p *reporter) element(need *demand, t ir.Type, words []word, name func() string) {
	each, shape := numbersIn(t)
	if ir.IsMemRef(t) || number.Width(each) == 0 {
		p.text = append(p.text, "…"...)
		return
	}
	p.text = nesting{shape, "[", ", ", "]"}.append(p.text, words, func(text []byte, words []word) []byte {
		if words[0].undefined == 0 {
			return appendExactly(text, each, words)
		}
		if p.undefined == nil {
			p.undefined = new(p.undefinedFault(words[0].undefined, &demand{need.op, name(), need.role}))
		}
		return append(text, '?')
	})
}

// appendExactly writes a number so that an argument can be given the same one.
func appendExactly(text []byte, t ir.Type, words []word) []byte {
	if f, isFloat := t.(ir.Float); isFloat {
		x := number.FloatOf(f).Decode(words[0].bits)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return appendFloat(text, x)
		}
		return strconv.AppendFloat(text, x, 'g', -1, max(f.Width(), 32))
	}
	if t == ir.I1 {
		return strconv.AppendBool(text, words[0].bits != 0)
	}
	n, _ := t.(ir.Int)
	return integerSpeller(number.Width(t), n.Sign != ir.Unsigned)(text, words)
}
