package access

import (
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
)

// bufferAddress is the operands of a buffer instruction that say where.
type bufferAddress struct {
	resource string
	index    string // of a struct access
	split
	given offset.Sum // the caller's own soffset
}

// explain shows the sum behind the address.
func (p *printer) explain(a bufferAddress) {
	soffset := a.given.With(a.given.Constant + a.soffset)
	whole := a.voffset.With(a.voffset.Constant + a.immediate).Plus(soffset)
	p.commentf("byte %s = voffset %s + soffset %s + immediate %d%s", whole.Spell(p.name),
		operand(a.voffset, p.name), operand(soffset, p.name), a.immediate, when(a.index != "", ", in record "+a.index))
}

// bufferInstruction prints one. vindex is its index register, if it has one.
func (p *printer) bufferInstruction(mnemonic string, t transfer, a bufferAddress, vindex, format, last string) {
	if t.old != "" {
		p.commentf("%s comes back in the register of %s", t.old, t.data)
	}
	vaddr, offen := "off", !a.voffset.IsConstant() || a.voffset.Constant != 0
	switch voffset := p.holder(a.voffset, "voffset"); {
	case offen && vindex != "":
		vaddr = "[" + vindex + ", " + voffset + "]"
	case offen:
		vaddr = voffset
	case vindex != "":
		vaddr = vindex
	}
	soffset := p.soffset(a.given.With(a.given.Constant + a.soffset))
	p.instruction(mnemonic, []string{t.operands(), vaddr, a.resource, soffset},
		format, when(vindex != "", "idxen"), when(offen, "offen"), offsetField(a.immediate), p.policy(t), last)
}

// holder names the register that holds a sum: a source value's, or else one with the given role.
func (p *printer) holder(sum offset.Sum, role string) string {
	if len(sum.Terms) == 1 && sum.Constant == 0 && sum.Terms[0].Factor == 1 && sum.Terms[0].Value.Role == "" {
		return p.register(sum.Terms[0].Value, role)
	}
	return p.own(role)
}

func (p *printer) soffset(sum offset.Sum) string {
	switch n := sum.Constant; {
	case sum.IsConstant() && p.Generation == 12 && n == 0:
		return "null"
	case sum.IsConstant() && p.Generation < 12 && -16 <= n && n <= maxInline:
		return strconv.FormatInt(n, 10)
	}
	return p.holder(sum, "soffset")
}

// bufferCall prints a call of a buffer intrinsic.
func (p *printer) bufferCall() {
	call, known := readBufferCall(p.instr)
	if !known {
		p.unselected()
		return
	}
	t := transfer{verb: call.verb, t: call.t, bytes: bytesOf(call.t), cache: call.cache.Int}
	switch t.verb {
	case "load":
		t.data = p.result()
	case "cmpswap":
		t.data, t.expected = p.register(call.data[0], "data"), p.register(call.data[1], "expected")
	default:
		t.data = p.register(call.data[0], "data")
	}
	if t.isAtomic() {
		t.old = p.usedResult()
	}
	p.recallResource(call.resource)
	a, byteOffset := bufferAddress{resource: p.register(call.resource, "rsrc")}, offset.Of(call.offset)
	if call.isScalar {
		p.scalarLoad(t, a, call.offset)
		return
	}
	a.split, a.given = splitVector(p.Chip, byteOffset, cannotWrap(call.offset)), offset.Of(call.soffset)
	if !byteOffset.IsConstant() && p.comesFromAfar(call.offset) {
		a.split = split{voffset: byteOffset}
	}
	var vindex, format string
	if call.index != nil {
		a.index, vindex = p.name(call.index), p.register(call.index, "vindex")
	}
	mnemonic := p.mnemonic("buffer", t)
	if call.converts {
		mnemonic = when(call.format != nil, "t") + p.formatMnemonic(t)
	}
	if call.format != nil {
		format = fmt.Sprintf("format:%d", call.format.Int)
	}
	p.explain(a)
	p.bufferInstruction(mnemonic, t, a, vindex, format, "")
}

// comesFromAfar reports whether an offset is added up in another block than the access, which llc does not look into.
func (p *printer) comesFromAfar(byteOffset *flat.Value) bool {
	op := p.instr.Source
	isOwnSwap := p.instr.Overloaded || op.Is("amdgpu.raw_buffer_atomic_cmpswap")
	isRetried := strings.Contains(p.instr.Text, "cmpswap") && !isOwnSwap
	return isRetried || byteOffset.Kind == flat.Computed && byteOffset.Def.Source.Block != op.Block
}

func (p *printer) formatMnemonic(t transfer) string {
	lanes, halves := "xyzw"[:flat.Lanes(t.t)], when(flat.Width(t.t) == 16, "d16_")
	if p.Generation <= 10 {
		return "buffer_" + t.verb + "_format_" + halves + lanes
	}
	return "buffer_" + t.verb + "_" + halves + "format_" + lanes
}

// scalarLoad prints an s_buffer_load, which stays one only if all lanes have the same offset.
func (p *printer) scalarLoad(t transfer, a bufferAddress, at *flat.Value) {
	byteOffset := offset.Of(at)
	if p.differsAmongLanes(at) {
		p.commentf("the offset may differ among lanes, so this is a vector load")
		align := int64(4)
		if t.bytes > chip.MaxAccessBytes {
			align = t.bytes
		}
		a.split = splitScalar(p.Chip, byteOffset, align)
		for _, piece := range p.cut(t, chip.FatBuffer, 1) {
			moved := a
			moved.immediate += piece.at
			p.explain(moved)
			p.bufferInstruction(p.mnemonic("buffer", piece.transfer), piece.transfer, moved, "", "", "")
		}
		return
	}
	var immediate int64
	if byteOffset.Constant >= 0 && byteOffset.Constant <= p.MaxScalarImmediate() && cannotWrap(at) {
		immediate = byteOffset.Constant
	}
	rest := byteOffset.With(byteOffset.Constant - immediate)
	p.commentf("byte %s = soffset %s + immediate %d", byteOffset.Spell(p.name), operand(rest, p.name), immediate)
	if t.bytes == 12 && p.Generation < 12 {
		t.bytes = 16
	}
	where := fmt.Sprintf("%#x", immediate)
	if !rest.IsConstant() || rest.Constant != 0 {
		where = p.holder(rest, "soffset") + " offset:" + where
	}
	p.instruction(p.mnemonic("s_buffer", t), []string{t.data, a.resource, where}, p.scalarPolicy(t))
}

// scalarPolicy writes the part of a cache policy that scalar loads have.
func (p *printer) scalarPolicy(t transfer) string {
	if p.Generation == 9 {
		return when(t.cache&1 == 1, "glc")
	}
	return p.policy(t)
}
