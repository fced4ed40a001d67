package spirv

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// field is where a narrow element lies in the word that holds it.
type field struct {
	word   *spv.Value // a pointer
	shift  *spv.Value
	width  int
	access spv.Access
}

// cellType returns the flat type of a buffer's scalars.
func (b *buffer) cellType() flat.Type {
	scalar := b.cell.Scalar()
	if scalar.IsFloat() {
		return ir.Float(scalar.String())
	}
	return ir.Int{Width: scalar.Width}
}

// isWholeCell reports whether an access is to exactly one cell.
func (t *translator) isWholeCell(p pointer, of flat.Type) bool {
	cell := p.buffer.cell
	isAtCell := cell.Lanes() == 1 || p.unit == p.buffer.cellSize()
	return cell == t.held(of) && cell.Scalar().Width == flat.Width(of) && isAtCell
}

// coversCells reports whether the lanes of an access fill whole scalars of the buffer.
func coversCells(p pointer, of flat.Type) bool {
	cell, width := p.buffer.cell.Scalar().Width, storedWidth(of)
	return width >= cell || p.unit >= cell && width*flat.Lanes(of)%cell == 0
}

// scalarAddresses returns pointers to the scalars of the buffer that an access covers.
func (t *translator) scalarAddresses(p pointer, of flat.Type) (addresses []*spv.Value) {
	cell := p.buffer.cell.Scalar().Width
	first := t.position(p, cell)
	for i := range storedWidth(of) * flat.Lanes(of) / cell {
		index := t.named("index", t.withConstant("IAdd", first, int64(i)))
		addresses = append(addresses, t.scalarAddress(p.buffer, index))
	}
	return addresses
}

// fields returns where each lane of a narrow access lies.
func (t *translator) fields(p pointer, of flat.Type) (fields []field) {
	width := storedWidth(of)
	first, perWord := t.position(p, width), p.buffer.cell.Scalar().Width/width
	for i := range flat.Lanes(of) {
		index := t.named("index", t.withConstant("IAdd", first, int64(i)))
		wordIndex := t.named("word_index", t.withConstant("ShiftRightLogical", index, log2(perWord)))
		word := t.scalarAddress(p.buffer, wordIndex)
		slot := t.named("slot", t.withConstant("BitwiseAnd", index, int64(perWord-1)))
		bits := t.withConstant("IMul", slot, int64(width))
		shift := t.resize("UConvert", bits, wordWidth(p.buffer.cell.Scalar().Width))
		fields = append(fields, field{word, t.named("shift", shift), width, p.past(i * width)})
	}
	return fields
}

// extract returns the bits of a field, given the word around it.
func (t *translator) extract(f field, word *spv.Value) *spv.Value {
	shifted := t.named("shifted", t.folded("ShiftRightLogical", word, f.shift))
	shifted = t.resize("UConvert", shifted, wordWidth(f.width))
	return t.named("masked", t.withConstant("BitwiseAnd", shifted, int64(ones(f.width))))
}

// place moves bits to where a field lies.
func (t *translator) place(f field, bits *spv.Value) *spv.Value {
	return t.named("bits", t.folded("ShiftLeftLogical", t.resize("UConvert", bits, f.shift.Type.Width), f.shift))
}

// others returns the mask of the bits that are not a field's.
func (t *translator) others(f field) *spv.Value {
	mask := t.named("mask", t.folded("ShiftLeftLogical", t.splat(f.shift, int64(ones(f.width))), f.shift))
	if bits, known := mask.Uniform(); known {
		return t.Constant(mask.Type, ^bits)
	}
	return t.named("others", t.op("Not", mask))
}

// replace returns a word with other bits in one field.
func (t *translator) replace(f field, word, bits *spv.Value) *spv.Value {
	return t.folded("BitwiseOr", t.named("cleared", t.op("BitwiseAnd", word, t.others(f))), t.place(f, bits))
}

func (t *translator) read(address *spv.Value) *spv.Value { return t.readWith(address, spv.Access{}) }

func (t *translator) readWith(address *spv.Value, access spv.Access) *spv.Value {
	load := spv.Instr{Op: "Load", Args: []*spv.Value{address}, Access: accessTo(address, access)}
	return t.Add(address.Type.Element, load)
}

func (t *translator) write(address, v *spv.Value, access spv.Access) {
	t.Add(nil, spv.Instr{Op: "Store", Args: []*spv.Value{address, v}, Access: accessTo(address, access)})
}

// accessTo fits the promises of an access to the scalar or the vector at an address.
func accessTo(address *spv.Value, access spv.Access) spv.Access {
	natural := uint32(address.Type.Element.Scalar().Width / 8)
	if access.Alignment < natural { // as of a narrow element in its word
		access.Alignment = 0
	}
	if access.Alignment == 0 && address.Type.Class == spv.PhysicalStorageBuffer { // which must have one
		access.Alignment = natural
	}
	return access
}

// past returns the promises for the part of an access that is so many bits into it.
func (p pointer) past(bits int) spv.Access {
	if bits%8 != 0 {
		return spv.Access{Nontemporal: p.access.Nontemporal}
	}
	return p.access.Past(bits / 8)
}

// asStored returns the type that memory holds for a type, which differs for i1.
func asStored(of flat.Type) flat.Type {
	if flat.Width(of) == 1 {
		return integerLike(of, storedWidth(of))
	}
	return of
}

