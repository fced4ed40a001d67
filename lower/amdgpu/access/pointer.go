package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
)

// Accesses through a pointer, whose address space picks the family of instructions.

// move prints a load or a store of any width.
func (p *printer) move(pointer *flat.Value, t transfer) {
	if slices.Contains(p.instr.Flags, "nontemporal") {
		t.cache = p.nontemporal(t.verb)
	}
	p.moveAt(addressOf(pointer), t, cmp.Or(p.instr.Align, alignmentOf(t.t)))
}

func (p *printer) moveAt(a address, t transfer, align int64) {
	t.bytes = bytesOf(t.t)
	if a.space == chip.FatBuffer {
		p.recallResource(a.root)
	}
	var moved int64
	for _, piece := range p.cut(t, a.space, align) {
		moved += piece.bytes
		if piece.paired {
			p.pairedDS(a.further(piece.at), piece, t.data)
		} else {
			p.single(a.further(piece.at), piece.transfer)
		}
	}
	if moved < t.bytes {
		p.commentf("and so on, for %d bytes more", t.bytes-moved)
	}
}

// single prints an access that takes one instruction.
func (p *printer) single(a address, t transfer) {
	switch {
	case a.space == chip.FatBuffer, a.space == chip.Private && !p.HasScratchInstructions():
		where := p.inBuffer(a)
		p.explain(where)
		p.bufferInstruction(p.mnemonic("buffer", t), t, where, "", "", "")
	case a.space == chip.Workgroup:
		p.ds(a, t)
	default:
		p.addressed(a, t)
	}
}

// addressed prints a flat, global or scratch instruction.
func (p *printer) addressed(a address, t transfer) {
	family := cmp.Or(map[int]string{chip.Flat: "flat", chip.Private: "scratch"}[a.space], "global")
	vaddr, saddr, immediate := p.registersFor(a)
	operands := []string{t.old, vaddr, t.operands(), saddr}
	if t.verb == "load" {
		operands = []string{t.data, vaddr, saddr}
	}
	scaled := p.scales(a.further(-immediate), t, saddr)
	if scaled {
		index := p.name(a.bytes.Terms[0].Value)
		p.commentf("the register holds just %s, which the instruction multiplies by %d", index, t.bytes)
	}
	p.instruction(p.mnemonic(family, t), operands, offsetField(immediate), when(scaled, "scale_offset"), p.policy(t))
}

// scales reports whether the instruction itself turns an index into bytes.
func (p *printer) scales(rest address, t transfer, saddr string) bool {
	return p.Chip == chip.GFX1250 && (rest.space == chip.Private || saddr != "" && saddr != "off") &&
		t.bytes > 1 && rest.bytes.Constant == 0 && len(rest.bytes.Terms) == 1 && rest.bytes.Terms[0].Factor == t.bytes
}

// inBuffer splits a fat pointer, or one into private memory on a chip that reaches that through a resource.
func (p *printer) inBuffer(a address) bufferAddress {
	if a.space == chip.Private {
		byteOffset := offset.Opaque(a.root).Plus(a.bytes)
		if byteOffset.Constant > p.MaxBufferImmediate() && !a.bytes.IsConstant() {
			return bufferAddress{resource: "%scratch.rsrc", split: split{voffset: byteOffset}}
		}
		return bufferAddress{resource: "%scratch.rsrc", split: splitVector(p.Chip, byteOffset, true)}
	}
	byteOffset, resource := a.bytes, p.register(a.root, "rsrc")
	if def := a.root.Def; def == nil || !strings.HasPrefix(def.Text, "llvm.amdgcn.make.buffer.rsrc") {
		resource = stemOf(a.root) + ".rsrc"
		start := &flat.Value{Kind: flat.External, Stem: a.root.Stem, Source: a.root.Source, Role: "start"}
		byteOffset = offset.Opaque(start).Plus(byteOffset)
	}
	if a.retried && !byteOffset.IsConstant() && byteOffset.Constant > p.MaxBufferImmediate() {
		return bufferAddress{resource: resource, split: split{voffset: byteOffset}}
	}
	return bufferAddress{resource: resource, split: splitVector(p.Chip, byteOffset, byteOffset.CannotCarry())}
}

// registersFor explains the address of a flat, global, scratch or ds instruction, and returns its operands.
func (p *printer) registersFor(a address) (vaddr, saddr string, immediate int64) {
	immediate = p.immediateFor(a)
	if (a.space == chip.Global || a.space == chip.Constant) && p.hasScalarBase(a) {
		if immediate != a.bytes.Constant && !a.bytes.IsConstant() {
			immediate = 0
		}
		voffset := operand(a.further(-immediate).bytes, p.name)
		p.commentf("address %s = saddr %s + voffset %s + immediate %d", p.spell(a), p.name(a.root), voffset, immediate)
		return p.own("voffset"), p.register(a.root, "saddr"), immediate
	}
	p.explainVaddr(a, immediate)
	return p.own("vaddr"), when(a.space != chip.Flat && a.space != chip.Workgroup, "off"), immediate
}

func (p *printer) explainVaddr(a address, immediate int64) {
	p.commentf("address %s = vaddr (%s) + immediate %d", p.spell(a), p.spell(a.further(-immediate)), immediate)
}

