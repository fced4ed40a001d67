package lanes_test

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"memref-lsp/analysis/chip"
)

// A random kernel, which can be printed and also be followed one thread at a time.

type kernel struct {
	chip         *chip.Chip
	x, y, blocks int64
	size         int64 // of each buffer
	body         []*statement
}

// expr is a leaf, a constant, or an operation of arith on numbers that are not negative.
type expr struct {
	name        string
	n           int64
	left, right *expr
}

type statement struct {
	kind  string // "access", "barrier", "if" or "for"
	name  string // of an access or a counter
	e     *expr  // the index, what the guard compares, or the first value of the counter
	limit int64  // of the guard or the counter
	step  int64
	body  []*statement

	isShared, writes bool
	elements         int64
}

type generator struct {
	*rapid.T
	names      int
	size       int64
	wraps      bool // indices stay in bounds
	onlyShared bool
}

func (g *generator) number(low, high int64) int64 { return rapid.Int64Range(low, high).Draw(g.T, "n") }

func pick[T any](g *generator, choices ...T) T { return rapid.SampledFrom(choices).Draw(g.T, "choice") }

func (g *generator) kernel() *kernel {
	k := &kernel{chip: pick(g, chip.GFX942, chip.GFX950, chip.GFX1100, chip.GFX1201, chip.GFX90A)}
	k.x, k.y, k.blocks = pick[int64](g, 64, 32, 48, 7), g.number(1, 3), g.number(1, 2)
	g.size = pick[int64](g, 128, 2048, 256)
	k.size = g.size
	k.body = g.statements([]string{"%tx", "%tx", "%ty", "%bx", "%lane"}, 2)
	return k
}

func (g *generator) expr(leaves []string, depth int) *expr {
	if depth == 0 {
		return &expr{name: pick(g, leaves...)}
	}
	e := &expr{name: pick(g, "muli", "addi", "xori", "andi", "ori", "divui", "remsi", "shrui", "minsi")}
	e.left = g.expr(leaves, depth-1)
	switch {
	case e.name == "shrui":
		e.right = &expr{n: g.number(0, 4)}
	case e.name == "divui" || e.name == "remsi" || pick(g, true, false):
		e.right = &expr{n: pick[int64](g, 32, 2, 3, 4, 16, 33, 64)}
	default:
		e.right = g.expr(leaves, depth-1)
	}
	return e
}

func (g *generator) statements(leaves []string, depth int) (body []*statement) {
	for range g.number(1, 3) {
		g.names++
		s := &statement{kind: "access", name: fmt.Sprintf("%%n%d", g.names), e: g.expr(leaves, int(g.number(0, 3)))}
		if depth > 0 {
			s.kind = pick(g, "access", "for", "if", "access", "barrier")
		}
		switch s.kind {
		case "access":
			s.isShared = g.onlyShared || pick(g, true, false)
			s.writes = pick(g, true, false)
			s.elements = pick[int64](g, 1, 2, 4)
			if g.wraps {
				s.e = &expr{name: "remsi", left: s.e, right: &expr{n: g.size / s.elements}}
			}
			s.e = &expr{name: "muli", left: s.e, right: &expr{n: s.elements}}
		case "if":
			s.limit, s.body = g.number(0, 80), g.statements(leaves, depth-1)
		case "for":
			s.e = &expr{name: "remsi", left: s.e, right: &expr{n: pick[int64](g, 1, 4)}}
			s.limit, s.step = g.number(0, 5), g.number(1, 2)
			s.body = g.statements(append(slices.Clip(leaves), s.name), depth-1)
		}
		body = append(body, s)
	}
	return body
}

func (e *expr) eval(values map[string]int64) int64 {
	if e.left == nil {
		return values[e.name] + e.n
	}
	a, b := e.left.eval(values), e.right.eval(values)
	switch e.name {
	case "addi":
		return a + b
	case "muli":
		return a * b
	case "xori":
		return a ^ b
	case "andi":
		return a & b
	case "ori":
		return a | b
	case "divui":
		return a / b
	case "remsi":
		return a % b
	case "shrui":
		return a >> b
	}
	return min(a, b)
}

