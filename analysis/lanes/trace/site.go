package trace

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// Site is an operand whose elements an op reads or writes.
type Site struct {
	Op     *ir.Op
	MemRef *ir.Use
	Kind   Kind
	Space  Space
	Bytes  int64 // what each lane moves; 0 if that is not known
	Align  int64 // what the op promises of its addresses

	// Unfollowed says why there are no addresses for it, or is "".
	Unfollowed string
	// IsChecked says that the hardware drops what is out of bounds, which programs rely on.
	IsChecked bool
	// IsPacked says that its elements are narrower than a byte, so their places depend on the lowering.
	IsPacked bool

	Move *ir.Move // nil if the op has an [ir.Access]
	tile
}

// Kind says what an access does.
type Kind uint8

// The kinds of access.
const (
	Read Kind = iota
	Write
	Atomic
)

func (k Kind) String() string { return [...]string{"read", "write", "atomic"}[k] }

// tile is the elements that each lane touches.
type tile struct {
	shape   []int64 // at least one dimension
	along   []int   // the dimension of the memref that each follows, or nowhere
	clipped []bool  // what is out of bounds along it is left out
	masks   []*ir.Use

	stride int64 // the bytes from one element of the memref to the next
	bits   int64 // of each element of the tile
}

const nowhere = -1

// The largest tile that is followed.
const (
	maxElements = 1024
	maxBytes    = 16 << 10
)

// SitesOf returns the accesses of an op, which are the same each time.
func (p *Program) SitesOf(op *ir.Op) []*Site {
	if len(op.Interfaces().Effects) == 0 || !p.flow.Understood(op) {
		return nil
	}
	sites, isKnown := p.sites[op]
	if isKnown {
		return sites
	}
	for i := range op.Def.Effects {
		effect := &op.Def.Effects[i]
		if effect.Kind != ir.Read && effect.Kind != ir.Write {
			continue
		}
		for _, use := range op.Affected(effect) {
			sites = addSite(sites, use, effect)
		}
	}
	p.sites[op] = sites
	return sites
}

func addSite(sites []*Site, use *ir.Use, effect *ir.Effect) []*Site {
	kind := Read
	if effect.Kind == ir.Write {
		kind = Write
	}
	i := slices.IndexFunc(sites, func(s *Site) bool { return s.MemRef == use })
	switch {
	case i < 0:
		return append(sites, newSite(use, effect.On, kind))
	case use.Op.Def.Access != nil || use.Op.Def.Moves != nil:
		sites[i].Kind = Atomic
	default:
		sites[i].Kind = Write
	}
	return sites
}

func newSite(use *ir.Use, operand string, kind Kind) *Site {
	op := use.Op
	s := &Site{Op: op, MemRef: use, Kind: kind, Space: SpaceOf(use.Value(), use.Type)}
	if i := slices.IndexFunc(op.Def.Moves, func(move ir.Move) bool { return move.MemRef == operand }); i >= 0 {
		s.Move = &op.Def.Moves[i]
	}
	t, isRanked := use.Type.(*ir.MemRef)
	if !isRanked || s.Move == nil && (op.Def.Access == nil || op.Def.Access.MemRef != operand) {
		s.Unfollowed = "the op does not say which elements each lane touches"
		return s
	}
	s.IsChecked = op.Def.BufferResource != nil || isResource(t.Space)
	s.Unfollowed = s.measure(t)
	if _, isStrided := layout.Of(t); !isStrided {
		s.Unfollowed = "the layout of " + use.Ref() + " is not strided"
	}
	return s
}

func isResource(space ir.Attr) bool {
	if n, isNumbered := space.(ir.IntAttr); isNumbered {
		return n.Value >= chip.FatBuffer && n.Value <= chip.Structured
	}
	named, _ := space.(ir.DialectAttr)
	return named.Name == "#amdgpu.address_space"
}

