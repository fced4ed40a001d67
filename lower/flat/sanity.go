package flat

import (
	"errors"
	"fmt"
	"slices"

	"memref-lsp/analysis"
)

// SanityCheck makes [Lower] check what it has built, and fail if a rule broke an invariant. Tests set it.
var SanityCheck bool

// sanityCheck spares a section with errors, whose ops may use what is not defined or has another type.
func (b *Builder) sanityCheck() error {
	err := Check(&b.Module)
	if err != nil && slices.ContainsFunc(b.Snapshot.Diagnostics(), analysis.IsError) {
		return nil
	}
	return err
}

// Check reports each broken invariant of a module. Each block ends in a terminator that suits its
// region. Each value is defined once, before its uses, in a region around them. Types agree.
func Check(module *Module) error {
	var errs []error
	for _, f := range module.Functions {
		c := checker{function: f, partial: module.Partial, visible: map[*Value]bool{}}
		c.define(f.Params)
		c.region(&f.Body, regionExit{Return, f.Results})
		errs = append(errs, c.errs...)
	}
	return errors.Join(errs...)
}

type checker struct {
	function *Function
	partial  bool // values are defined where they are first needed, and blocks may be missing
	instr    *Instr
	visible  map[*Value]bool // false once the value's region has ended
	defined  []*Value        // the visible values, in order
	errs     []error
}

// regionExit is how a region is left, and with what.
type regionExit struct {
	op    Opcode
	types []Type
}

func (c *checker) errorf(format string, args ...any) {
	where := "flat code of @" + c.function.Name
	if c.instr != nil {
		where += ": " + string(c.instr.Op)
	}
	if c.instr != nil && c.instr.Source != nil {
		where += " from " + c.instr.Source.Name()
	}
	c.errs = append(c.errs, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
}

func (c *checker) define(values []*Value) {
	for _, v := range values {
		if _, seen := c.visible[v]; seen {
			c.errorf("%%%s is defined twice", v.Name())
		}
		c.visible[v] = true
		c.defined = append(c.defined, v)
	}
}

// scoped hides the values that check defines, once it is done.
func (c *checker) scoped(check func()) {
	outer := len(c.defined)
	check()
	for _, v := range c.defined[outer:] {
		c.visible[v] = false
	}
	c.defined = c.defined[:outer]
}

// use reports whether the values are whole enough for their types to be checked.
func (c *checker) use(values []*Value) bool {
	for _, v := range values {
		switch {
		case v == nil || v.Type == nil:
			c.errorf("an argument is missing, or has no type")
			return false
		case v.IsConstant() || v.Kind == External || c.partial:
		case !c.visible[v]:
			c.errorf("%%%s is not defined here", v.Name())
		}
	}
	return true
}

func (c *checker) region(region *Region, exit regionExit) {
	blocks := map[*Block]bool{}
	for _, block := range region.Blocks {
		blocks[block] = true
	}
	for _, block := range region.Blocks {
		c.define(block.Params)
		if len(block.Instrs) == 0 {
			c.errorf("the block %s is empty", block.Name)
		}
		for i, instr := range block.Instrs {
			c.instr = instr
			if isLast := i == len(block.Instrs)-1; instr.Op.isTerminator() != isLast && !c.partial {
				c.errorf("a block has one terminator, at its end")
			}
			if c.use(instr.Args) {
				c.exits(instr, exit, blocks)
				c.types(instr)
				c.inside(instr)
			}
			c.results(instr)
		}
	}
}

func (c *checker) results(instr *Instr) {
	c.instr = instr
	c.define(instr.Results)
	for _, result := range instr.Results {
		if result.Kind != Computed || result.Def != instr {
			c.errorf("%%%s does not know its instruction", result.Name())
		}
	}
}

// exits checks where a terminator goes, and what it passes.
func (c *checker) exits(instr *Instr, exit regionExit, blocks map[*Block]bool) {
	switch instr.Op {
	case Return, Yield, Test:
		switch {
		case instr.Op == Return && c.partial: // it may stand in a fragment
		case instr.Op != exit.op:
			c.errorf("this region ends in %s", exit.op)
		default:
			c.match("it passes", TypesOf(instr.Args), exit.types)
		}
	}
	for _, edge := range instr.Edges {
		if !blocks[edge.To] && !c.partial {
			c.errorf("%s is no block of this region", edge.To.Name)
		}
		if c.use(edge.Args) && blocks[edge.To] {
			c.match("it passes", TypesOf(edge.Args), TypesOf(edge.To.Params))
		}
	}
}

// inside checks the regions of an instruction.
func (c *checker) inside(instr *Instr) {
	results := TypesOf(instr.Results)
	if want := regionCounts[instr.Op]; len(instr.Regions) != want {
		c.errorf("it has %d regions, not %d", len(instr.Regions), want)
		return
	}
	if instr.Op != Loop {
		for _, region := range instr.Regions {
			c.scoped(func() { c.region(region, regionExit{Yield, results}) })
		}
		return
	}
	head, body := instr.Regions[0], instr.Regions[1]
	state := TypesOf(head.Blocks[0].Params)
	c.match("it starts with", TypesOf(instr.Args), state)
	c.scoped(func() {
		c.region(head, regionExit{Test, append([]Type{boolean}, results...)})
		c.region(body, regionExit{Yield, state})
	})
}

var regionCounts = map[Opcode]int{If: 2, Loop: 2, Scope: 1}

func (c *checker) match(verb string, got, want []Type) {
	if !slices.EqualFunc(got, want, SameType) {
		c.errorf("%s %v in place of %v", verb, got, want)
	}
}
