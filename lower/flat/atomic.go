package flat

import "memref-lsp/analysis/ir"

func init() {
	register(map[string]Rule{"memref.atomic_rmw": lowerAtomic, "memref.generic_atomic_rmw": lowerGenericAtomic})
}

// atomicKinds gives LLVM's name for each kind of memref.atomic_rmw that is one instruction.
var atomicKinds = map[string]string{
	"addf": "fadd", "addi": "add", "andi": "and", "assign": "xchg", "ori": "or", "xori": "xor",
	"maximumf": "fmaximum", "maxnumf": "fmax", "maxs": "max", "maxu": "umax",
	"minimumf": "fminimum", "minnumf": "fmin", "mins": "min", "minu": "umin",
}

func lowerAtomic(b *Builder, op *ir.Op) {
	b.checkAtomic(op.Result().Type)
	kind := op.Keyword("kind")
	value := b.Operand("value")
	address := b.Accessed()
	if operation, ok := atomicKinds[kind]; ok {
		instr := &Instr{Op: Atomic, Text: operation, Args: []*Value{address, value}}
		b.SetResults(b.Emit(instr, value.Type).Result())
		return
	}
	b.Notef("no instruction multiplies atomically, so this is a compare-and-swap loop; " +
		"upstream 22 leaves the op unconverted")
	b.SetResults(b.Update(address, value.Type, func(old *Value) *Value { return b.Combine(kind, old, value) }))
}

func lowerGenericAtomic(b *Builder, op *ir.Op) {
	t := op.Result().Type
	b.checkAtomic(t)
	if ir.Is[ir.Float](t) {
		b.Notef("the compare-and-swap works on the bits of the float; " +
			"upstream 22 compares the float itself, which LLVM rejects")
	}
	b.SetResults(b.Update(b.Accessed(), b.TypeOf(t), func(old *Value) *Value {
		yielded := b.Inline(op.Regions[0], [][]*Value{{old}}, []ir.Type{t})
		return yielded[0][0]
	}))
}

// checkAtomic refuses a type that cannot be changed atomically.
func (b *Builder) checkAtomic(t ir.Type) {
	lowered := b.TypeOf(t)
	width := Width(lowered)
	isPowerOfTwo := width > 0 && width&(width-1) == 0
	isAddressable := width >= 8 || b.Target.Packs
	isOnlyStored := ir.Is[ir.Float](t) && !ir.Is[ir.Float](lowered)
	if !isPowerOfTwo || !isAddressable || isOnlyStored {
		b.Refuse("there are no atomic operations on %s", t)
	}
}

// Update changes a number in memory atomically, by a compare-and-swap loop. It returns the number that was replaced.
func (b *Builder) Update(address *Value, t Type, change func(old *Value) *Value) *Value {
	bits := ir.Int{Width: Width(t)}
	first := b.Named(b.Compute(Load, bits, address), "first")
	var found *Value
	try := func(state []*Value) (retry *Value, results []*Value) {
		expected := state[0]
		old := b.Convert(Bitcast, expected, t)
		changed := b.Convert(Bitcast, change(old), bits)
		outcome := b.Compute(CompareExchange, &Struct{[]Type{bits, ir.I1}}, address, expected, changed)
		found = b.Named(b.Field(outcome, bits, 0), "found")
		swapped := b.Named(b.Field(outcome, ir.I1, 1), "swapped")
		return b.Named(b.Binary(Xor, swapped, Bool(true)), "retry"), []*Value{old}
	}
	return b.Loop(b.stem, []*Value{first}, try, func() []*Value { return []*Value{found} })[0]
}
