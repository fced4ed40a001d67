package access

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
)

// address is a pointer as so many bytes from one that is not computed.
type address struct {
	root  *flat.Value
	bytes offset.Sum
	space int

	inBounds bool // every step from the root promises that
	inBytes  bool // the last step counts bytes, so llc can split it without losing that promise
	retried  bool // it is used in a loop, and computed before
}

// maxSteps bounds how long a chain of pointers is followed.
const maxSteps = 16

// addressOf also looks through a cast to flat, as llc does.
func addressOf(pointer *flat.Value) address {
	a := address{root: pointer, inBounds: true}
	for range maxSteps {
		def := a.root.Def
		if a.root.Kind != flat.Computed {
			break
		} else if def.Op == flat.ElementPointer && !ir.Is[*ir.Vector](def.Args[1].Type) {
			a.bytes = offset.Of(def.Args[1]).Times(strideOf(def.Type)).Plus(a.bytes)
			a.inBytes = a.inBytes || a.root == pointer && strideOf(def.Type) == 1
			a.inBounds = a.inBounds && slices.Contains(def.Flags, "inbounds")
		} else if def.Op != flat.AddrSpaceCast || a.root.Type != flat.Type(flat.Pointer{Space: chip.Flat}) {
			break
		}
		a.root = def.Args[0]
	}
	root, _ := flat.ScalarOf(a.root.Type).(flat.Pointer)
	a.space = root.Space
	if bytesOf(root) != 8 {
		a.bytes = a.bytes.Wrapped(32)
	}
	return a
}

func (a address) further(bytes int64) address {
	a.bytes = a.bytes.With(a.bytes.Constant + bytes)
	return a
}

// variable returns the address without its constant.
func (a address) variable() address { return a.further(-a.bytes.Constant) }

func (p *printer) spell(a address) string {
	return offset.Sum{Terms: []offset.Term{{Factor: 1, Value: a.root}}}.Plus(a.bytes).Spell(p.name)
}

// immediateFor returns how much of an address's constant its instruction holds.
func (p *printer) immediateFor(a address) int64 {
	constant, limit := a.bytes.Constant, p.MaxGlobalImmediate()+1
	switch {
	case a.space == chip.Workgroup:
		if constant < 0 || constant >= 1<<16 {
			return 0
		}
		return constant
	case a.space == chip.Flat && !a.inBounds:
		return 0 // the register alone says which memory is meant, so it must be in the buffer too
	case a.space == chip.Flat && constant < 0 && p.Generation < 12:
		return 0 // the immediate has no sign
	case (a.space == chip.Flat && !a.inBytes || a.retried) && (constant >= limit || constant < -limit):
		return 0 // llc does not split such a constant
	case a.space == chip.Private && p.Generation < 12 && !a.bytes.IsConstant():
		return 0 // the register must not be negative
	}
	return constant % limit
}

// hasScalarBase reports whether a global access takes its base from scalar registers:
// the base is a kernel's argument, and what is added to it is known to fit 32 bits.
func (p *printer) hasScalarBase(a address) bool {
	const threads = 1024
	var reach int64
	for _, term := range a.bytes.Terms {
		if !isThreadID(term.Value) || term.Factor < 0 || term.Factor > 1<<20 {
			return false
		}
		reach += term.Factor * (threads - 1)
	}
	return isKernel(p.function) && slices.Contains(p.function.Params, a.root) && !a.retried &&
		reach < 1<<31 && a.bytes.Constant < 1<<31 && a.bytes.Constant >= -p.MaxGlobalImmediate()
}

func isThreadID(v *flat.Value) bool {
	if v.Kind == flat.Computed && v.Def.Op == flat.ZExt {
		v = v.Def.Args[0]
	}
	return v.Kind == flat.Computed && v.Def.Op == flat.ReadID && v.Def.ID.Kind == ir.ThreadID
}
