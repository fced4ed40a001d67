package interp_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// program is a random function of arithmetic, loops, guards, views and accesses, which prints what it computes.
// Unless it is risky, all that it does is defined.
type program struct {
	*rand.Rand
	risky bool
	lines []string
	scope
}

// scope is what can be used at a place.
type scope struct {
	values map[string][]string // by type
	views  []view
}

type view struct {
	name, t string
	sizes   [2]int
}

const stridedView = "memref<?x?xi32, strided<[?, ?], offset: ?>>"

var (
	integerTypes = []string{"i1", "i8", "i13", "i32", "i64"}
	numberTypes  = append([]string{"f32", "f64"}, integerTypes...)
)

func newProgram(seed uint64, risky bool) *program {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 18)), risky: risky, scope: scope{values: map[string][]string{}}}
	for _, t := range slices.Repeat(numberTypes, 3) {
		p.define(t, "arith.constant %s : %s", p.literal(t), t)
	}
	p.allocate()
	p.block(0)
	return p
}

func (p *program) function(name string) string {
	return "func.func @" + name + "() {\n" + strings.Join(p.lines, "\n") + "\nreturn\n}\n"
}

func (p *program) emit(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

func (p *program) let(format string, args ...any) string {
	name := fmt.Sprintf("%%v%d", len(p.lines))
	p.emit("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (p *program) define(t, format string, args ...any) string {
	name := p.let(format, args...)
	p.values[t] = append(slices.Clip(p.values[t]), name)
	return name
}

func (p *program) oneOf(choices ...string) string { return choices[p.IntN(len(choices))] }
func (p *program) word(choices string) string     { return p.oneOf(strings.Fields(choices)...) }
func (p *program) pick(t string) string           { return p.oneOf(p.values[t]...) }
func (p *program) index(n int) string             { return p.let("arith.constant %d : index", n) }

func width(t string) (bits int) {
	_, _ = fmt.Sscanf(t[1:], "%d", &bits)
	return bits
}

func (p *program) literal(t string) string {
	if t[0] == 'f' {
		return fmt.Sprintf("%e", p.NormFloat64()*100)
	}
	return fmt.Sprint([]uint64{p.Uint64(), p.Uint64(), 0, 1 << 63, 1<<64 - 1}[p.IntN(5)] >> (64 - width(t)))
}

func (p *program) block(depth int) {
	outer := scope{maps.Clone(p.values), slices.Clip(p.views)}
	for range 12 - 3*depth {
		switch choice := p.IntN(12); {
		case choice < 2 && depth < 3:
			p.region(depth)
		case choice < 4:
			p.access()
		case choice < 5:
			p.derive()
		case choice < 6 && p.risky:
			p.risk()
		default:
			t := p.oneOf(numberTypes...)
			p.emit("vector.print %s : %s", p.arithmetic(t), t)
		}
	}
	p.scope = outer
}

// callees are the functions that a risky program calls.
const callees = `
!view = ` + stridedView + `
func.func private @release(%m: !view) {
  memref.dealloc %m : !view
  return
}
func.func private @corner(%m: !view) {
  %x = affine.load %m[2, 2] : !view
  vector.print %x : i32
  return
}
`

// risk frees a buffer, or gives a view to a function that may not suit it.
func (p *program) risk() {
	if p.IntN(2) == 0 {
		p.emit("memref.dealloc %s : %s", p.views[0].name, p.views[0].t)
		return
	}
	v := p.views[p.IntN(len(p.views))]
	passed := p.let("memref.cast %s : %s to %s", v.name, v.t, stridedView)
	p.emit("func.call @%s(%s) : (%s) -> ()", p.word("release corner corner"), passed, stridedView)
}

func (p *program) region(depth int) {
	if !p.risky && p.IntN(2) == 0 {
		p.emit("scf.if %s {", p.pick("i1"))
		p.block(depth + 1)
		p.emit("} else {")
	} else {
		counter := fmt.Sprintf("%%i%d", len(p.lines))
		p.emit("affine.for %s = %d to %d step %d {", counter, p.IntN(2), 2+p.IntN(3), 1+p.IntN(2))
		outer := p.values["index"]
		p.values["index"] = append(slices.Clip(outer), counter)
		defer func() { p.values["index"] = outer }()
	}
	p.block(depth + 1)
	p.emit("}")
}

func (p *program) arithmetic(t string) string {
	x, y, other := p.pick(t), p.pick(t), p.oneOf(integerTypes...)
	switch choice := p.IntN(8); {
	case choice == 0:
		return p.define(t, "arith.select %s, %s, %s : %s", p.pick("i1"), x, y, t)
	case t == "i1" && choice < 4:
		predicate := p.word("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")
		return p.define(t, "arith.cmpf %s, %s, %s : f32", predicate, p.pick("f32"), p.pick("f32"))
	case t == "i1":
		predicate := p.word("eq ne slt sle sgt sge ult ule ugt uge")
		return p.define(t, "arith.cmpi %s, %s, %s : %s", predicate, p.pick(other), p.pick(other), other)
	case t[0] == 'f' && choice == 1:
		return p.define(t, "arith.%s %s : %s to %s", p.word("sitofp uitofp"), p.pick(other), other, t)
	case t[0] == 'f' && choice == 2:
		return p.define(t, "math.%s %s : %s", p.word("absf sqrt floor ceil round roundeven trunc"), x, t)
	case t[0] == 'f':
		return p.define(t, "arith.%s %s, %s : %s", p.word("addf subf mulf divf remf maximumf minimumf"), x, y, t)
	case choice == 1 && width(other) < width(t):
		return p.define(t, "arith.%s %s : %s to %s", p.word("extsi extui"), p.pick(other), other, t)
	case choice == 1 && width(other) > width(t):
		return p.define(t, "arith.trunci %s : %s to %s", p.pick(other), other, t)
	case choice == 2:
		by := p.let("arith.constant %d : %s", p.IntN(width(t)), t)
		return p.define(t, "arith.%s %s, %s : %s", p.word("shli shrsi shrui"), x, by, t)
	case choice == 3:
		by := p.let("arith.constant %s : %s", p.word("2 3 7 100 -2 -5"), t)
		return p.define(t, "arith.%s %s, %s : %s",
			p.word("divsi divui remsi remui floordivsi ceildivsi ceildivui"), x, by, t)
	case choice == 4:
		return p.define(t, "math.%s %s : %s", p.word("absi ctlz cttz ctpop"), x, t)
	}
	return p.define(t, "arith.%s %s, %s : %s", p.word("addi subi muli andi ori xori maxsi maxui minsi minui"), x, y, t)
}

func (p *program) allocate() {
	v := view{sizes: [2]int{3 + p.IntN(5), 3 + p.IntN(5)}}
	v.t = fmt.Sprintf("memref<%dx%dxi32>", v.sizes[0], v.sizes[1])
	maker := "alloc"
	if p.risky && p.IntN(4) == 0 {
		maker = "alloca"
	}
	v.name = p.let("memref.%s() : %s", maker, v.t)
	if !p.risky || p.IntN(4) > 0 {
		p.emit("linalg.fill ins(%s : i32) outs(%s : %s)", p.pick("i32"), v.name, v.t)
	}
	p.views = append(p.views, v)
}

func (p *program) derive() {
	from := p.views[p.IntN(len(p.views))]
	name := p.let("memref.cast %s : %s to %s", from.name, from.t, stridedView)
	if p.IntN(3) == 0 {
		name = p.let("memref.transpose %s (i, j) -> (j, i) : %s to %[2]s", name, stridedView)
		p.views = append(slices.Clip(p.views), view{name, stridedView, [2]int{from.sizes[1], from.sizes[0]}})
		return
	}
	to := view{t: stridedView}
	var lists [3][]string
	for dim, size := range from.sizes {
		first, step := p.IntN(size), 1+p.IntN(2)
		to.sizes[dim] = 1 + p.IntN((size-1-first)/step+1) + p.slip()
		for i, n := range []int{first, to.sizes[dim], step} {
			lists[i] = append(lists[i], p.index(n))
		}
	}
	list := func(i int) string { return strings.Join(lists[i], ", ") }
	to.name = p.let("memref.subview %s[%s] [%s] [%s] : %s to %[5]s", name, list(0), list(1), list(2), stridedView)
	p.views = append(slices.Clip(p.views), to)
}

// slip returns by how much a risky program misjudges a size.
func (p *program) slip() int {
	if p.risky && p.IntN(8) == 0 {
		return 1
	}
	return 0
}

func (p *program) access() {
	v := p.views[p.IntN(len(p.views))]
	var indices []string
	for _, size := range v.sizes {
		i := p.index(p.IntN(9))
		if len(p.values["index"]) > 0 {
			i = p.pick("index")
		}
		apply := "affine.apply affine_map<(d0) -> ((d0 * %d + %d) mod %d)>(%s)"
		indices = append(indices, p.let(apply, 1+p.IntN(3), p.IntN(9), size+p.slip(), i))
	}
	place := v.name + "[" + strings.Join(indices, ", ") + "]"
	switch p.IntN(3) {
	case 0:
		p.emit("memref.store %s, %s : %s", p.pick("i32"), place, v.t)
	case 1:
		p.define("i32", "memref.atomic_rmw %s %s, %s : (i32, %s) -> i32",
			p.word("addi maxs minu ori"), p.pick("i32"), place, v.t)
	}
	p.emit("vector.print %s : i32", p.define("i32", "memref.load %s : %s", place, v.t))
}
