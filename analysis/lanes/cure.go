package lanes

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/lanes/varying"
	"memref-lsp/analysis/layout"
)

// Cure is the layouts of a buffer in which its accesses collide less. Either may be nil.
type Cure struct {
	Buffer  *ir.Value
	Padding *Padding
	Swizzle *Swizzle
}

// Padding is some more elements at the end of each row.
type Padding struct {
	Elements int64
	Type     *ir.MemRef
	Ways     int
	Bytes    int64 // that the buffer grows by

	OccupancyBefore, OccupancyAfter int64
}

// Swizzle puts the element at [row, column] into the column ^ (row / Rows % Period * Chunk).
type Swizzle struct {
	Rows, Period, Chunk int64
	Ways                int
}

// search tries layouts on the addresses of all accesses to a buffer of rows.
type search struct {
	*Setup
	buffer  *ir.Value
	t       *ir.MemRef
	figures []*Figure
	wanted  *Figure // the access that must gain

	elementBytes, rowBytes int64
}

// Cure searches for a better layout of the buffer behind an access, if that has a conflict.
func (f *Figure) Cure(ctx context.Context) Cure {
	if f.Banks == nil || f.Banks.Ways == 1 {
		return Cure{}
	}
	s := newSearch(ctx, f)
	if s == nil {
		return Cure{}
	}
	var now score
	for _, other := range s.figures {
		if other.Banks != nil {
			now = now.with(other.Banks.Ways)
		}
	}
	return Cure{Buffer: s.buffer, Padding: s.pad(now), Swizzle: s.swizzle(now)}
}

// A layout is tried on so many rows of all accesses, and of each.
const maxPatterns, maxPatternsOfOne = 256, 32

// newSearch returns nil unless the buffer is dense and has rows.
func newSearch(ctx context.Context, f *Figure) *search {
	s := &search{Setup: f.Setup, buffer: trace.Root(f.MemRef.Value())}
	if s.buffer == nil {
		return nil
	}
	s.t, _ = s.buffer.Type.(*ir.MemRef)
	if s.t == nil || s.t.Rank() < 2 || s.t.Layout != nil || bytesOf(s.t) == 0 || f.IsPacked {
		return nil
	}
	s.elementBytes, _ = layout.ElementBytes(s.t.Element)
	s.rowBytes = s.size(1) * s.elementBytes

	m := newMeter(f.Setup, f.Kernel.sitesWhere(func(site *trace.Site) bool {
		return trace.Root(site.MemRef.Value()) == s.buffer
	}))
	m.keptPatterns = min(max(maxPatterns/len(m.figures), 1), maxPatternsOfOne)
	m.follow(ctx, Casual)
	s.figures, s.wanted = m.figures, m.bySite[f.Site]
	if s.wanted.Banks == nil {
		return nil
	}
	// The worst row may be on a trip that this shorter trace has left out.
	s.wanted.patterns = append(s.wanted.patterns, f.Banks.row)
	s.wanted.Banks.Ways = max(s.wanted.Banks.Ways, f.Banks.Ways)
	return s
}

// size returns that of a dimension of the buffer, counted from the last, which is 1.
func (s *search) size(fromLast int) int64 {
	n, _ := s.t.Shape[s.t.Rank()-fromLast].Static()
	return n
}

// score ranks a layout by the ways of its accesses.
type score struct{ worst, excess int }

func (a score) isBetter(b score) bool { return cmp.Or(a.worst-b.worst, a.excess-b.excess) < 0 }

func (a score) with(ways int) score { return score{max(a.worst, ways), a.excess + max(ways-1, 0)} }

// improves tries the layout that moves each address, and returns its score if that beats the best so far.
func (s *search) improves(move func(address int64) int64, best score) (tried score, ok bool) {
	if s.ways(s.wanted, move) >= s.wanted.Banks.Ways {
		return tried, false
	}
	for _, f := range s.figures {
		tried = tried.with(s.ways(f, move))
		if !tried.isBetter(best) {
			return tried, false
		}
	}
	return tried, true
}

func (s *search) ways(f *Figure, move func(address int64) int64) (ways int) {
	var moved pattern
	for i := range f.patterns {
		row := &f.patterns[i]
		moved.lanes, moved.bytes = row.lanes, row.bytes
		for lane := range row.lanes.All() {
			moved.addresses[lane] = move(row.addresses[lane])
		}
		ways = max(ways, s.serve(&moved, f.Kind, f.Align).Ways)
	}
	return ways
}

// staysWithin reports whether no row of any access crosses a multiple of some bytes.
func (s *search) staysWithin(bytes int64) bool {
	for _, f := range s.figures {
		if f.Banks == nil && f.Bytes > s.elementBytes {
			return false
		}
		for _, row := range f.patterns {
			for lane := range row.lanes.All() {
				if address := row.addresses[lane]; address < 0 || address%bytes+row.bytes > bytes {
					return false
				}
			}
		}
	}
	return true
}