// follow calls touch with each access of one thread, the trips that it is on, and its index.
func follow(body []*statement, values map[string]int64, trips string, touch func(*statement, string, int64)) {
	for _, s := range body {
		switch n := s.e.eval(values); s.kind {
		case "access":
			touch(s, trips, n)
		case "if":
			if n < s.limit {
				follow(s.body, values, trips, touch)
			}
		case "for":
			for trip := 0; n < s.limit; trip++ {
				values[s.name] = n
				follow(s.body, values, fmt.Sprint(trips, " ", trip), touch)
				n += s.step
			}
		}
	}
}

// printer keeps each statement on its line, whichever it leaves out.
type printer struct {
	lines  []string
	values int
	size   int64
	keeps  func(line int, s *statement) bool
	placed map[int]*statement
}

func (k *kernel) print(keeps func(line int, s *statement) bool) (text string, byLine map[int]*statement) {
	p := &printer{size: k.size, keeps: keeps, placed: map[int]*statement{}}
	p.printf(`gpu.module @m [#rocdl.target<chip = "%s">] {`, k.chip.Name)
	p.printf("gpu.func @k(%%global: memref<%dxf32, 1>) workgroup(%%shared: memref<%[1]dxf32, 3>) kernel attributes "+
		"{known_block_size = array<i32: %d, %d, 1>, known_grid_size = array<i32: %d, 1, 1>} {",
		k.size, k.x, k.y, k.blocks)
	p.printf("%%tx = gpu.thread_id x %%ty = gpu.thread_id y %%bx = gpu.block_id x %%lane = gpu.lane_id")
	p.statements(k.body)
	p.printf("gpu.return } }")
	return strings.Join(p.lines, "\n"), p.placed
}

func keepAll(int, *statement) bool { return true }

func (p *printer) printf(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

func (p *printer) define(format string, args ...any) string {
	p.values++
	name := fmt.Sprintf("%%%d", p.values)
	p.printf("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (p *printer) expr(e *expr) string {
	switch {
	case e.left != nil:
		return p.define("arith.%s %s, %s : index", e.name, p.expr(e.left), p.expr(e.right))
	case e.name == "":
		return p.define("arith.constant %d : index", e.n)
	}
	return e.name
}

func (p *printer) statements(body []*statement) {
	for _, s := range body {
		value := p.expr(s.e)
		switch s.kind {
		case "if":
			p.printf("scf.if %s {", p.define("arith.cmpi slt, %s, %s : index", value, p.expr(&expr{n: s.limit})))
		case "for":
			limit, step := p.expr(&expr{n: s.limit}), p.expr(&expr{n: s.step})
			p.printf("scf.for %s = %s to %s step %s {", s.name, value, limit, step)
		case "barrier":
			p.place(s, "gpu.barrier")
		default:
			p.access(s, value)
		}
		if s.body != nil {
			p.statements(s.body)
			p.printf("}")
		}
	}
}

func (p *printer) access(s *statement, index string) {
	buffer, space, vector := "%global", 1, fmt.Sprintf("vector<%dxf32>", s.elements)
	if s.isShared {
		buffer, space = "%shared", 3
	}
	head := s.name + " = vector.load"
	if s.writes {
		head = "vector.store " + p.define("arith.constant dense<1.0> : %s", vector) + ","
	}
	p.place(s, fmt.Sprintf("%s %s[%s] {alignment = %d} : memref<%dxf32, %d>, %s",
		head, buffer, index, 4*s.elements, p.size, space, vector))
}

func (p *printer) place(s *statement, text string) {
	p.placed[len(p.lines)] = s
	if !p.keeps(len(p.lines), s) {
		text = ""
	}
	p.printf("%s", text)
}
