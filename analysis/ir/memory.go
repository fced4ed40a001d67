package ir

// What a definition can say about memory. Each string names one of the op's operands, results or attributes.

// Effect is what an op does to the buffers of a group of operands or results.
// A memref operand without an effect or a [View] may be kept or freed.
type Effect struct {
	Kind    EffectKind
	On      string
	Members Members

	Resource Resource // Allocate: where the buffer lives
	Sizes    string   // Allocate: the operands that give its dynamic sizes; "" if it copies its first operand
	Token    string   // Free: an optional result; if it is there, the effect comes at some later time
}

// EffectKind says what an [Effect] is.
type EffectKind uint8

// The kinds of [Effect].
const (
	Read EffectKind = iota
	Write
	Allocate
	Free
	Inspect // it uses the descriptor or an address, but no element
	Capture // it needs the buffer alive, and lets other ops reach it through its result
)

// Members picks some of the memrefs in a group.
type Members uint8

// The choices of [Members].
const (
	EveryMemRef Members = iota
	FirstMemRef
	LaterMemRefs
)

// Resource is where a buffer lives.
type Resource uint8

// The resources.
const (
	Heap Resource = iota
	Stack
	Device
)

// Effect returns the op's first effect of a kind, or nil. The op may be nil.
func (op *Op) Effect(kind EffectKind) *Effect {
	effects := op.Interfaces().Effects
	for i := range effects {
		if effects[i].Kind == kind {
			return &effects[i]
		}
	}
	return nil
}

// Affected returns the memref operands that an effect is on.
func (op *Op) Affected(effect *Effect) []*Use {
	var memRefs []*Use
	uses := op.Operands(effect.On)
	for i := range uses {
		if IsMemRef(uses[i].Type) {
			memRefs = append(memRefs, &uses[i])
		}
	}
	first := min(1, len(memRefs))
	switch effect.Members {
	case FirstMemRef:
		return memRefs[:first]
	case LaterMemRefs:
		return memRefs[first:]
	}
	return memRefs
}

// Freed returns the operand whose buffer the op ends, or nil.
func (op *Op) Freed() *Use {
	if free := op.Effect(Free); free != nil {
		return op.Operand(free.On)
	}
	return nil
}

// Access says which elements an op reads or writes. All of them must be in bounds.
type Access struct {
	MemRef  string
	Indices string
	Map     string // an affine map from the indices to the subscripts, if they are not the subscripts themselves
	Vector  string // the vector of neighbouring elements that it moves, if any
	Mask    string // the lanes of that vector which are on

	// A transfer spreads its vector by a map, and stays in bounds only along the dimensions where it says so.
	PermutationMap, InBounds string
}

// Copy says that an op moves all elements of one memref to another.
type Copy struct{ From, To string }

// BufferResource says that an op describes a memref to the hardware, which counts its bytes in 32 bits.
type BufferResource struct {
	MemRef     string
	ValidBytes string // an optional operand that replaces the memref's own size
}

// View says that the first result of an op shares the buffer of an operand.
type View struct {
	Kind   ViewKind
	Source string
	Unless string // a flag that makes the kind SomeView
}

// ViewKind says where a [View] is in its source. Lists and attributes have their names in the memref dialect.
type ViewKind uint8

// The kinds of [View].
const (
	SomeView        ViewKind = iota // anywhere
	SameView                        // the same elements
	CastView                        // the same elements, of which the new type may promise more
	AlignedView                     // the same elements, which are promised an alignment
	PairedViews                     // each result has the same elements as the operand at its position
	SliceView                       // by offsets, sizes and strides, counted in the source
	ReinterpretView                 // by offsets, sizes and strides, counted from the start of the buffer
	ByteView                        // dense, by byte_shift and sizes
	RetypedView                     // as its own type says, from the start of the buffer
	TransposedView                  // by permutation
	ExpandedView                    // by reassociation and output_shape
	CollapsedView                   // by reassociation
)

// IsView reports whether op is a well-formed view of the given kind. It may be nil.
func (op *Op) IsView(kind ViewKind) bool {
	view := op.Interfaces().View
	return view != nil && view.Kind == kind
}

// Viewed returns the operand whose buffer the result of a view op shares, or nil for any other value.
func (v *Value) Viewed() *Use {
	view := v.Op.Interfaces().View
	switch {
	case view == nil:
		return nil
	case view.Kind == PairedViews && v.Index() < len(v.Op.Operands(view.Source)):
		return &v.Op.Operands(view.Source)[v.Index()]
	case v.Index() == 0:
		return v.Op.Operand(view.Source)
	}
	return nil
}
