package chip

// computeUnit is what the workgroups on one compute unit share. On RDNA that is a workgroup processor.
type computeUnit struct {
	wavesPerSIMD int64
	barriers     int64 // each workgroup of more than one wave takes one
	lds, granule int64
}

const simdsPerUnit = 4

func (c *Chip) computeUnit() computeUnit {
	switch {
	case c == GFX908:
		return computeUnit{10, 16, c.LDS, 512}
	case c == GFX950:
		return computeUnit{8, 16, c.LDS, 1280}
	case c == GFX1250:
		return computeUnit{16, 16, c.LDS, 2048}
	case c.Generation == 9:
		return computeUnit{8, 16, c.LDS, 512}
	}
	return computeUnit{16, 32, 2 * c.LDS, 1024}
}

// MaxOccupancy returns the most waves that a SIMD holds.
func (c *Chip) MaxOccupancy() int64 { return c.computeUnit().wavesPerSIMD }

// AllocatedLDS returns the bytes that the hardware sets aside for a workgroup that asks for some.
func (c *Chip) AllocatedLDS(bytes int64) int64 {
	granule := c.computeUnit().granule
	return ceilDiv(bytes, granule) * granule
}

// Occupancy returns the waves per SIMD that workgroups of so many waves and bytes allow. Registers may allow
// fewer. The hardware counts [Chip.AllocatedLDS], but llc 22 reports the figure for the bytes as they are.
func (c *Chip) Occupancy(waves, bytes int64) int64 {
	unit := c.computeUnit()
	workgroups := simdsPerUnit * unit.wavesPerSIMD / waves
	if bytes > 0 {
		workgroups = min(workgroups, unit.lds/bytes)
	}
	if waves > 1 {
		workgroups = min(workgroups, unit.barriers)
	}
	return max(1, ceilDiv(workgroups*waves, simdsPerUnit))
}

func ceilDiv(n, m int64) int64 { return (n + m - 1) / m }
