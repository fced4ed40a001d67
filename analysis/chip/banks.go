package chip

// How workgroup memory and the cache serve a wave. docs/lanes.md names the sources.

// BankBytes is the width of a bank of workgroup memory.
const BankBytes = 4

// Phases is how workgroup memory serves one instruction. Only the lanes of one phase can collide.
type Phases struct {
	Banks    int
	Lanes    []uint64 // of each phase, in a wave of 64; lane 0 is the lowest bit
	Evidence Evidence
}

// Evidence says how well a fact about the hardware is known.
type Evidence uint8

// The kinds of [Evidence], weakest first.
const (
	Assumed  Evidence = iota // from a like instruction or chip
	Disputed                 // measured, but other sources disagree
	Stated                   // by AMD
	Measured
)

// The groups of lanes that are served together.
var (
	runsOf8, runsOf16, runsOf32, runsOf64 = runsOf(8), runsOf(16), runsOf(32), runsOf(64)

	crossedEights   = inBothHalves(0x00f0000f, 0x000f00f0, 0xf0000f00, 0x0f00f000)
	crossedSixteens = inBothHalves(0x0ff0f00f, 0xf00f0ff0)
)

func runsOf(lanes int) (phases []uint64) {
	for first := 0; first < 64; first += lanes {
		phases = append(phases, (1<<lanes-1)<<first)
	}
	return phases
}

func inBothHalves(low ...uint64) []uint64 {
	phases := low
	for _, lanes := range low {
		phases = append(phases, lanes<<32)
	}
	return phases
}

// phaseTable has the phases of the accesses of 4, 8, 12 and 16 bytes.
type phaseTable struct{ reads, writes [4]Phases }

// plainWrites are those of the chips that write through 32 banks.
func plainWrites(b32, b64, b128 Evidence) [4]Phases {
	return [4]Phases{{32, runsOf32, b32}, {32, runsOf16, b64}, {32, runsOf8, Assumed}, {32, runsOf8, b128}}
}

// plainReads are those of the chips that read through 32 banks.
func plainReads(narrow Evidence, wide []uint64, b96, b128 Evidence) [4]Phases {
	return [4]Phases{{32, runsOf32, narrow}, {32, runsOf16, narrow}, {32, wide, b96}, {32, wide, b128}}
}

var gfx1250Phases = [4]Phases{
	{64, runsOf32, Assumed}, {64, runsOf32, Assumed}, {64, runsOf16, Assumed}, {64, runsOf16, Assumed},
}

var phaseTables = map[*Chip]phaseTable{
	GFX90A: {plainReads(Assumed, crossedEights, Assumed, Stated), plainWrites(Assumed, Assumed, Stated)},
	GFX942: {plainReads(Measured, crossedEights, Assumed, Measured), plainWrites(Stated, Assumed, Stated)},
	GFX950: {
		[4]Phases{
			{64, runsOf64, Disputed}, {64, runsOf32, Measured},
			{32, crossedEights, Measured}, {64, crossedSixteens, Measured},
		},
		plainWrites(Assumed, Measured, Assumed),
	},
	GFX1100: {plainReads(Measured, crossedEights, Assumed, Measured), plainWrites(Assumed, Assumed, Assumed)},
	GFX1201: {plainReads(Measured, runsOf8, Stated, Measured), plainWrites(Assumed, Assumed, Assumed)},
	GFX1250: {gfx1250Phases, gfx1250Phases},
}

// relatives gives each chip without a table the nearest that has one.
var relatives = map[*Chip]*Chip{GFX908: GFX90A, GFX1030: GFX1100, GFX1101: GFX1100, GFX1151: GFX1100, GFX1200: GFX1201}

// Phases returns those of a piece, or of each half of a paired one, in a wave of the given size.
func (c *Chip) Phases(p Piece, writes bool, wave int) Phases {
	relative, isBorrowed := relatives[c]
	table := phaseTables[c]
	if isBorrowed {
		table = phaseTables[relative]
	}
	byWidth := table.reads
	if writes {
		byWidth = table.writes
	}
	phases := byWidth[(p.Unit()-1)/BankBytes]
	switch {
	case c == GFX942 && p.Paired && p.Unit() == 8 && !writes:
		phases.Evidence = Stated
	case isBorrowed, p.Paired, p.Bytes < BankBytes, wave != c.Wave:
		phases.Evidence = Assumed
	}
	return phases
}

// CacheLine returns the bytes in a line of the first-level cache.
func (c *Chip) CacheLine() (bytes int64, known Evidence) {
	switch c {
	case GFX908:
		return 64, Assumed
	case GFX90A:
		return 64, Stated
	case GFX1250:
		return 128, Assumed
	}
	return 128, Stated
}
