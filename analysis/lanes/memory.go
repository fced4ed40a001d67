package lanes

import (
	"fmt"
	"math"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// Memory is the workgroup memory that a kernel declares.
type Memory struct {
	Buffers []Buffer
	Bytes   int64 // of all buffers whose size is known
	peak    int64 // the most of those that are not yet freed
}

// Buffer is a piece of workgroup memory.
type Buffer struct {
	Value *ir.Value
	Bytes int64 // 0 if that is not known
	live  int64 // the bytes that are in use once it is there
}

// Memory returns what the kernel declares, and the bytes that its first launch adds.
func (k *Kernel) Memory() (declared Memory, dynamicBytes int64) {
	return k.survey().memory, k.launches[0].dynamicBytes
}

type memorySurvey struct {
	Memory
	live    int64
	globals []*ir.Op
}

func (s *memorySurvey) addAttributions(kernel *ir.Op) {
	if !kernel.Has(ir.Attributions) {
		return
	}
	workgroup, _ := dialect.Attributions(kernel)
	for i := range workgroup {
		s.addBuffer(&workgroup[i])
	}
}

func (s *memorySurvey) add(op *ir.Op) {
	if freed := op.Freed(); freed != nil {
		root := trace.Root(freed.Value())
		if i := slices.IndexFunc(s.Buffers, func(b Buffer) bool { return b.Value == root }); i >= 0 {
			s.live -= s.Buffers[i].Bytes
		}
	}
	global := op.Global()
	isNew := op.Effect(ir.Allocate) != nil || global != nil && !slices.Contains(s.globals, global)
	if !isNew || len(op.Results) == 0 || trace.SpaceOf(op.Result(), op.Result().Type) != trace.Workgroup {
		return
	}
	s.addBuffer(op.Result())
	if global != nil {
		s.globals = append(s.globals, global)
	}
}

// maxBytes is far past any limit, and small enough that no sum overflows.
const maxBytes = math.MaxInt64 >> 24

func (s *memorySurvey) addBuffer(v *ir.Value) {
	bytes := min(bytesOf(v.Type), maxBytes)
	s.Bytes += bytes
	s.live += bytes
	s.peak = max(s.peak, s.live)
	s.Buffers = append(s.Buffers, Buffer{v, bytes, s.live})
}

// bytesOf returns the fewest that a buffer of a type takes, or 0 if that is not known.
func bytesOf(t ir.Type) int64 {
	memref, isRanked := t.(*ir.MemRef)
	if !isRanked || ir.CountDynamic(memref.Shape) > 0 || slices.Contains(memref.Shape, ir.Static(0)) {
		return 0
	}
	a := layout.Extents
	count := layout.Product(a, memref.Shape)
	if view, isStrided := layout.Of(memref); isStrided {
		last := make([]ir.Extent, memref.Rank())
		for dim, size := range memref.Shape {
			last[dim] = a.Add(size, ir.Static(-1))
		}
		count = a.Add(view.Element(a, last), ir.Static(1))
	}
	bytes, isSized := layout.ElementBytes(memref.Element)
	bits := 8 * bytes
	if width := ir.BitWidth(memref.Element); width > 0 && width < 8 {
		bits = int64(width) // most pipelines pack these
	}
	total, isKnown := a.Mul(count, ir.Static(bits)).Static()
	if !isSized || !isKnown || total < 0 {
		return 0
	}
	return (total-1)/8 + 1
}

// limit returns the most workgroup memory that the file's chips all have, or else that any has, and who has it.
func (k *Kernel) limit() (bytes int64, owner string) {
	byMemory := func(a, b *chip.Chip) int { return int(a.LDS - b.LDS) }
	if named := namedChips(k.Op); len(named) > 0 {
		smallest := slices.MinFunc(named, byMemory)
		return smallest.LDS, smallest.Name + " has"
	}
	return slices.MaxFunc(chip.All, byMemory).LDS, "no chip has more than"
}

// checkMemory reports the buffer that takes a kernel past the limit, if one does.
func (k *Kernel) checkMemory() *source.Diagnostic {
	memory := k.survey().memory
	limit, owner := k.limit()
	i := slices.IndexFunc(memory.Buffers, func(b Buffer) bool { return b.live > limit })
	if i < 0 {
		return nil
	}
	b := memory.Buffers[i]
	amount := fmt.Sprintf("%s takes %d bytes of workgroup memory", nameOf(b.Value), b.Bytes)
	if b.live > b.Bytes {
		amount = fmt.Sprintf("%s brings workgroup memory to %d + %d = %d bytes",
			nameOf(b.Value), b.live-b.Bytes, b.Bytes, b.live)
	}
	d := warningf(b.Value.Span(), CodeWorkgroupMemory, "%s, but %s %d", amount, owner, limit)
	if text, op := k.snapshot.Text, b.Value.Owner(); text.LineOf(d.Span.Start) != text.LineOf(op.Span().Start) {
		d.Note(d.Span, "the buffer is declared here")
		d.Span, d.Moved = op.NameSpan(), true
	}
	const mostNotes = 8
	for _, earlier := range memory.Buffers[:min(i, mostNotes)] {
		d.Note(earlier.Value.Span(), fmt.Sprintf("this takes %d bytes", earlier.Bytes))
	}
	return d
}

// checkDynamicMemory reports the launches that add too much to the given bytes, which the kernel declares.
func (k *Kernel) checkDynamicMemory(declared int64) (found []*source.Diagnostic) {
	for _, l := range k.launches {
		if l.dynamicBytes == 0 {
			continue
		}
		limit, owner := k.limit()
		if total := declared + l.dynamicBytes; declared <= limit && total > limit {
			found = append(found, warningf(l.site.NameSpan(), CodeWorkgroupMemory,
				"this launch brings workgroup memory to %d + %d = %d bytes, but %s %d",
				declared, l.dynamicBytes, total, owner, limit,
			).Note(l.site.Operand(l.site.Def.Launch.SharedMemory).Span(), "the dynamic size is given here"))
		}
	}
	return found
}

func nameOf(v *ir.Value) string {
	if v == nil || v.Name() == "" {
		return "the buffer"
	}
	return v.Ref()
}
