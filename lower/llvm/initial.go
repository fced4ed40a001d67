package llvm

import (
	"fmt"
	"iter"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The initial value of a global may be a model's weights. It is read a line at a time, as it is written out.

const (
	elementsPerLine = 16
	// longestUnelided is the longest initial value that the preview of a whole file shows in full.
	longestUnelided = 256
)

// shownElements returns how many elements of a global the listing has.
func shownElements(module *flat.Module, g *flat.Global) int64 {
	if module.Partial || module.Elided && g.Len > longestUnelided {
		return min(g.Len, elementsPerLine)
	}
	return g.Len
}

// elementsOf yields the numbers of each element of an initial value: two of a complex one, and else one.
// It reuses the slice.
func elementsOf(g *flat.Global) iter.Seq[[]*flat.Value] {
	scalar, count := scalarOf(g), 1
	if ir.Is[*flat.Struct](g.Element) {
		count = 2
	}
	return func(yield func([]*flat.Value) bool) {
		numbers := make([]*flat.Value, 0, count)
		for attr := range g.Initial.Values {
			numbers = append(numbers, flat.Scalar(scalar, attr))
			if len(numbers) < count {
				continue
			}
			if !yield(numbers) {
				return
			}
			numbers = numbers[:0]
		}
	}
}

// spelledElements yields the text of each element, and that of a splat without end.
func spelledElements(g *flat.Global, spell func([]*flat.Value) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for numbers := range elementsOf(g) {
			text := spell(numbers)
			more := yield(text)
			for more && g.Initial.Splat {
				more = yield(text)
			}
			if !more {
				return
			}
		}
	}
}

// listElements prints a global's elements between two texts, on one line if they are few.
func (p *printer) listElements(g *flat.Global, before, after string, spell func([]*flat.Value) string) {
	shown := shownElements(p.module, g)
	if shown < g.Len {
		after = ", …" + after
	}
	if shown < g.Len && !p.module.Partial {
		after += " " + p.out.Comment(fmt.Sprintf("%d elements; the command line lists them all", g.Len))
	}
	rows := rowsOf(spelledElements(g, spell), shown)
	if shown <= elementsPerLine {
		for row := range rows {
			p.line(g.Source, before, strings.TrimSpace(row), after)
		}
		return
	}
	p.line(g.Source, before)
	if p.streams {
		p.out.Stream(rows)
	} else {
		p.addRows(g.Source, rows)
	}
	p.line(g.Source, after)
}

func (p *printer) addRows(from *ir.Op, rows iter.Seq[string]) {
	for row := range rows {
		if p.isCancelled() {
			return
		}
		p.line(from, row)
	}
}

// rowsOf joins the first count elements into indented lines.
func rowsOf(elements iter.Seq[string], count int64) iter.Seq[string] {
	return func(yield func(string) bool) {
		var row []byte
		var done int64
		for text := range elements {
			if len(row) == 0 {
				row = append(row, ' ')
			}
			row = append(row, ' ')
			row = append(row, text...)
			done++
			if done == count {
				yield(string(row))
				return
			}
			row = append(row, ',')
			if done%elementsPerLine != 0 {
				continue
			}
			if !yield(string(row)) {
				return
			}
			row = row[:0]
		}
	}
}

// scalarOf returns the type of the numbers in a global's initial value.
func scalarOf(g *flat.Global) flat.Type {
	if pair, ok := g.Element.(*flat.Struct); ok {
		return pair.Fields[0]
	}
	return flat.ScalarOf(g.Element)
}

// isZero reports whether an initial value is empty, or a splat of zero bits.
func isZero(g *flat.Global) bool {
	if g.Len == 0 {
		return true
	}
	for numbers := range elementsOf(g) {
		return g.Initial.Splat && isAllZero(numbers[0]) && isAllZero(numbers[len(numbers)-1])
	}
	return true
}