func (p *printer) ds(a address, t transfer) {
	vaddr, _, immediate := p.registersFor(a)
	operands := []string{t.old, vaddr, t.data, t.expected}
	if t.verb == "load" {
		operands = []string{t.data, vaddr}
	} else if p.Generation <= 10 {
		operands = []string{t.old, vaddr, t.expected, t.data}
	}
	p.instruction(p.dsMnemonic(t, false), operands, offsetField(immediate))
}

// pairedDS prints an instruction with two offsets, which count halves and have 8 bits each.
func (p *printer) pairedDS(a address, both piece, whole string) {
	half := both.bytes / 2
	first := a.bytes.Constant / half
	if start := a.bytes.Constant - both.at; start < 0 || start >= 1<<16 {
		first = both.at / half % 254 // the register holds the start of the whole access
	} else if a.bytes.Constant%half != 0 || first >= 255 {
		first = 0
	}
	p.explainVaddr(a, first*half)
	p.commentf("only %d-byte alignment is promised, so this moves two halves, with offsets in units of %[1]d bytes",
		half)
	operands := []string{both.data, p.own("vaddr")}
	if both.verb == "store" {
		operands = []string{p.own("vaddr"), dwords(whole, both.at, half), dwords(whole, both.at+half, half)}
	}
	p.instruction(p.dsMnemonic(both.transfer, true), operands,
		when(first > 0, fmt.Sprintf("offset0:%d", first)), fmt.Sprintf("offset1:%d", first+1))
}

// masked prints a masked load, store, gather or scatter, for which there is no instruction.
func (p *printer) masked() {
	args := p.instr.Args
	t := transfer{verb: "store", t: args[0].Type}
	if p.instr.Result() != nil {
		t = transfer{verb: "load", t: p.instr.Result().Type, data: p.result()}
	} else {
		t.data, args = p.register(args[0], "data"), args[1:]
	}
	lanes, a := flat.Lanes(t.t), addressOf(args[0])
	t.t, t.data = flat.ScalarOf(t.t), t.data+"[n]"
	step := &flat.Value{Kind: flat.External, Stem: "n"}
	if def := a.root.Def; ir.Is[*ir.Vector](a.root.Type) && def != nil && def.Op == flat.ElementPointer {
		a, step.Stem = addressOf(def.Args[0]), p.register(def.Args[1], "steps")[1:]+"[n]"
	}
	a.bytes = a.bytes.Plus(offset.Opaque(step).Times(strideOf(t.t)))
	p.commentf("for each element n below %d whose mask is set:", lanes)
	p.moveAt(a, t, alignmentOf(t.t))
}

// memcpy prints the widest load and store of the many, or of the loop, that llc makes of a copy.
func (p *printer) memcpy() {
	to, from, size := p.instr.Args[0], p.instr.Args[1], p.instr.Args[2]
	bytes := int64(chip.MaxAccessBytes)
	if n, known := size.Const(); known && n <= 0 {
		return
	} else if known {
		bytes = min(bytes, n)
	}
	p.commentf("llc repeats this, %d bytes further on each time, for %s bytes", bytes, offset.Of(size).Spell(p.name))
	t := ir.NewVector([]int64{bytes}, nil, ir.I8)
	p.moveAt(addressOf(from), transfer{verb: "load", t: t, data: p.own("copied")}, 1)
	p.moveAt(addressOf(to), transfer{verb: "store", t: t, data: p.own("copied")}, 1)
}

// loadToLDS prints a load whose destination is in workgroup memory.
func (p *printer) loadToLDS() {
	args := p.instr.Args
	t := transfer{verb: "load", bytes: args[2].Int, cache: args[4].Int}
	if !p.LoadsToLDS(t.bytes) || !args[3].Is(0) {
		p.unselected()
		return
	}
	from := addressOf(args[0])
	if from.space == chip.FatBuffer {
		p.recallResource(from.root)
	}
	slot := max(t.bytes, 4) + map[int64]int64{12: 4}[t.bytes]
	p.commentf("m0 = %s; each lane writes %d bytes after the one before", p.spell(addressOf(args[1])), slot)
	// An immediate would move the destination too, so llc takes none from the source's address.
	if from.space == chip.FatBuffer {
		where := p.inBuffer(from)
		where.split = split{voffset: where.voffset.With(where.voffset.Constant + where.immediate)}
		p.explain(where)
		p.bufferInstruction(p.mnemonic("buffer", t), t, where, "", "", "lds")
		return
	}
	operands := []string{p.own("vaddr"), "off"}
	if p.hasScalarBase(from) && from.bytes.Constant == 0 {
		p.commentf("address %s = saddr %s + voffset %s", p.spell(from), p.name(from.root), operand(from.bytes, p.name))
		operands = []string{p.own("voffset"), p.register(from.root, "saddr")}
	} else {
		p.explainVaddr(from, 0)
	}
	if !p.Is(chip.GFX942, chip.GFX950) {
		p.instruction(p.mnemonic("global", t), operands, p.policy(t), "lds")
	} else {
		p.instruction(strings.Replace(p.mnemonic("global", t), "load", "load_lds", 1), operands, p.policy(t))
	}
}
