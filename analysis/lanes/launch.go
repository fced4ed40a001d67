package lanes

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/values"
)

// launch is one way in which the file runs a kernel.
type launch struct {
	block, grid [3]int64 // 0 where a size is not known
	arguments   []trace.Argument
	blockOrigin string // completes "the block size is from"

	site         *ir.Op // nil if the file has no launch
	dynamicBytes int64  // of workgroup memory
}

// maxLaunches is how many unlike launches of one kernel are followed.
const maxLaunches = 4

func launchesOf(kernel *ir.Op, sites []*ir.Op, host *values.Analysis) (launches []launch) {
	declared := declaredLaunch(kernel)
	for _, site := range sites {
		l := declared.at(site, host)
		if len(launches) < maxLaunches && !slices.ContainsFunc(launches, l.equal) {
			launches = append(launches, l)
		}
	}
	if launches == nil {
		return []launch{declared}
	}
	return launches
}

// declaredLaunch returns what the attributes of a function say of each launch.
func declaredLaunch(kernel *ir.Op) (l launch) {
	if !kernel.Has(ir.FunctionLike) {
		return l
	}
	copy(l.grid[:], dialect.GridSize(kernel))
	sizes := dialect.BlockSize(kernel)
	if sizes == nil {
		sizes = kernel.Ints("workgroup_size")
	}
	if block, ok := BlockOf(sizes); ok {
		l.block, l.blockOrigin = block, "the kernel's attributes"
	}
	return l
}

// BlockOf completes one to three sizes of a block, and reports whether a workgroup can have them.
func BlockOf(sizes []int64) (block [3]int64, ok bool) {
	block = [3]int64{1, 1, 1}
	copy(block[:], sizes)
	return block, len(sizes) > 0 && len(sizes) <= len(block) && !slices.Contains(sizes, 0) && fitsBlock(block)
}

// at adds the sizes and arguments that are constant at a launch.
func (l launch) at(site *ir.Op, host *values.Analysis) launch {
	positive := func(operand string) int64 {
		use := site.Operand(operand)
		if use == nil {
			return 0
		}
		n, static := host.Of(use).Static()
		if !static {
			return 0
		}
		return max(n, 0)
	}
	how, block := site.Def.Launch, l.block
	for axis := range block {
		block[axis] = cmp.Or(positive(how.Block[axis]), block[axis])
		l.grid[axis] = cmp.Or(positive(how.Grid[axis]), l.grid[axis])
	}
	if block != l.block && fitsBlock(block) {
		l.block, l.blockOrigin = block, "the launch"
	}
	l.site, l.dynamicBytes = site, positive(how.SharedMemory)
	if call := site.Def.Call; call != nil {
		l.arguments = constantArguments(site.Operands(call.Arguments), host)
	}
	return l
}

func constantArguments(operands []ir.Use, host *values.Analysis) (arguments []trace.Argument) {
	for i := range operands {
		use := &operands[i]
		if t, isMemRef := use.Type.(*ir.MemRef); isMemRef {
			for dim, size := range host.At(use).View.Sizes {
				if n, static := size.Static(); static && t.Shape[dim].IsDynamic() {
					arguments = append(arguments, trace.Argument{Position: i, Dim: dim, N: n})
				}
			}
		} else if n, static := host.Of(use).Static(); static {
			arguments = append(arguments, trace.Argument{Position: i, N: n})
		}
	}
	return arguments
}

func (l launch) equal(other launch) bool {
	return l.block == other.block && l.grid == other.grid && l.dynamicBytes == other.dynamicBytes &&
		slices.Equal(l.arguments, other.arguments)
}

// hasBlock reports whether the size of a block is known along each axis.
func (l launch) hasBlock() bool { return !slices.Contains(l.block[:], 0) }

func (l launch) of(kernel *ir.Op, wave int) trace.Launch {
	return trace.Launch{Op: kernel, Block: l.block, Grid: l.grid, Arguments: l.arguments, Wave: wave}
}

// fitsBlock reports whether a workgroup can have some sizes, of which 0 stands for any.
func fitsBlock(sizes [3]int64) bool {
	return slices.Min(sizes[:]) >= 0 && slices.Max(sizes[:]) <= chip.MaxThreads && threadsIn(sizes) <= chip.MaxThreads
}

func threadsIn(block [3]int64) int64 { return max(block[0], 1) * max(block[1], 1) * max(block[2], 1) }