// fromStored undoes [translator.toStored].
func (t *translator) fromStored(of flat.Type, v value) value {
	if flat.Width(of) > 1 {
		return v
	}
	return value{of: of, id: t.compare("INotEqual", t.zext(v), t.splat(v.id, 0))}
}

func (t *translator) toStored(v value) value {
	if flat.Width(v.of) > 1 {
		return v
	}
	return t.fromZext(asStored(v.of), t.zext(v))
}

func (t *translator) load(p pointer, of flat.Type) value {
	t.describeAccess(p, of, "the load reads a %d-bit word, then shifts, masks and extends")
	return t.fromStored(of, t.loadStored(p, asStored(of)))
}

func (t *translator) loadStored(p pointer, of flat.Type) value {
	b, cell := p.buffer, p.buffer.cellType()
	if t.isWholeCell(p, of) {
		return value{of: of, id: t.readWith(t.address(b, t.position(p, b.cellSize())), p.access)}
	}
	var pieces []*spv.Value
	if !coversCells(p, of) {
		for _, f := range t.fields(p, of) {
			word := t.named("word", t.readWith(f.word, f.access))
			pieces = append(pieces, t.extract(f, t.bitsOf(value{of: cell, id: word})))
		}
		v := t.fromBits(of, t.join(pieces))
		if !isFloat(of) {
			v.sign = t.sext(v) // dropped again unless something needs it
		}
		return v
	}
	for i, address := range t.scalarAddresses(p, of) {
		pieces = append(pieces, t.named("part", t.readWith(address, p.past(i*flat.Width(cell)))))
	}
	if flat.Width(cell) == flat.Width(of) {
		return t.bitcast(value{of: flat.ShapedLike(of, cell.(ir.Type)), id: t.join(pieces)}, of)
	}
	for i, piece := range pieces {
		pieces[i] = t.bitsOf(value{of: cell, id: piece})
	}
	return t.fromBits(of, t.join(t.regroup(pieces, flat.Width(cell), flat.Width(of))))
}

func (t *translator) store(p pointer, v value) {
	b, cell := p.buffer, p.buffer.cellType()
	checkWritable(b)
	if b.isShared() {
		t.describeAccess(p, v.of, "the store is an atomic and plus an atomic or on a %d-bit word")
	} else {
		t.describeAccess(p, v.of, "the store reads, changes and writes a %d-bit word, which no other thread sees")
	}
	v = t.toStored(v)
	switch {
	case t.isWholeCell(p, v.of):
		t.write(t.address(b, t.position(p, b.cellSize())), v.id, p.access)
	case coversCells(p, v.of):
		var pieces []*spv.Value
		if flat.Width(cell) == flat.Width(v.of) {
			pieces = t.split(t.bitcast(v, flat.ShapedLike(v.of, cell.(ir.Type))).id)
		} else {
			for _, bits := range t.regroup(t.split(t.bitsOf(v)), flat.Width(v.of), flat.Width(cell)) {
				pieces = append(pieces, t.fromBits(cell, bits).id)
			}
		}
		for i, address := range t.scalarAddresses(p, v.of) {
			t.write(address, pieces[i], p.past(i*flat.Width(cell)))
		}
	case t.needWords(b, 32):
		lanes := t.split(t.bitsOf(v))
		for i, f := range t.fields(p, v.of) {
			t.storeField(b, f, lanes[i])
		}
	}
}

// storeField leaves the rest of the word alone, even while other threads write it.
func (t *translator) storeField(b *buffer, f field, bits *spv.Value) {
	if !b.isShared() {
		t.write(f.word, t.replace(f, t.named("word", t.read(f.word)), bits), f.access)
		return
	}
	if f.access != (spv.Access{}) {
		t.notef("alignment and nontemporal are left out, as atomics take neither")
	}
	// A plain store orders nothing, so neither do these.
	others, placed := t.others(f), t.place(f, bits)
	t.named("cleared", t.atomicOp("AtomicAnd", f.word, spv.Relaxed, others))
	t.named("set", t.atomicOp("AtomicOr", f.word, spv.Relaxed, placed))
}

func checkWritable(b *buffer) {
	if isReadOnly(b.class) {
		refuse("%%%s is in %s memory, which cannot be written", b.name, b.class)
	}
}

// describeAccess says whether an access of narrow elements is native, and else how it is emulated and why.
func (t *translator) describeAccess(p pointer, of flat.Type, emulation string) {
	element, cell := flat.ScalarOf(of), p.buffer.cell.Scalar().Width
	switch width := storedWidth(of); {
	case width < cell && coversCells(p, of):
		t.notef("%s is emulated: its lanes are packed into whole %d-bit words; %s", of, cell, p.buffer.packed)
	case width < cell:
		t.notef("%s is emulated: "+emulation+"; %s", element, cell, p.buffer.packed)
	case width > cell:
		t.notef("%s is put together from %d elements of %%%s, as SPIR-V cannot view a buffer as another type", element,
			width/cell, p.buffer.name)
	case width < 32:
		t.notef("%s is native: the target has %d-bit storage", element, width)
	case flat.Lanes(of) == 3 && p.buffer.cell.Lanes() == 3 && hasLayout(p.buffer.class):
		t.notef("each %s takes the room of 4 lanes, as Vulkan demands; upstream gives it 3, which spirv-val rejects",
			of)
	}
}
