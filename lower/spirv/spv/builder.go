package spv

import (
	"slices"

	"memref-lsp/parser/source"
)

// Builder appends instructions to a function.
type Builder struct {
	*Module
	Function *Function
	From     source.Span // given to all that is added
	Stem     string      // with its opcode, names a result that gets no name of its own

	block *Block
}

// NewBuilder starts the body of a function.
func (m *Module) NewBuilder(f *Function) *Builder {
	b := &Builder{Module: m, Function: f, From: f.From}
	b.Start(b.NewBlock("entry"))
	return b
}

// NewBlock returns a block that is not yet in the function.
func (b *Builder) NewBlock(name string, params ...*Value) *Block {
	return &Block{Name: name, Params: params, From: b.From}
}

// Start appends a block, and goes on in it.
func (b *Builder) Start(block *Block) {
	b.Function.Blocks = append(b.Function.Blocks, block)
	b.block = block
}

// Mark returns a function that takes back all that is added from now on.
func (b *Builder) Mark() (undo func()) {
	block, blocks, instrs := b.block, len(b.Function.Blocks), len(b.block.Instrs)
	return func() {
		b.block, b.Function.Blocks = block, b.Function.Blocks[:blocks]
		block.Instrs, block.Merge = block.Instrs[:instrs], nil
	}
}

// Add appends an instruction, with a result unless the type is nil.
func (b *Builder) Add(t *Type, in Instr) *Value {
	in.From = b.From
	if t != nil {
		in.Result = &Value{Type: t, stem: b.Stem, def: &in}
	}
	b.block.Instrs = append(b.block.Instrs, &in)
	return in.Result
}

// Emit appends an instruction that has only ids for operands.
func (b *Builder) Emit(op Op, t *Type, args ...*Value) *Value {
	return b.Add(t, Instr{Op: op, Args: args})
}

// Local returns a new variable of the storage class Function.
func (b *Builder) Local(name string, t *Type) *Value {
	in := &Instr{Op: "Variable", From: b.From}
	in.Result = &Value{Type: b.Pointer(t, InFunction), Name: name, def: in}
	b.Function.Variables = append(b.Function.Variables, in)
	return in.Result
}

// Branch ends the block with a jump.
func (b *Builder) Branch(to *Block, args ...*Value) {
	b.Add(nil, Instr{Op: "Branch", Edges: []Edge{{to, args}}})
}

// BranchIf ends the block with a choice.
func (b *Builder) BranchIf(condition *Value, then, otherwise Edge) {
	b.Add(nil, Instr{Op: "BranchConditional", Args: []*Value{condition}, Edges: []Edge{then, otherwise}})
}

// If appends a selection. Each arm adds its code and returns a value for each of the results.
func (b *Builder) If(condition *Value, results []*Value, then, otherwise func() []*Value) {
	from, header, merge := b.From, b.block, b.NewBlock("endif", results...)
	header.Merge = merge
	b.BranchIf(condition, Edge{To: b.NewBlock("then")}, Edge{To: b.NewBlock("else")})
	for i, arm := range []func() []*Value{then, otherwise} {
		edge := &header.terminator().Edges[i]
		b.Start(edge.To)
		values := arm()
		b.From = from
		if i == 1 && b.block == edge.To && len(b.block.Instrs) == 0 {
			b.Function.Blocks = b.Function.Blocks[:len(b.Function.Blocks)-1]
			*edge = Edge{merge, values}
		} else {
			b.Branch(merge, values...)
		}
	}
	b.Start(merge)
}

// Loop appends a loop whose carried values start as initial. test adds the code
// that says whether to go on; what it computes can also be used after the loop.
// body returns the next carried values.
func (b *Builder) Loop(carried, initial []*Value, test func() *Value, body func() []*Value) {
	from, header, tester := b.From, b.NewBlock("loop", carried...), b.NewBlock("test")
	first := b.NewBlock("body")
	header.Continue, header.Merge = b.NewBlock("continue"), b.NewBlock("endloop")
	b.Branch(header, initial...)
	b.Start(header)
	b.Branch(tester)
	b.Start(tester)
	condition := test()
	b.From = from
	b.BranchIf(condition, Edge{To: first}, Edge{To: header.Merge})
	if b.block == tester { // the header can hold a test that has no constructs of its own
		header.Instrs = tester.Instrs
		b.Function.Blocks = slices.Delete(b.Function.Blocks, len(b.Function.Blocks)-1, len(b.Function.Blocks))
	}
	b.Start(first)
	next := body()
	b.From = from
	b.Branch(header.Continue)
	b.Start(header.Continue)
	b.Branch(header, next...)
	b.Start(header.Merge)
}
