package access

import (
	"cmp"
	"fmt"
	"math/bits"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The sizes of types, and how a wide access is cut into instructions.

// pointerBytes lists the address spaces whose pointers are not 64-bit.
var pointerBytes = map[int]int64{chip.Workgroup: 4, chip.Private: 4, chip.FatBuffer: 20, chip.Resource: 16}

// bytesOf returns how many bytes a load of a type reads.
func bytesOf(t flat.Type) int64 {
	switch t := t.(type) {
	case flat.Pointer:
		return cmp.Or(pointerBytes[t.Space], 8)
	case flat.Array:
		return t.Len * strideOf(t.Element)
	case *flat.Struct:
		var size int64
		for _, member := range t.Fields {
			size = roundUp(size, alignmentOf(member)) + strideOf(member)
		}
		return size
	}
	return int64(flat.Width(t)*flat.Lanes(t)+7) / 8
}

func alignmentOf(t flat.Type) int64 {
	switch t := t.(type) {
	case flat.Array:
		return alignmentOf(t.Element)
	case *flat.Struct:
		align := int64(1)
		for _, member := range t.Fields {
			align = max(align, alignmentOf(member))
		}
		return align
	}
	align := int64(1) << bits.Len64(uint64(max(bytesOf(t), 1)-1))
	if ir.Is[ir.Int](t) {
		return min(align, 8)
	}
	return align
}

// strideOf returns the bytes from one value of a type to the next.
func strideOf(t flat.Type) int64 { return roundUp(bytesOf(t), alignmentOf(t)) }

func roundUp(n, align int64) int64 { return (n + align - 1) / align * align }

// piece is the part of a transfer that one instruction moves.
type piece struct {
	transfer
	at     int64
	paired bool
}

// maxPieces bounds how many instructions are listed for one access.
const maxPieces = 64

// cut returns the instructions of a transfer in an address space. It stops after maxPieces.
func (p *printer) cut(t transfer, space int, align int64) (pieces []piece) {
	for part := range p.Split(space, t.bytes, align) {
		next := piece{t, part.At, part.Paired}
		next.bytes = part.Bytes
		if next.bytes < t.bytes {
			next.data = dwords(t.data, next.at, next.bytes)
		}
		pieces = append(pieces, next)
		if len(pieces) == maxPieces {
			break
		}
	}
	return pieces
}

// dwords names the registers that hold some bytes of a value.
func dwords(name string, at, bytes int64) string {
	first, last := at/4, (at+bytes-1)/4
	return fmt.Sprintf("%s[%d%s]", name, first, when(last > first, fmt.Sprintf(":%d", last)))
}
