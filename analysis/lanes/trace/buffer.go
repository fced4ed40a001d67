package trace

import (
	"cmp"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// Space is the kind of memory that an access goes to.
type Space string

// The spaces. A memref without one counts as global, unless its buffer is known to be in another.
const (
	Global    Space = "global"
	Workgroup Space = "workgroup"
	Private   Space = "private"
	Other     Space = "other"
)

var (
	numberedSpaces = map[int64]Space{
		chip.Global: Global, chip.Constant: Global, chip.Workgroup: Workgroup, chip.Private: Private,
		chip.FatBuffer: Global, chip.Resource: Global, chip.Structured: Global,
	}
	namedSpaces = map[string]Space{
		"workgroup": Workgroup, "Workgroup": Workgroup, "private": Private, "Private": Private, "Function": Private,
	}
)

// SpaceOf returns that of a memref value, or of the nearest behind it that has one.
func SpaceOf(v *ir.Value, t ir.Type) Space {
	for range maxDepth {
		switch space := ir.SpaceOf(t).(type) {
		case nil:
		case ir.IntAttr:
			return cmp.Or(numberedSpaces[space.Value], Other)
		case ir.DialectAttr:
			return cmp.Or(namedSpaces[space.Body], Global)
		default:
			return Other
		}
		if v == nil || v.Viewed() == nil {
			break
		}
		v, t = v.Viewed().Value(), v.Viewed().Type
	}
	return cmp.Or(impliedSpace(v), Global)
}

// impliedSpace returns the space that follows from what makes a buffer, or "". The value may be nil.
func impliedSpace(v *ir.Value) Space {
	if v == nil {
		return ""
	}
	if allocation := v.Op.Effect(ir.Allocate); allocation != nil && allocation.Resource == ir.Stack {
		return Private
	}
	if v.Op != nil || !v.Owner().Has(ir.Attributions) || v.Block.Index() > 0 {
		return ""
	}
	workgroup, private := dialect.Attributions(v.Owner())
	switch fromEnd := len(v.Block.Args) - v.Index(); {
	case fromEnd <= len(private):
		return Private
	case fromEnd <= len(private)+len(workgroup):
		return Workgroup
	}
	return ""
}

// Root returns the value that a memref is a view of, through any number of view ops. It may be nil.
func Root(v *ir.Value) *ir.Value {
	for range maxDepth {
		if v == nil || v.Viewed() == nil {
			break
		}
		v = v.Viewed().Value()
	}
	return v
}

// Buffer is some memory that is told apart from all other.
type Buffer struct {
	Value *ir.Value
	Start int64 // its address, which is a multiple of every size of line or row of banks
	Grain int64 // the bytes of its elements

	// IsShared says that all threads of a workgroup are certain to mean the same memory by it.
	IsShared bool
	isOwn    bool // each thread has one of its own
}

// bufferBits is how many bits of an address count within a buffer. Each starts in the middle of its range.
const bufferBits = 48

type buffers struct {
	all     []*Buffer
	numbers map[any]int
}

// at returns the buffer that an address belongs to, or nil.
func (b *buffers) at(address int64) *Buffer {
	n := address>>bufferBits - 1
	if n < 0 || n >= int64(len(b.all)) {
		return nil
	}
	return b.all[n]
}

// addressOf returns the start of the buffer that a value is the first to name.
func (b *buffers) addressOf(v *ir.Value, isFromHost bool) int64 {
	var key any = v
	isNamed := true
	switch op := v.Op; {
	case op.Global() != nil:
		key = op.Global()
	case op.Has(ir.Pure) && len(op.Uses) == 0 && len(op.Attrs) == 0:
		key = op.Def // it gives the same each time, as with dynamic workgroup memory
	default:
		isNamed = false
	}
	n, isKnown := b.numbers[key]
	if !isKnown {
		n = len(b.all)
		b.numbers[key] = n
		b.all = append(b.all, newBuffer(v, int64(n+1)<<bufferBits+1<<(bufferBits-1), isFromHost || isNamed))
	}
	return b.all[n].Start
}

func newBuffer(v *ir.Value, start int64, isOutside bool) *Buffer {
	space := SpaceOf(v, v.Type)
	isAllocated := v.Op.Effect(ir.Allocate) != nil && !isOutside
	grain, _ := layout.ElementBytes(ir.ElementOf(v.Type))
	return &Buffer{
		Value: v, Start: start, Grain: max(grain, 1),
		IsShared: isOutside && space != Private || isAllocated && space == Workgroup,
		isOwn:    space == Private || isAllocated && space != Workgroup,
	}
}
