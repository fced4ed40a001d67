package interp

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// Which chip a kernel runs on, and where each of its threads is.

// device is a chip that runs waves of one size.
type device struct {
	*chip.Chip
	Wave int // in place of the chip's usual size
}

// deviceFor returns the same pointer for equal devices.
func (m *machine) deviceFor(kernel *ir.Op) *device {
	chosen := m.chipFor(kernel)
	d := device{chosen, chosen.Wave}
	if dialect.WaveAround(kernel) == 64 && chosen != chip.GFX1250 {
		d.Wave = 64
	}
	if m.devices[d] == nil {
		m.devices[d] = &d
	}
	return m.devices[d]
}

// chipFor returns the chip that the user, an op around a kernel or the project names,
// or else one with its instructions and its size of wave.
func (m *machine) chipFor(kernel *ir.Op) *chip.Chip {
	if m.userChip != nil {
		return m.userChip
	}
	for _, name := range dialect.ChipsAround(kernel) {
		if named := chip.Named(name); named != nil {
			return named
		}
	}
	if m.projectChip != nil {
		return m.projectChip
	}
	matrices, wave := matrixOps(kernel, map[*ir.Op]bool{}), dialect.WaveAround(kernel)
	for _, candidate := range slices.Concat(chip.Set{chip.GFX942, chip.GFX950, chip.GFX1201}, chip.All) {
		lacksOne := slices.ContainsFunc(matrices, func(op *ir.Op) bool { return !suits(candidate, op) })
		if !lacksOne && (wave == 0 || wave == candidate.Wave) {
			return candidate
		}
	}
	return chip.GFX942
}

// matrixOps returns those in an op and in the functions that it calls.
func matrixOps(outer *ir.Op, seen map[*ir.Op]bool) (found []*ir.Op) {
	if outer == nil || seen[outer] {
		return nil
	}
	seen[outer] = true
	for op := range outer.Walk() {
		if op.Interfaces().Matrix != nil {
			found = append(found, op)
		}
		found = append(found, matrixOps(op.Callee(), seen)...)
	}
	return found
}

// placements give the numbers that place a thread, along one axis where they have any.
var placements = map[ir.Computation]func(l *launch, t *thread, axis int) int64{
	ir.ThreadID: func(l *launch, t *thread, axis int) int64 { return l.block.position(t.id)[axis] },
	ir.BlockID:  func(l *launch, _ *thread, axis int) int64 { return l.blockID(axis) },
	ir.BlockDim: func(l *launch, _ *thread, axis int) int64 { return l.block[axis] },
	ir.GridDim:  func(l *launch, _ *thread, axis int) int64 { return l.grid[axis] },
	ir.GlobalID: func(l *launch, t *thread, axis int) int64 {
		return l.blockID(axis)*l.block[axis] + l.block.position(t.id)[axis]
	},
	ir.LaneID:       func(l *launch, t *thread, _ int) int64 { return l.laneOf(t) },
	ir.SubgroupID:   func(l *launch, t *thread, _ int) int64 { return t.id / int64(l.device.Wave) },
	ir.SubgroupSize: func(l *launch, _ *thread, _ int) int64 { return int64(l.device.Wave) },
	ir.NumSubgroups: func(l *launch, _ *thread, _ int) int64 {
		return ir.ExprCeilDiv.Apply(l.block.count(), int64(l.device.Wave))
	},
	ir.ClusterID:        func(l *launch, _ *thread, axis int) int64 { return l.blockID(axis) / l.cluster[axis] },
	ir.ClusterDim:       func(l *launch, _ *thread, axis int) int64 { return l.grid[axis] / l.cluster[axis] },
	ir.ClusterBlockID:   func(l *launch, _ *thread, axis int) int64 { return l.blockID(axis) % l.cluster[axis] },
	ir.ClusterDimBlocks: func(l *launch, _ *thread, axis int) int64 { return l.cluster[axis] },
}

// counts are those placements whose upper_bound may be reached.
var counts = []ir.Computation{
	ir.BlockDim, ir.GridDim, ir.SubgroupSize, ir.NumSubgroups, ir.ClusterDim, ir.ClusterDimBlocks,
}

func (l *launch) blockID(axis int) int64 { return l.grid.position(l.blockNumber)[axis] }

func init() {
	for computes := range placements {
		computations[computes] = compilePlacement
	}
}

func (c *compiler) place(result *ir.Value, computes ir.Computation, axis int) slot {
	c.needDevice()
	m, at, placement := c.machine, c.valueOf(result, result.Type).at, placements[computes]
	mask := c.format(result.Type).mask
	c.emit(func(r frame) { r[at] = word{bits: uint64(placement(m.launch, m.thread, axis)) & mask} })
	return at
}

func compilePlacement(c *compiler, op *ir.Op) {
	at := c.place(op.Result(), op.Def.Computes, dialect.Axis(op))
	bound, isBounded := op.Int("upper_bound")
	if !isBounded {
		return
	}
	most := bound - 1
	if slices.Contains(counts, op.Def.Computes) {
		most = bound
	}
	c.emit(func(r frame) {
		if r[at].int() > most {
			panic(faultf(op, codeInvalidLaunch, "the %s is %d, which its upper_bound of %d rules out",
				op.Def.Computes, r[at].int(), bound))
		}
	})
}

// launchIndices emits the ids and sizes that the body of a launch takes.
func (c *compiler) launchIndices(op *ir.Op) {
	workgroup, private := dialect.Attributions(op)
	args := op.Regions[0].Entry().Args
	for i := range len(args) - len(workgroup) - len(private) {
		c.place(&args[i], dialect.LaunchIndices[i/3], i%3)
	}
}

// isForThreads reports whether an op means something only in a kernel.
func isForThreads(op *ir.Op) bool {
	meaning := op.Interfaces()
	meets := meaning.Barrier != nil || meaning.Collective != nil || meaning.Matrix != nil
	return meets || placements[meaning.Computes] != nil || onlyInKernels[op.Name()]
}

// needsThreads reports whether an op is for threads, or holds or calls one that is, outside any launch.
func needsThreads(op *ir.Op, seen map[*ir.Op]bool) bool {
	if op == nil || seen[op] || op.Interfaces().Launch != nil {
		return false
	}
	seen[op] = true
	for _, region := range op.Regions {
		for inner := range region.Ops() {
			if needsThreads(inner, seen) {
				return true
			}
		}
	}
	return isForThreads(op) || needsThreads(op.Callee(), seen)
}
