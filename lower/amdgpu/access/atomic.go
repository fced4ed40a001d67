package access

import (
	"cmp"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Atomics through a pointer. As in upstream, they have the scope of the whole system.

// atomic prints an atomicrmw, or the loop that llc makes of it.
func (p *printer) atomic() {
	pointer, value := p.instr.Args[0], p.instr.Args[1]
	verb := cmp.Or(map[string]string{"xchg": "swap", "max": "smax", "min": "smin"}[p.instr.Text], p.instr.Text)
	t := transfer{verb: verb, t: value.Type, data: p.register(value, "data"), old: p.usedResult()}
	if bytesOf(t.t) < 4 && (verb == "and" || verb == "or" || verb == "xor") && !p.ownsAlone(addressOf(pointer)) {
		t.bytes, t.data = 4, p.own("shifted") // the rest of the word can be left as it is
	} else {
		t.bytes = bytesOf(t.t)
	}
	if a := addressOf(pointer); !p.ownsAlone(a) && !p.hasAtomic(a.space, t) {
		p.commentf("%s has no %s of %s that is atomic in this memory, so llc makes a compare-and-swap loop",
			p.Name, p.instr.Text, t.t)
		word := ir.Int{Width: max(flat.Width(t.t), 32)}
		p.moveAt(p.wordAround(a, t), transfer{verb: "load", t: word, data: p.own("old")}, 16)
		t = transfer{verb: "cmpswap", t: t.t, data: p.own("new"), expected: p.own("old"), old: p.own("found")}
	}
	p.update(pointer, t)
}

func (p *printer) exchange(old string, replacement, expected *flat.Value) transfer {
	return transfer{
		verb: "cmpswap", t: expected.Type, old: old + ".found",
		data: p.register(replacement, "new"), expected: p.register(expected, "old"),
	}
}

// update prints an atomic that the chip has.
func (p *printer) update(pointer *flat.Value, t transfer) {
	a := addressOf(pointer)
	if p.ownsAlone(a) {
		p.commentf("no other thread sees private memory, so this is a load and a store")
		p.moveAt(a, transfer{verb: "load", t: t.t, data: cmp.Or(t.old, p.own("old"))}, alignmentOf(t.t))
		p.moveAt(a, transfer{verb: "store", t: t.t, data: p.own("new")}, alignmentOf(t.t))
		return
	}
	if a.space == chip.Private {
		a.space, a.inBounds = chip.Flat, false
	}
	t.bytes = max(bytesOf(t.t), 4)
	if a.space == chip.Flat && t.bytes == 8 {
		p.commentf("llc adds a branch to a plain load and store, for an address in private memory")
	}
	if a.space == chip.FatBuffer {
		p.recallResource(a.root)
	} else {
		t.cache = p.systemScope()
	}
	a.retried = t.verb == "cmpswap"
	if a.space == chip.Workgroup && t.verb == "swap" {
		t.old = p.result() // there is no form that returns nothing
	}
	p.single(p.wordAround(a, t), t)
}

// ownsAlone reports whether llc takes an atomic to need no atomic instruction.
func (p *printer) ownsAlone(a address) bool { return a.space == chip.Private && p.Chip != chip.GFX1250 }

// wordAround returns the aligned 4 bytes in which an atomic changes a narrower value.
func (p *printer) wordAround(a address, t transfer) address {
	if bytesOf(t.t) >= 4 {
		return a
	}
	p.commentf("%s is (%s) & ~3", p.own("word"), p.spell(a))
	word := a.variable()
	word.bytes.Terms, word.root = nil, &flat.Value{Kind: flat.External, Stem: p.own("word")[1:]}
	return word
}

func (p *printer) hasAtomic(space int, t transfer) bool {
	_, known := atomicNames[t.verb]
	switch bytes := t.bytes; {
	case !known || bytes != 4 && bytes != 8:
		return false
	case space == chip.Workgroup:
		return t.verb != "fadd" || bytes == 4 || p.Is(chip.GFX90A, chip.GFX942, chip.GFX950, chip.GFX1250)
	}
	// Over PCIe, only these are atomic.
	return p.Chip == chip.GFX1250 || t.verb == "add" || strings.HasSuffix(t.verb, "swap")
}