// measure fills in the tile, or returns why it cannot.
func (s *Site) measure(t *ir.MemRef) (why string) {
	var isSized bool
	s.stride, isSized = layout.ElementBytes(t.Element)
	data := s.dataType(t)
	vector, isVector := data.(*ir.Vector)
	s.bits = bitsOf(data)
	if !isSized || s.bits == 0 || isVector && vector.IsScalable() {
		return "the size of what it moves is not known"
	}
	s.Bytes = (s.bits-1)/8 + 1
	s.IsPacked = bitsOf(ir.ElementOf(t.Element)) < 8
	s.shape, s.along, s.clipped = []int64{1}, []int{nowhere}, []bool{false}
	isSpread := isVector && data != t.Element && (s.Move == nil || s.Move.Distances != "")
	if isSpread && !s.spread(t, vector) {
		return "its vector has more dimensions than its memref"
	}
	if s.Bytes > maxBytes || s.elements() > maxElements {
		return "each lane moves more than 1,024 elements or 16 KiB"
	}
	s.Bytes = (s.elements()*s.bits + 7) / 8
	s.Align = s.alignment(t)
	s.findMasks()
	return ""
}

// alignment returns what the lowering takes the addresses to be aligned to.
func (s *Site) alignment(t *ir.MemRef) int64 {
	const widestScalar = 8
	promised, _ := s.Op.Int("alignment")
	switch {
	case s.Move != nil && s.Move.Distances == "":
		return chip.MaxAccessBytes // it is one instruction whatever the address
	case promised > 0:
		return promised
	case ir.Is[*ir.Vector](t.Element):
		return s.stride
	}
	return min(s.stride, widestScalar)
}

func (t *tile) elements() int64 {
	n := int64(1)
	for _, size := range t.shape {
		n *= size
	}
	return n
}

func (s *Site) dataType(t *ir.MemRef) ir.Type {
	switch op := s.Op; {
	case s.Move != nil:
		if written, ok := op.Attr(s.Move.Data).(ir.TypeAttr); ok {
			return written.Type
		}
		return op.TypeOf(s.Move.Data)
	case op.Def.Access.Vector != "":
		return op.TypeOf(op.Def.Access.Vector)
	}
	return t.Element
}

// bitsOf returns how many bits a load of a type reads, or 0.
func bitsOf(t ir.Type) int64 {
	if vector, ok := t.(*ir.Vector); ok {
		length := layout.Product(layout.Extents, ir.Extents(vector.Shape))
		bits, _ := layout.Extents.Mul(length, ir.Static(bitsOf(vector.Element))).Static()
		return bits
	}
	if width := ir.BitWidth(t); width > 0 {
		return int64(width)
	}
	if bytes, ok := layout.ElementBytes(t); ok {
		return 8 * bytes
	}
	return 0
}

// spread lays a vector over the elements of a memref, and reports whether it fits.
func (s *Site) spread(t *ir.MemRef, vector *ir.Vector) bool {
	rank := vector.Rank()
	if element, ok := t.Element.(*ir.Vector); ok {
		rank -= element.Rank()
	}
	s.bits = bitsOf(t.Element)
	if rank <= 0 {
		return rank == 0
	}
	s.shape, s.along = slices.Clone(vector.Shape[:rank]), slices.Repeat([]int{nowhere}, rank)
	s.clipped = make([]bool, rank)
	switch access := s.Op.Def.Access; {
	case s.Move != nil:
	case access.PermutationMap != "":
		s.permute(access)
	case rank > t.Rank():
		return vector.Len() == 1
	default:
		for i := range s.along {
			s.along[i] = t.Rank() - rank + i
		}
	}
	return true
}

func (s *Site) permute(transfer *ir.Access) {
	promised := s.Op.Ints(transfer.InBounds)
	for i, e := range s.Op.Map(transfer.PermutationMap).Results {
		if e.Kind != ir.ExprDim {
			s.shape[i] = 1 // a broadcast repeats what it has read
			continue
		}
		s.along[i] = int(e.Value)
		s.clipped[i] = i >= len(promised) || promised[i] == 0
	}
}

func (s *Site) findMasks() {
	var own string
	if s.Move != nil {
		own = s.Move.Mask
	} else {
		own = s.Op.Def.Access.Mask
	}
	if own != "" && s.Op.Operand(own) != nil {
		s.masks = append(s.masks, s.Op.Operand(own))
	}
	if around := s.Op.Parent(); around.Interfaces().Control == ir.Masked {
		s.masks = append(s.masks, &around.Uses[0])
	}
}

func (s *Site) isTransfer() bool { return s.Move == nil && s.Op.Def.Access.PermutationMap != "" }