// bankRow is the bytes after which the banks of every chip repeat.
const bankRow = 64 * chip.BankBytes

// pad returns the smallest padding that does best and fits the chip, or nil.
func (s *search) pad(now score) (padding *Padding) {
	if !s.canBePadded() {
		return nil
	}
	memory, dynamic := s.Kernel.Memory()
	total, rows := memory.Bytes+dynamic, bytesOf(s.t)/s.rowBytes
	best, step := now, s.paddingStep()
	for bytes := step; bytes <= bankRow && best.excess > 0; bytes += step {
		if total <= s.Chip.LDS && total+rows*bytes > s.Chip.LDS {
			break
		}
		padded := func(address int64) int64 { return address + address/s.rowBytes*bytes }
		if tried, ok := s.improves(padded, best); ok {
			best = tried
			padding = &Padding{Elements: bytes / s.elementBytes, Ways: tried.worst, Bytes: rows * bytes}
		}
	}
	if padding == nil {
		return nil
	}
	shape := slices.Clone(s.t.Shape)
	shape[len(shape)-1] = ir.Static(s.size(1) + padding.Elements)
	padding.Type = ir.NewMemRef(shape, s.t.Element, nil, s.t.Space)
	padding.OccupancyBefore = s.Occupancy(total)
	padding.OccupancyAfter = s.Occupancy(total + padding.Bytes)
	return padding
}

// Occupancy returns the waves per SIMD that the kernel's blocks allow, if each has so much workgroup memory.
func (s *Setup) Occupancy(bytes int64) int64 {
	return s.Chip.Occupancy(s.Waves(), s.Chip.AllocatedLDS(bytes))
}

// paddingStep returns the fewest bytes that keep each instruction as well aligned as it is.
func (s *search) paddingStep() int64 {
	step := s.elementBytes
	for _, f := range s.figures {
		step = max(step, f.Align)
		if f.Banks != nil {
			step = max(step, ceilPowerOfTwo(f.Banks.Worst.Unit()))
		}
	}
	return step
}

func ceilPowerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(n-1)) }

// canBePadded reports whether the kernel makes the buffer, and would compute the same with longer rows.
func (s *search) canBePadded() bool {
	memory, _ := s.Kernel.Memory()
	isOwn := slices.ContainsFunc(memory.Buffers, func(b Buffer) bool { return b.Value == s.buffer })
	if !isOwn || s.buffer.Op.Global() != nil || !s.staysWithin(s.rowBytes) {
		return false
	}
	for op := range s.Kernel.Op.Walk() {
		for i := range op.Uses {
			use := &op.Uses[i]
			if trace.Root(use.Value()) == s.buffer && !s.goesByIndices(use) {
				return false
			}
		}
	}
	return true
}

// goesByIndices reports whether a use of the buffer, or of a view of it, cannot tell how long its rows are.
func (s *search) goesByIndices(use *ir.Use) bool {
	op := use.Op
	if i := slices.IndexFunc(s.figures, func(f *Figure) bool { return f.MemRef == use }); i >= 0 {
		f := s.figures[i]
		countsElements := f.Move != nil && (f.Move.InLaneOrder || f.Move.Distances != "" || f.Move.Offsets != nil)
		return f.Unfollowed == "" && !f.isClipped && !countsElements
	}
	return op.Freed() == use ||
		slices.ContainsFunc([]ir.ViewKind{ir.SliceView, ir.TransposedView, ir.SameView, ir.CastView}, op.IsView) ||
		op.IsView(ir.AlignedView) && use.Value() == s.buffer
}

// swizzle returns the simplest that does best, or nil.
func (s *search) swizzle(now score) (swizzle *Swizzle) {
	const mostRows = 16
	chunk := max(chip.BankBytes, s.elementBytes)
	for _, f := range s.figures {
		if f.Banks == nil || f.Move != nil && f.Move.InLaneOrder {
			return nil
		}
		chunk = max(chunk, ceilPowerOfTwo(f.Banks.row.bytes))
	}
	if !s.staysWithin(chunk) {
		return nil
	}
	best, height := now, s.size(2)
	widest := varying.GCD(s.rowBytes, bankRow) // a wider mask would leave the row, or change no bank
	for rows := int64(1); rows <= mostRows; rows *= 2 {
		for period := int64(2); period*chunk <= widest && best.excess > 0; period *= 2 {
			swizzled := func(address int64) int64 {
				row, column := address/s.rowBytes, address%s.rowBytes
				mask := row % height / rows % period * chunk
				return row*s.rowBytes + (column ^ mask)
			}
			if tried, ok := s.improves(swizzled, best); ok {
				best = tried
				swizzle = &Swizzle{Rows: rows, Period: period, Chunk: chunk / s.elementBytes, Ways: tried.worst}
			}
		}
	}
	return swizzle
}
