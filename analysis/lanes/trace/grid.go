package trace

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// Which blocks are followed, and the numbers that place a thread.

type grid struct {
	block [3]int64
	// reach has the blocks that there may be along each axis whose id has been asked for, and else 0.
	reach [3]int64
}

const (
	// maxGuesses is how many blocks, or trips of a loop, are tried where nothing says how many there are.
	maxGuesses = 32
	// maxBlocks is the size of the largest grid of which all blocks may be followed.
	maxBlocks = 256
)

func (m *machine) runGrid() {
	loops := max(m.survey(m.launch.Op.Regions).loops, 1)
	sample := m.newSample(m.effort.Steps)
	m.enter(m.launch.Op, nil)
	run := func(block [3]int64, share int64) {
		m.block, m.share = block, share/loops
		m.advance()
		at := Place{Active: m.All(), m: m}
		if !m.isInGrid(block) {
			at.hidden = blockLevel
		}
		m.runRegion(m.launch.Op.Regions[0], at, nil)
		if !m.stopped() {
			m.observer.EndBlock(at.observed())
		}
		sample.count()
	}
	run([3]int64{}, m.effort.Steps/2)
	others, areAll := m.otherBlocks()
	for _, block := range others {
		if !sample.affordsMore() {
			areAll = false
			break
		}
		run(block, m.effort.Steps/4)
	}
	if !areAll {
		m.Sampled[m.launch.Op] = true
	}
}

func (m *machine) isInGrid(block [3]int64) bool {
	for axis, id := range block {
		if id >= max(m.launch.Grid[axis], 1) {
			return false
		}
	}
	return true
}

// otherBlocks returns those that may differ from the first, with the most telling in front.
func (m *machine) otherBlocks() (blocks [][3]int64, areAll bool) {
	var last, lastCertain [3]int64
	areAll = true
	for axis, reach := range m.reach {
		if m.launch.Grid[axis] > 0 || reach <= 1 {
			lastCertain[axis] = max(reach-1, 0)
		} else {
			areAll = false
		}
		last[axis] = lastCertain[axis]
		if m.effort.Speculates {
			last[axis] = max(reach-1, 0)
		}
	}
	add := func(x, y, z int64) {
		if block := [3]int64{x, y, z}; block != [3]int64{} && !slices.Contains(blocks, block) {
			blocks = append(blocks, block)
		}
	}
	const corners = 8
	for corner := int64(corners - 1); corner > 0; corner-- {
		add(corner&1*lastCertain[0], corner>>1&1*lastCertain[1], corner>>2*lastCertain[2])
	}
	for n := range int64(maxGuesses) {
		add(min(n, last[0]), min(n, last[1]), min(n, last[2]))
	}
	x, y, z := last[0]+1, last[1]+1, last[2]+1
	if max(x, y, z) > maxBlocks || x*y*z > maxBlocks {
		return blocks, false
	}
	for n := range x * y * z {
		add(n%x, n/x%y, n/(x*y))
	}
	return blocks, areAll
}

// position returns where a thread is in its block, along an axis.
func (m *machine) position(thread, axis int) int64 {
	n := int64(thread)
	for _, size := range m.extent[:axis] {
		n /= size
	}
	return n % m.extent[axis]
}

// Placement returns which of the numbers that place a thread a value is, along which axis, if it is one.
func Placement(v *ir.Value) (computes ir.Computation, axis int, ok bool) {
	if v.Op != nil {
		computes = v.Op.Interfaces().Computes
		if slices.Contains(dialect.LaunchIndices, computes) || computes == ir.GlobalID {
			return computes, max(dialect.Axis(v.Op), 0), true
		}
		return computes, 0, slices.Contains(wavePlacements, computes)
	}
	isLaunchIndex := v.Owner().Interfaces().Launch != nil && v.Block.Index() == 0 && v.Type == ir.Index
	if !isLaunchIndex || v.Index() >= 3*len(dialect.LaunchIndices) {
		return "", 0, false
	}
	return dialect.LaunchIndices[v.Index()/3], v.Index() % 3, true
}

var wavePlacements = []ir.Computation{ir.LaneID, ir.SubgroupID, ir.SubgroupSize, ir.NumSubgroups}

func (m *machine) place(v *ir.Value, computes ir.Computation, axis int) integer {
	size := func(n int64) integer {
		if n == 0 {
			return varying.Unknown(varying.Workgroup, varying.Cause{Kind: varying.RunTime, Value: v}, 0)
		}
		return varying.Const(n)
	}
	wave, block := int64(m.Wave), m.launch.Block
	m.ReadsWave = m.ReadsWave || slices.Contains(wavePlacements, computes)
	switch computes {
	case ir.ThreadID:
		return m.Each(func(thread int) int64 { return m.position(thread, axis) })
	case ir.BlockID:
		return m.blockID(v, axis)
	case ir.GlobalID:
		return m.MulAdd(m.place(v, ir.ThreadID, axis), m.blockID(v, axis), size(block[axis]))
	case ir.BlockDim:
		return size(block[axis])
	case ir.GridDim:
		return size(m.launch.Grid[axis])
	case ir.LaneID:
		return m.Each(func(thread int) int64 { return int64(thread) % wave })
	case ir.SubgroupID:
		return m.Each(func(thread int) int64 { return int64(thread) / wave })
	case ir.SubgroupSize:
		return varying.Const(wave)
	case ir.NumSubgroups:
		return size(ir.ExprCeilDiv.Apply(block[0]*block[1]*block[2], wave))
	}
	return size(0).VaryingWith(blockLevel) // of a cluster
}

func (m *machine) blockID(v *ir.Value, axis int) integer {
	reach := m.launch.Grid[axis]
	if reach == 0 {
		reach = maxGuesses
		if bound, isBounded := v.Owner().Int("upper_bound"); isBounded && bound > 0 {
			reach = min(reach, bound)
		}
	}
	m.reach[axis] = max(m.reach[axis], reach)
	return varying.Const(m.block[axis]).VaryingWith(blockLevel)
}
