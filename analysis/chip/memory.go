package chip

// How a chip's instructions reach memory through a pointer.

// HasScratchInstructions reports whether llc reaches private memory without a buffer resource.
func (c *Chip) HasScratchInstructions() bool { return !c.Is(GFX908, GFX90A, GFX1030) }

// MaxGlobalImmediate returns the largest offset that a global instruction holds. It has a sign too.
func (c *Chip) MaxGlobalImmediate() int64 {
	if c == GFX1030 {
		return 1<<11 - 1
	}
	return c.MaxBufferImmediate()
}
