package lint_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
)

// program is a random function of loops, guards and index arithmetic, which can be run.
// Each access has a memref of its own, which is made to fit the indices that a run gives it.
type program struct {
	*rand.Rand
	plain    bool // only rectangular loops and sums, about which all is provable
	lines    []string
	accesses []*probe
	values   map[string]int64
	names    int
}

type probe struct {
	line      int
	index     string
	runs      bool
	low, high int64
}

func newProgram(seed uint64, plain bool) *program {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 7)), plain: plain, values: map[string]int64{}}
	var visible []string
	p.values["%n"] = p.Int64N(9) - 2
	if !plain {
		visible = append(visible, "%n")
	}
	p.block(append(visible, p.constant(-3, 8)), 0)()
	return p
}

func (p *program) emit(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

func (p *program) name() string {
	p.names++
	return fmt.Sprintf("%%v%d", p.names)
}

func (p *program) constant(low, high int64) string {
	name := p.name()
	p.values[name] = low + p.Int64N(high-low+1)
	p.emit("%s = arith.constant %d : index", name, p.values[name])
	return name
}

// pick prefers the latest values, so that chains form.
func (p *program) pick(visible []string) string {
	return visible[max(p.IntN(len(visible)), p.IntN(len(visible)))]
}

func (p *program) block(visible []string, depth int) (run func()) {
	var steps []func()
	for range 2 + p.IntN(5) {
		var step func()
		switch choice := p.IntN(10); {
		case choice < 3 && depth < 4:
			step = p.loop(visible, depth)
		case choice < 4 && depth < 4 && !p.plain:
			step = p.guard(visible, depth)
		case choice < 8:
			result := p.name()
			step = p.arithmetic(result, visible)
			visible = append(slices.Clip(visible), result)
		default:
			step = p.access(p.pick(visible))
		}
		steps = append(steps, step)
	}
	steps = append(steps, p.access(visible[len(visible)-1]))
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

func (p *program) loop(visible []string, depth int) func() {
	iv, lower, upper, step := p.name(), p.constant(-2, 2), p.constant(3, 7), p.constant(1, 3)
	for _, bound := range []*string{&lower, &upper} {
		if !p.plain && p.IntN(3) == 0 {
			*bound = p.pick(visible)
		}
	}
	if !p.plain && p.IntN(8) == 0 {
		one := p.constant(1, 1)
		step = p.name()
		p.emit("%s = arith.maxsi %%n, %s : index", step, one)
		p.values[step] = max(p.values["%n"], 1)
	}
	p.emit("scf.for %s = %s to %s step %s {", iv, lower, upper, step)
	body := p.block(append(slices.Clip(visible), iv), depth+1)
	p.emit("}")
	return func() {
		for i := p.values[lower]; i < p.values[upper]; i += p.values[step] {
			p.values[iv] = i
			body()
		}
	}
}

var predicates = []struct {
	name  string
	holds func(x, y int64) bool
}{
	{"eq", func(x, y int64) bool { return x == y }},
	{"ne", func(x, y int64) bool { return x != y }},
	{"slt", func(x, y int64) bool { return x < y }},
	{"sle", func(x, y int64) bool { return x <= y }},
	{"sgt", func(x, y int64) bool { return x > y }},
	{"ult", func(x, y int64) bool { return uint64(x) < uint64(y) }},
	{"uge", func(x, y int64) bool { return uint64(x) >= uint64(y) }},
}

func (p *program) condition(visible []string) (name string, holds func() bool) {
	name, x, y, predicate := p.name(), p.pick(visible), p.pick(visible), predicates[p.IntN(len(predicates))]
	p.emit("%s = arith.cmpi %s, %s, %s : index", name, predicate.name, x, y)
	return name, func() bool { return predicate.holds(p.values[x], p.values[y]) }
}

func (p *program) guard(visible []string, depth int) func() {
	name, holds := p.condition(visible)
	p.emit("scf.if %s {", name)
	then := p.block(visible, depth+1)
	p.emit("} else {")
	otherwise := p.block(visible, depth+1)
	p.emit("}")
	return func() {
		if holds() {
			then()
		} else {
			otherwise()
		}
	}
}

func floorDiv(x, y int64) int64 { return (x - (x%y+y)%y) / y }

// The first operators are the plain ones. A byConstant one takes a small positive constant.
var operators = []struct {
	format     string
	byConstant bool
	apply      func(x, y int64) int64
}{
	{"arith.addi %s, %s : index", false, func(x, y int64) int64 { return x + y }},
	{"index.sub %s, %s", false, func(x, y int64) int64 { return x - y }},
	{"arith.muli %s, %s : index", true, func(x, y int64) int64 { return x * y }},
	{"affine.apply affine_map<(d0, d1) -> (3 - d0 * 2 + d1)>(%s, %s)", false,
		func(x, y int64) int64 { return 3 - 2*x + y }},
	{"arith.minsi %s, %s : index", false, func(x, y int64) int64 { return min(x, y) }},
	{"arith.maxsi %s, %s : index", false, func(x, y int64) int64 { return max(x, y) }},
	{"index.mins %s, %s", true, func(x, y int64) int64 { return min(x, y) }},
	{"index.maxs %s, %s", true, func(x, y int64) int64 { return max(x, y) }},
	{"arith.floordivsi %s, %s : index", true, floorDiv},
	{"arith.ceildivsi %s, %s : index", true, func(x, y int64) int64 { return -floorDiv(-x, y) }},
	{"arith.divsi %s, %s : index", true, func(x, y int64) int64 { return x / y }},
	{"arith.remsi %s, %s : index", true, func(x, y int64) int64 { return x % y }},
	{"arith.remui %s, %s : index", true, func(x, y int64) int64 { return int64(uint64(x) % uint64(y)) }},
	{"arith.andi %s, %s : index", true, func(x, y int64) int64 { return x & y }},
	{"arith.xori %s, %s : index", true, func(x, y int64) int64 { return x ^ y }},
	{"arith.shrsi %s, %s : index", true, func(x, y int64) int64 { return x >> y }},
	{"affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%s)[%s]", true,
		func(x, y int64) int64 { return x - y*floorDiv(x, y) }},
}

const plainOperators = 4

func (p *program) arithmetic(result string, visible []string) func() {
	x, y := p.pick(visible), p.pick(visible)
	if !p.plain && p.IntN(10) == 0 {
		name, holds := p.condition(visible)
		p.emit("%s = arith.select %s, %s, %s : index", result, name, x, y)
		return func() {
			p.values[result] = p.values[y]
			if holds() {
				p.values[result] = p.values[x]
			}
		}
	}
	operator := operators[p.IntN(plainOperators)]
	if !p.plain {
		operator = operators[p.IntN(len(operators))]
	}
	if operator.byConstant {
		y = p.constant(1, 4)
	}
	p.emit("%s = "+operator.format, result, x, y)
	return func() { p.values[result] = operator.apply(p.values[x], p.values[y]) }
}

func (p *program) access(index string) func() {
	a := &probe{line: len(p.lines), index: index}
	p.accesses = append(p.accesses, a)
	p.lines = append(p.lines, "")
	return func() {
		i := p.values[index]
		if !a.runs {
			a.runs, a.low, a.high = true, i, i
		}
		a.low, a.high = min(a.low, i), max(a.high, i)
	}
}

// textWithCaller writes all accesses, to memrefs that a caller passes. Each memref fits the indices that the
// run gives it, less those cut from its end. The call is on the last line.
func (p *program) textWithCaller(cut func(a *probe) int64) string {
	lines := slices.Clone(p.lines)
	parameters, arguments, types := []string{"%n: index"}, []string{"%n"}, []string{"index"}
	caller := []string{"func.func @main() {", fmt.Sprintf("%%n = index.constant %d", p.values["%n"])}
	for n, a := range p.accesses {
		numbered := strings.NewReplacer("N", fmt.Sprint(n)).Replace
		size := int64(0)
		if a.runs {
			size = a.high - a.low + 1 - cut(a)
		}
		index := fmt.Sprintf("%%iN = affine.apply affine_map<(d0) -> (d0 + %d)>(%s)", -a.low, a.index)
		lines[a.line] = numbered(index + "  %xN = memref.load %mN[%iN] : memref<?xf32>")
		allocation := fmt.Sprintf("%%sizeN = index.constant %d  %%mN = memref.alloc(%%sizeN) : memref<?xf32>", size)
		caller = append(caller, numbered(allocation))
		parameters = append(parameters, numbered("%mN: memref<?xf32>"))
		arguments = append(arguments, numbered("%mN"))
		types = append(types, "memref<?xf32>")
	}
	callee := fmt.Sprintf("func.func @f(%s) {\n%s\nreturn\n}\n", ir.Join(parameters), strings.Join(lines, "\n"))
	call := fmt.Sprintf("call @f(%s) : (%s) -> ()  return }", ir.Join(arguments), ir.Join(types))
	return callee + strings.Join(append(caller, call), "\n")
}

// text writes the accesses that run, each on line [probe.line] + 1.
// An access may have elements cut from either end of its memref.
func (p *program) text(cut func(a *probe) (front, back int64)) string {
	lines := slices.Clone(p.lines)
	for n, a := range p.accesses {
		if !a.runs {
			continue
		}
		front, back := cut(a)
		use := "%xN = memref.load %mN[%iN] : memref<?xf32>"
		if n%3 == 0 {
			use = "%xN = memref.subview %mN[%iN] [1] [1] : memref<?xf32> to memref<f32, strided<[], offset: ?>>"
		}
		ops := []string{
			fmt.Sprintf("%%sizeN = index.constant %d", a.high-a.low+1-front-back),
			"%mN = memref.alloc(%sizeN) : memref<?xf32>",
			fmt.Sprintf("%%iN = affine.apply affine_map<(d0) -> (d0 + %d)>(%s)", -a.low-front, a.index),
			use,
		}
		lines[a.line] = strings.ReplaceAll(strings.Join(ops, "  "), "N", fmt.Sprint(n))
	}
	return "func.func @f(%n: index) {\n" + strings.Join(lines, "\n") + "\nreturn\n}\n"
}
