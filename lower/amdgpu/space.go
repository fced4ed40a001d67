package amdgpu

import (
	"fmt"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// Memory spaces, and which of them share addresses.

var bufferSpaces = map[string]int{
	"fat_raw_buffer": chip.FatBuffer, "buffer_rsrc": chip.Resource, "fat_structured_buffer": chip.Structured,
}

func space(attr ir.Attr) (int, error) {
	switch number := spaceNumber(attr); number {
	case chip.Flat, chip.Global, chip.Workgroup, chip.Constant, chip.Private, chip.FatBuffer:
		return number, nil
	case chip.Resource, chip.Structured:
		return 0, fmt.Errorf("llc aborts on an access in the memory space %s; "+
			"use #amdgpu.address_space<fat_raw_buffer>", attr)
	}
	return 0, fmt.Errorf("the memory space %s is none of "+
		"0 (flat), 1 (global), 3 (workgroup), 4 (constant), 5 (private) and 7 (fat raw buffer)", attr)
}

// spaceNumber returns -1 for an attribute that names no address space.
func spaceNumber(attr ir.Attr) int {
	switch attr := attr.(type) {
	case nil:
		return chip.Flat
	case ir.IntAttr:
		return int(attr.Value)
	case ir.DialectAttr:
		if n, ok := llvm.GPUSpaces[attr.Body]; ok && attr.Name == "#gpu.address_space" {
			return n
		}
		if n, ok := bufferSpaces[attr.Body]; ok && attr.Name == "#amdgpu.address_space" {
			return n
		}
	}
	return -1
}

func spaceOf(b *flat.Builder, t ir.Type) int { return b.PointerTo(ir.SpaceOf(t)).Space }

func castPointer(b *flat.Builder, pointer *flat.Value, to flat.Pointer) *flat.Value {
	checkCast(b, pointer.Type.(flat.Pointer).Space, to.Space)
	return b.Convert(flat.AddrSpaceCast, pointer, to)
}

func checkCast(b *flat.Builder, from, to int) {
	low, high := min(from, to), max(from, to)
	switch {
	case from == to:
	case high == chip.FatBuffer:
		b.Refuse("a fat raw buffer is a resource, not an address; amdgpu.fat_raw_buffer_cast makes one")
	case low != chip.Flat && (low != chip.Global || high != chip.Constant):
		b.Refuse("no address is in both space %d and space %d", from, to)
	}
}
