package amdgpu

import (
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/lower/flat"
)

// The shared rules keep the stack in space 0, and llc accepts it only in private memory.

var privatePointer = flat.Pointer{Space: chip.Private}

func moveStackToPrivate(region *flat.Region) {
	for _, block := range region.Blocks {
		var instrs []*flat.Instr
		for _, instr := range block.Instrs {
			switch {
			case instr.Op == flat.Alloca && instr.Result().Type != flat.Type(privatePointer):
				instrs = append(instrs, splitAlloca(instr))
			case !instr.Overloaded && (instr.Text == "llvm.stacksave.p0" || instr.Text == "llvm.stackrestore.p0"):
				retypeStackCall(instr)
			}
			for _, inner := range instr.Regions {
				moveStackToPrivate(inner)
			}
			instrs = append(instrs, instr)
		}
		block.Instrs = instrs
	}
}

// splitAlloca returns one in private memory, and turns the given one into a cast of that, so that its uses stay.
func splitAlloca(alloca *flat.Instr) *flat.Instr {
	slot := *alloca
	slot.Results = []*flat.Value{{Type: privatePointer, Def: &slot, Stem: alloca.Result().Stem, Role: "private"}}
	*alloca = flat.Instr{Op: flat.AddrSpaceCast, Source: alloca.Source, Args: slot.Results, Results: alloca.Results}
	return &slot
}

func retypeStackCall(call *flat.Instr) {
	call.Text = flat.Mangle(strings.TrimSuffix(call.Text, ".p0"), privatePointer)
	if saved := call.Result(); saved != nil {
		saved.Type = privatePointer
	}
}
