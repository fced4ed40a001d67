package flat

import (
	"iter"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

func init() {
	register(map[string]Rule{"builtin.module": (*Builder).Symbols})
}

// Symbols lowers the functions and globals in a module, as far as the job asks for them.
func (b *Builder) Symbols(module *ir.Op) {
	if b.block != nil {
		b.Refuse("it stands inside a function")
	}
	for op := range b.opsIn(module) {
		b.member(op)
	}
}

// member lowers an op that stands directly in a module or a wrapper, if the job asks for it.
func (b *Builder) member(op *ir.Op) {
	switch {
	case dialect.IsWrapper(op):
		b.unwrap(op)
	case b.Func != "" && !op.Has(ir.SymbolTable) && op.SymbolName() != b.Func:
	case b.Wants != nil && !b.Wants(op):
	case b.Module.Partial && op.Def != nil && !op.Has(ir.Symbol):
		b.fragment(op, func() { b.lowerInFocus(op) })
	default:
		b.lower(op)
	}
}

// Function adds a function to the module. If body is not nil, it is called to emit the function's code.
func (b *Builder) Function(f *Function, body func()) {
	f.Source = b.Op
	b.Module.Functions = append(b.Module.Functions, f)
	if body == nil {
		return
	}
	outer, block := b.function, b.block
	b.function, b.block = f, &Block{Name: "entry", Source: b.Op}
	f.Body.Blocks = []*Block{b.block}
	body()
	b.terminate()
	b.function, b.block = outer, block
	prune(f)
}

// Current returns the function being emitted.
func (b *Builder) Current() *Function { return b.function }

// Body lowers a function's region, whose arguments must have been defined.
func (b *Builder) Body(region *ir.Region) { b.blocksInto(&b.function.Body, region) }

// blocksInto lowers the blocks of a region. The entry block continues the current one.
func (b *Builder) blocksInto(into *Region, region *ir.Region) {
	order := region.Blocks
	if !b.Module.Partial {
		order = region.ReversePostorder()
	}
	for _, block := range order {
		if block.Index() > 0 {
			if b.Module.Partial && !b.Focus.Overlaps(extentOf(block)) {
				continue
			}
			b.block = b.blockFor(block)
			into.Blocks = append(into.Blocks, b.block)
		}
		for op := range b.opsOf(block) {
			b.lowerInFocus(op)
		}
		b.terminate()
	}
}

// terminate ends the current block, if its own terminator is a gap or outside the focus.
func (b *Builder) terminate() {
	if instrs := b.block.Instrs; len(instrs) == 0 || !instrs[len(instrs)-1].Op.isTerminator() {
		b.block.Instrs = append(b.block.Instrs, &Instr{Op: Unreachable})
	}
}

func (op Opcode) isTerminator() bool {
	return slices.Contains([]Opcode{Yield, Test, Branch, Switch, Return, Unreachable}, op)
}

func (b *Builder) blockFor(block *ir.Block) *Block {
	if b.blocks[block] == nil {
		lowered := &Block{Name: Stem(block.Label.Name), Source: block.Region.Op}
		for i := range block.Args {
			lowered.Params = append(lowered.Params, b.bindParams(&block.Args[i])...)
		}
		b.blocks[block] = lowered
	}
	return b.blocks[block]
}

// Inline lowers a one-block region in place, with the given parts as its
// arguments. It returns the operands of the terminator, which must have the given types.
func (b *Builder) Inline(region *ir.Region, args [][]*Value, yields []ir.Type) [][]*Value {
	block := region.Entry()
	b.inlineOps(block, args)
	var uses []ir.Use
	if terminator := block.Terminator(); terminator != nil {
		uses = terminator.Uses
	}
	if !slices.Equal(ir.UseTypes(uses), yields) {
		b.Refuse("the last op of its region is broken")
	}
	return b.PartsOfAll(uses)
}

// inlineOps lowers all of a block but its terminator.
func (b *Builder) inlineOps(block *ir.Block, args [][]*Value) {
	for i, parts := range args {
		b.Define(&block.Args[i], parts...)
	}
	for op := range b.opsOf(block) {
		if op != block.Terminator() {
			b.lowerInFocus(op)
		}
	}
}

// opsIn yields the ops in all regions of an op that the job asks for.
func (b *Builder) opsIn(outer *ir.Op) iter.Seq[*ir.Op] { return b.untilCancelled(b.Job.opsIn(outer)) }

// opsOf yields the ops of a block that the job asks for.
func (b *Builder) opsOf(block *ir.Block) iter.Seq[*ir.Op] { return b.untilCancelled(b.inFocus(block)) }

func (b *Builder) untilCancelled(ops iter.Seq[*ir.Op]) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for op := range ops {
			if b.ctx.Err() != nil || !yield(op) {
				return
			}
		}
	}
}
