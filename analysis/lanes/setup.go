package lanes

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// Options are the user's choices. They change figures, and never a warning.
type Options struct {
	Chip        string   // overrules the file's
	ProjectChip string   // for code that names none
	Block       [3]int64 // overrules the file's, unless it is all 0; see [BlockOf]
}

// Setup is what the figures of a kernel assume.
type Setup struct {
	Kernel *Kernel
	Chip   *chip.Chip
	Wave   int
	Block  [3]int64 // that of the first launch, if there are several

	// These complete sentences that name the chip and the size of a block.
	ChipOrigin, BlockOrigin string
	// IsBlockGuessed says that nothing gives the size of a block along some axis.
	IsBlockGuessed bool

	launches []launch
}

// Setup fills in what the file leaves open.
func (k *Kernel) Setup(options Options) *Setup {
	s := &Setup{Kernel: k}
	s.Chip, s.ChipOrigin = chooseChip(k.Op, k.survey().matrices, options)
	s.Wave = k.waveOn(s.Chip)
	for _, l := range k.launches {
		switch {
		case options.Block != [3]int64{}:
			l.block, l.blockOrigin = options.Block, "--block"
		case !l.hasBlock():
			s.IsBlockGuessed = true
			l.block, l.blockOrigin = k.guessBlock(l.block, s.Wave)
		}
		s.launches = append(s.launches, l)
	}
	s.Block, s.BlockOrigin = s.launches[0].block, s.launches[0].blockOrigin
	return s
}

// Waves returns how many a block has.
func (s *Setup) Waves() int64 { return (threadsIn(s.Block) + int64(s.Wave) - 1) / int64(s.Wave) }

// Launches returns how many unlike launches the figures cover.
func (s *Setup) Launches() int { return len(s.launches) }

// Sizes returns what the file says of the first launch, with 0 for what it leaves open, and who gives the block.
func (k *Kernel) Sizes() (block, grid [3]int64, blockOrigin string) {
	first := k.launches[0]
	return first.block, first.grid, first.blockOrigin
}

// ChipFor returns the chip for an op. The kernel around it may be nil.
func ChipFor(op *ir.Op, kernel *Kernel, options Options) *chip.Chip {
	var matrices []chip.Matrix
	if kernel != nil {
		matrices = kernel.survey().matrices
	}
	c, _ := chooseChip(op, matrices, options)
	return c
}

func chooseChip(op *ir.Op, matrices []chip.Matrix, options Options) (c *chip.Chip, origin string) {
	if c := chip.Named(options.Chip); c != nil {
		return c, "which you chose"
	}
	if named := namedChips(op); len(named) > 0 {
		return named[0], "which the file names"
	}
	if c := chip.Named(options.ProjectChip); c != nil {
		return c, "which memref-lsp.toml names"
	}
	canRun := func(c *chip.Chip) bool {
		return !slices.ContainsFunc(matrices, func(m chip.Matrix) bool { return !c.HasMatrix(m) })
	}
	candidates := slices.Concat(chip.Set{chip.GFX942, chip.GFX950, chip.GFX1201}, chip.All)
	if i := slices.IndexFunc(candidates, canRun); i > 0 {
		return candidates[i], "which has the kernel's matrix instructions"
	}
	return chip.GFX942, "the default"
}

// namedChips returns those that the file compiles an op for, and that are known.
func namedChips(op *ir.Op) (chips chip.Set) {
	for _, name := range dialect.ChipsAround(op) {
		if c := chip.Named(name); c != nil {
			chips = append(chips, c)
		}
	}
	return chips
}

// waveOn returns the lanes of the kernel's waves on a chip.
func (k *Kernel) waveOn(c *chip.Chip) int {
	if dialect.WaveAround(k.Op) == 64 && c != chip.GFX1250 {
		return 64
	}
	return c.Wave
}

// narrowWaveWords are signs of a target whose subgroups may be narrower than AMD's and NVIDIA's.
var narrowWaveWords = []source.Phrase{source.NewPhrase("spirv."), source.NewPhrase("xegpu."), source.NewPhrase("xevm.")}

// possibleWaves returns each size that the file allows a wave, widest first.
func (k *Kernel) possibleWaves() (sizes []int) {
	for _, c := range namedChips(k.Op) {
		sizes = append(sizes, k.waveOn(c))
	}
	if asked := dialect.WaveAround(k.Op); sizes == nil && asked > 0 && 64%asked == 0 {
		return []int{asked}
	}
	if sizes == nil && hasAny(k.snapshot, k.Op.Section().Span(), narrowWaveWords) {
		return []int{64, 32, 16, 8}
	}
	if sizes == nil || slices.Min(sizes) != slices.Max(sizes) {
		return []int{64, 32}
	}
	return sizes[:1]
}

// guessBlock fills in the sizes that are 0.
func (k *Kernel) guessBlock(known [3]int64, wave int) (block [3]int64, origin string) {
	bounds := k.survey().bounds
	for axis, otherwise := range [3]int64{int64(wave), 1, 1} {
		block[axis] = cmp.Or(known[axis], bounds[axis], otherwise)
	}
	switch {
	case fitsBlock(block) && bounds != [3]int64{}:
		return block, "the upper bounds of the thread ids"
	case fitsBlock(block):
		return block, "a guess, as the file does not say"
	}
	return [3]int64{int64(wave), 1, 1}, "a guess, as the file does not say"
}
