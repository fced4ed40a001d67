package interp

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops with which a program makes a pointer or a descriptor itself.
// A pointer is a made-up address, and an aggregate has the words of its members in their order.

func init() {
	register(compileConstant, "llvm.mlir.constant")
	register(compilePoison, "llvm.mlir.poison", "llvm.mlir.undef")
	register(doNothing, "llvm.mlir.zero") // its slots start so
	register(compileAddressCast, "llvm.inttoptr", "llvm.ptrtoint")
	register(compileExtractValue, "llvm.extractvalue")
	register(compileInsertValue, "llvm.insertvalue")
	register(compileUnrealizedCast, "builtin.unrealized_conversion_cast")
}

func compileAddressCast(c *compiler, op *ir.Op) {
	width := 64
	if t := ir.ElementOf(op.Result().Type); !ir.Is[ir.DialectType](t) {
		width = c.width(t)
	}
	if c.use(&op.Uses[0]).words != c.result(op).words {
		c.refuse("an address has 64 bits")
	}
	c.elementwise(op, number.Resize(ir.CastUnsigned, 64, width))
}

// wordsOfAggregate remembers them, as aliases can nest one type in another many times over.
func (c *compiler) wordsOfAggregate(t ir.Type, aggregate dialect.LLVMAggregate) int {
	words, isKnown := c.aggregates[t]
	if !isKnown {
		words = c.wordsBefore(aggregate, aggregate.Len)
		c.aggregates[t] = words
	}
	return words
}

// wordsBefore returns how many the first members of an aggregate take.
func (c *compiler) wordsBefore(aggregate dialect.LLVMAggregate, members int64) int {
	wordsOf := func(member int64) int64 { return int64(c.format(aggregate.Member(c.site, member)).words) }
	words := int64(0)
	if aggregate.IsArray {
		words = min(members, maxLanes+1) * wordsOf(0)
	} else {
		for member := range members {
			words += wordsOf(member)
		}
	}
	if words < 0 || words > maxLanes {
		c.refuse("an aggregate has from 0 to %d numbers", maxLanes)
	}
	return int(words)
}

// member returns the part of a container that an op's position names.
func (c *compiler) member(op *ir.Op, container value) value {
	t, first := op.TypeOf("container"), 0
	for _, index := range op.Ints("position") {
		aggregate, _ := dialect.LLVMAggregateOf(t)
		first += c.wordsBefore(aggregate, index)
		t = aggregate.Member(op, index)
	}
	return container.part(first, c.format(t).words)
}

func compileExtractValue(c *compiler, op *ir.Op) {
	c.move(c.result(op), c.member(op, c.operand(op, "container")))
}

func compileInsertValue(c *compiler, op *ir.Op) {
	c.move(c.result(op), c.operand(op, "container"))
	c.move(c.member(op, c.result(op)), c.operand(op, "value"))
}

// compileUnrealizedCast runs a cast between types that a lowering makes the same, such as index and i64.
func compileUnrealizedCast(c *compiler, op *ir.Op) {
	from, to := ir.UseTypes(op.Uses), ir.ValueTypes(op.Results)
	switch {
	case slices.EqualFunc(from, to, areLoweredAlike):
		c.moveAll(c.definitions(op.Results), c.uses(op.Uses))
	case len(from) == 1 && c.areFieldsOf(from[0], to):
		c.unpack(&op.Uses[0], slotsOf(c.definitions(op.Results)))
	case len(to) == 1 && c.areFieldsOf(to[0], from):
		c.pack(op, slotsOf(c.uses(op.Uses)))
	default:
		c.refuse("(%s) and (%s) differ even when lowered; finish the conversion that left it",
			ir.Join(from), ir.Join(to))
	}
}

func areLoweredAlike(a, b ir.Type) bool {
	x, y := ir.ElementOf(a), ir.ElementOf(b)
	if first, ranked := a.(*ir.MemRef); ranked {
		second, ranked := b.(*ir.MemRef)
		return ranked && first.Rank() == second.Rank()
	}
	areIntegers := !ir.Is[ir.Float](x) && !ir.Is[ir.Float](y) && number.Width(x) > 0
	return a == b || areIntegers && number.Width(x) == number.Width(y) && ir.WithElement(a, y) == b
}

func slotsOf(values []value) (all []slot) {
	for _, v := range values {
		all = append(all, v.slots()...)
	}
	return all
}

// The fields of LLVM's descriptor, before its sizes and strides.
const (
	allocatedField = iota
	alignedField
	offsetField
	headerFields
)

// areFieldsOf reports whether some types make LLVM's descriptor of a memref, as one struct or one by one.
func (c *compiler) areFieldsOf(t ir.Type, fields []ir.Type) bool {
	ref, ranked := t.(*ir.MemRef)
	words := 0
	for _, field := range fields {
		words += c.format(field).words
	}
	return ranked && words == headerFields+2*ref.Rank() && ir.Is[ir.DialectType](fields[0])
}

func (c *compiler) unpack(use *ir.Use, fields []slot) {
	ref := c.memRef(use)
	c.address(fields[allocatedField], ref.handle, c.Const(0))
	c.address(fields[alignedField], ref.handle, ref.base)
	for i, at := range slices.Concat([]slot{ref.Offset}, ref.Sizes, ref.Strides) {
		c.move(scalar(fields[offsetField+i]), scalar(at))
	}
}

// pack gives a memref the buffer that its aligned pointer is in.
func (c *compiler) pack(op *ir.Op, fields []slot) {
	m, rank := c.machine, op.Result().Type.(*ir.MemRef).Rank()
	none, aligned := c.Const(0), fields[alignedField]
	ref := memRef{handle: none, base: none, records: none}
	ref.Offset, ref.Sizes, ref.Strides = fields[offsetField], fields[headerFields:][:rank], fields[headerFields+rank:]
	c.setMemRef(op, ref)
	result := c.result(op)
	c.emit(func(r frame) {
		d := descriptor(r.of(result))
		d[handleWord], d[baseWord] = m.locate(op, r[aligned])
		for _, field := range d[offsetWord:] {
			d[handleWord].undefined = max(d[handleWord].undefined, field.undefined)
		}
	})
}

// locate returns the buffer that an address is in, alive or not, and how far into it that is.
func (m *machine) locate(op *ir.Op, address word) (handle, base word) {
	if address.undefined != 0 {
		return word{undefined: address.undefined}, word{}
	}
	m.spend(op, int64(len(m.buffers)))
	for _, b := range m.buffers[1:] {
		if distance := address.bits - b.address; distance < b.addresses {
			return word{bits: b.issued}, word{bits: distance}
		}
	}
	return m.poison(op, "an address that is in no buffer"), word{}
}
