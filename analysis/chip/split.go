package chip

import (
	"fmt"
	"iter"
)

// How llc cuts an access into instructions.

// MaxAccessBytes is the most that one instruction moves for a lane.
const MaxAccessBytes = 16

// Piece is the part of an access that one instruction moves.
type Piece struct {
	At, Bytes int64
	Paired    bool // it has two addresses, and moves half of the bytes at each
}

// Split yields the widest pieces that an access of some bytes and a promised alignment allows.
func (c *Chip) Split(space int, bytes, align int64) iter.Seq[Piece] {
	// Workgroup memory is slow unless it is aligned, so llc prefers two aligned halves.
	pairs := space == Workgroup && (align == 4 || align == 8)
	allows := func(width int64) bool {
		if space == Private && !c.HasScratchInstructions() {
			return width <= 4
		}
		return !pairs || width <= 2*align && width != 12
	}
	return func(yield func(Piece) bool) {
		var at int64
		for _, width := range [...]int64{MaxAccessBytes, 12, 8, 4, 2, 1} {
			for ; at+width <= bytes && allows(width); at += width {
				if !yield(Piece{At: at, Bytes: width, Paired: pairs && width == 2*align}) {
					return
				}
			}
		}
	}
}

// Unit returns the bytes that the piece moves at each of its addresses.
func (p Piece) Unit() int64 {
	if p.Paired {
		return p.Bytes / 2
	}
	return p.Bytes
}

// LoadsHalves reports whether llc keeps 16-bit values in halves of registers.
func (c *Chip) LoadsHalves() bool { return c.Is(RDNA3...) }

// WorkgroupMnemonic names the instruction that reads or writes a piece of workgroup memory.
func (c *Chip) WorkgroupMnemonic(p Piece, writes bool) string {
	read, write, pair := "load", "store", "_2addr"
	if c.Generation <= 10 {
		read, write, pair = "read", "write", "2"
	}
	verb := read
	if writes {
		verb = write
	}
	bits := 8 * p.Unit()
	switch {
	case p.Paired:
		return fmt.Sprintf("ds_%s%s_b%d", verb, pair, bits)
	case writes || p.Bytes >= 4:
		return fmt.Sprintf("ds_%s_b%d", verb, bits)
	case c.LoadsHalves():
		return fmt.Sprintf("ds_%s_u%d_d16", verb, bits)
	}
	return fmt.Sprintf("ds_%s_u%d", verb, bits)
}
