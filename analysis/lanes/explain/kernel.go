package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/trace"
)

// Kernel maps the workgroup memory of a kernel, and gives the occupancy that this allows.
func Kernel(s *lanes.Setup) (text Text) {
	memory, dynamic := s.Kernel.Memory()
	total := memory.Bytes + dynamic
	if len(memory.Buffers) > 0 || dynamic > 0 {
		text.draw(drawMemory(memory, dynamic))
	}
	text.sayf("%s", Occupancy(s))
	if reported := s.Chip.Occupancy(s.Waves(), total); total <= s.Chip.LDS && reported != s.Occupancy(total) {
		text.sayf("The hardware sets %d bytes aside; llc 22 does not round up, and reports %d waves.",
			s.Chip.AllocatedLDS(total), reported)
	}
	return text
}

// Occupancy says how much workgroup memory a kernel takes, and what follows from that.
func Occupancy(s *lanes.Setup) string {
	memory, dynamic := s.Kernel.Memory()
	total := memory.Bytes + dynamic
	taken := fmt.Sprintf("It takes %d of the %d bytes of workgroup memory", total, s.Chip.LDS)
	switch {
	case total > s.Chip.LDS:
		return fmt.Sprintf("It takes %d bytes of workgroup memory, but %s has %d.", total, s.Chip.Name, s.Chip.LDS)
	case s.Wave != s.Chip.Wave:
		return taken + "."
	}
	return fmt.Sprintf("%s, so a SIMD can hold %d of its %d waves; registers may allow fewer.",
		taken, s.Occupancy(total), s.Chip.MaxOccupancy())
}

// drawMemory lays the buffers out in the order of the text, which a compiler need not keep.
func drawMemory(memory lanes.Memory, dynamic int64) []string {
	const width, mostBuffers = 32, 12
	buffers := memory.Buffers
	if dynamic > 0 {
		buffers = append(slices.Clip(buffers), lanes.Buffer{Bytes: dynamic})
	}
	total := float64(max(memory.Bytes+dynamic, 1))
	starts := []int64{0}
	for i, b := range buffers {
		starts = append(starts, starts[i]+b.Bytes)
	}
	rows := [][]string{{"", "", "bytes"}}
	for _, i := range elided(len(buffers), mostBuffers) {
		if i < 0 {
			rows = append(rows, []string{"  ⋮"})
			continue
		}
		name, size := "dynamic", "?"
		if v := buffers[i].Value; v != nil {
			name = cmp.Or(v.Ref(), "unnamed")
		}
		first := min(int(width*float64(starts[i])/total), width-1)
		cells := 0
		if buffers[i].Bytes > 0 {
			size = strconv.FormatInt(buffers[i].Bytes, 10)
			cells = max(int(width*float64(starts[i+1])/total)-first, 1)
		}
		bar := strings.Repeat("·", first) + strings.Repeat("■", cells) + strings.Repeat("·", width-first-cells)
		rows = append(rows, []string{name, bar, size})
	}
	return table(rows, func(column int) bool { return column == 2 })
}

// Range says which values a number that places a thread takes, or is "".
func Range(s *lanes.Setup, v *ir.Value) string {
	computes, axis, _ := trace.Placement(v)
	blockSizes, gridSizes, origin := s.Kernel.Sizes()
	block, grid := blockSizes[axis], gridSizes[axis]
	below := func(n int64, origin string) string {
		if n > 0 {
			return fmt.Sprintf("It takes each value from 0 to %d, %s.", n-1, origin)
		}
		if bound, _ := v.Owner().Int("upper_bound"); bound > 0 {
			return fmt.Sprintf("It is from 0 to at most %d, by its upper_bound.", bound-1)
		}
		return "The file does not say how far it goes from 0."
	}
	equal := func(n int64, origin string) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprintf("It is %d, %s.", n, origin)
	}
	byBlock, byGrid, onChip := "by "+origin, "by the size of the grid", "on "+s.Chip.Name
	var waves int64
	if !s.IsBlockGuessed {
		waves = s.Waves()
	}
	switch computes {
	case ir.ThreadID:
		return below(block, byBlock)
	case ir.BlockID:
		return below(grid, byGrid)
	case ir.GlobalID:
		return below(block*grid, byGrid)
	case ir.LaneID:
		return below(min(int64(s.Wave), s.Block[0]*s.Block[1]*s.Block[2]), onChip)
	case ir.SubgroupID:
		return below(waves, onChip)
	case ir.BlockDim:
		return equal(block, byBlock)
	case ir.GridDim:
		return equal(grid, byGrid)
	case ir.SubgroupSize:
		return equal(int64(s.Wave), onChip)
	case ir.NumSubgroups:
		return equal(waves, onChip)
	}
	return ""
}
