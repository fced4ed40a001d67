// Package origin traces a memref value to the buffer that it is a view of,
// through view ops, casts, the results of regions and the arguments of blocks.
package origin

import (
	"maps"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// Kind says whose a buffer is.
type Kind uint8

// The kinds of buffer.
const (
	Unknown     Kind = iota // from a call or an opaque op, or of one kind on one path and of another on the next
	Argument                // the caller's
	Heap                    // from memref.alloc or memref.realloc
	Stack                   // from memref.alloca
	Global                  // a memref.global that may be written
	Constant                // a memref.global that may not
	Device                  // from gpu.alloc
	Attribution             // the workgroup or private memory of a kernel
)

// Origin says where the elements of a memref are.
type Origin[N any] struct {
	// Buffer is the first value to name the memory. Where paths with different
	// buffers meet, it is the value at which they do, so two Buffers may alias.
	Buffer *ir.Value
	Kind   Kind
	Maker  *ir.Value // Buffer, or the allocation on one of the paths that meet there
	Symbol *ir.Op    // the memref.global, if Buffer is one

	View    layout.View[N] // in elements from the base pointer
	Ranked  bool           // whether View has sizes; an unranked cast keeps those of its source
	Strided bool           // whether its offset and strides mean anything

	// Shift is the bytes from the base pointer of Buffer to that of this value,
	// which memref.view moves. It holds only if Placed.
	Shift  N
	Placed bool
}

// SameBuffer reports whether two values are certainly views of the same memory.
func (o *Origin[N]) SameBuffer(other *Origin[N]) bool {
	return o.Buffer == other.Buffer || o.Symbol != nil && o.Symbol == other.Symbol
}

// takeBuffer puts o in the buffer of another origin, and leaves where in it to the caller.
func (o *Origin[N]) takeBuffer(from *Origin[N]) {
	o.Buffer = from.Buffer
	o.Kind = from.Kind
	o.Maker = from.Maker
	o.Symbol = from.Symbol
}

// Numbers is a kind of number that can stand for the integers of a program.
type Numbers[N any] interface {
	layout.Arithmetic[N]
	// Of returns the number that an operand holds.
	Of(use *ir.Use) N
	// Unknown returns a size, stride or offset of a memref that only the running program knows.
	Unknown(memref *ir.Value, part Part) N
	// Static returns a number's value, if it is a constant.
	Static(n N) (value int64, ok bool)
	// Equal reports whether two numbers are certainly the same.
	Equal(a, b N) bool
}

// Part names one number of a view.
type Part struct {
	Role string // "offset", "size" or "stride"
	Dim  int
}

// Tracer finds origins, and remembers them. It is not safe for concurrent use.
type Tracer[N any] struct {
	*Flow
	// Returned, if set, gives the operand of a call that one of its results is a view of, or nil.
	Returned func(result *ir.Value) *ir.Use

	numbers Numbers[N]
	known   map[*ir.Value]*Origin[N]
	tables  map[*ir.Block]map[*ir.Value][]*ir.Use
	depth   int
}

// maxDepth is how many untraced values one question follows. Asking in the
// order of the text follows a chain of any length.
const maxDepth = 1000

// NewTracer returns a tracer that takes invalid ops for opaque ones.
func NewTracer[N any](numbers Numbers[N], invalid func(*ir.Op) bool) *Tracer[N] {
	return &Tracer[N]{
		Flow: NewFlow(invalid), numbers: numbers,
		known: map[*ir.Value]*Origin[N]{}, tables: map[*ir.Block]map[*ir.Value][]*ir.Use{},
	}
}

// Forget drops the origins of some values, and returns how many it still knows.
func (t *Tracer[N]) Forget(isDead func(*ir.Value) bool) (known int) {
	maps.DeleteFunc(t.known, func(v *ir.Value, _ *Origin[N]) bool { return isDead(v) })
	clear(t.edges)
	return len(t.known)
}

// Of returns the origin of a memref value.
func (t *Tracer[N]) Of(v *ir.Value) *Origin[N] { return t.trace(v, v.Type) }

// OfType returns what a memref type alone says. Its Buffer is nil.
func (t *Tracer[N]) OfType(typ ir.Type) *Origin[N] { return t.root(nil, typ) }

// At returns the origin of a memref operand. Its view has the rank of the operand's type, if that is ranked.
// Its Buffer is nil if the operand is not defined.
func (t *Tracer[N]) At(use *ir.Use) *Origin[N] {
	v := use.Value()
	if v == nil {
		return t.root(nil, use.Type)
	}
	o := t.trace(v, use.Type)
	if m, ranked := use.Type.(*ir.MemRef); ranked && (!o.Ranked || len(o.View.Sizes) != m.Rank()) {
		return t.lost(o, v, m)
	}
	return o
}

// trace takes the type from a use if the value has none, as the result of a foreign op.
func (t *Tracer[N]) trace(v *ir.Value, usedAs ir.Type) *Origin[N] {
	if o := t.known[v]; o != nil {
		return t.settled(v, o)
	}
	if v.Type != nil {
		usedAs = v.Type
	}
	o := t.root(v, usedAs)
	t.known[v] = o // where a cycle ends
	if t.depth < maxDepth {
		t.depth++
		o = t.follow(v, o)
		t.known[v] = o
		t.depth--
	}
	return o
}

// settled updates an origin that was traced round a loop, before the buffer that the loop carries was known.
func (t *Tracer[N]) settled(v *ir.Value, o *Origin[N]) *Origin[N] {
	carried := t.known[o.Buffer]
	if carried == nil || carried.Buffer == o.Buffer && carried.Kind == o.Kind {
		return o
	}
	moved := *o
	moved.takeBuffer(carried)
	moved.Shift = t.numbers.Add(carried.Shift, o.Shift)
	moved.Placed = o.Placed && carried.Placed
	t.known[v] = &moved
	return &moved
}

// follow improves on own, which is what the type of v says.
func (t *Tracer[N]) follow(v *ir.Value, own *Origin[N]) *Origin[N] {
	if !t.Understood(v.Owner()) {
		return t.somewhereIn(v.Viewed(), own) // a view with a wrong type is still one
	}
	if sources := t.Sources(v); len(sources) > 0 {
		return t.merge(own, sources)
	}
	if v.Op == nil {
		own.Kind = kindOfArgument(v)
		return own
	}
	op := v.Op
	if allocation := op.Effect(ir.Allocate); allocation != nil && isAmong(v, op.ResultGroup(allocation.On)) {
		return t.allocated(own, op, allocation)
	}
	if op.Def.GetsGlobal != "" {
		return global(own, op)
	}
	if source := v.Viewed(); source != nil {
		return t.view(v, t.At(source), own)
	}
	if op.Def.Call != nil && t.Returned != nil {
		return t.somewhereIn(t.Returned(v), own)
	}
	if entry := t.stored(op); entry != nil {
		return t.merge(own, []*ir.Use{entry})
	}
	return own
}

// somewhereIn puts a value in the buffer of an operand, unless that is nil.
func (t *Tracer[N]) somewhereIn(source *ir.Use, own *Origin[N]) *Origin[N] {
	if source == nil {
		return own
	}
	return t.lost(t.At(source), own.Buffer, own.Buffer.Type)
}

func isAmong(v *ir.Value, group []ir.Value) bool {
	return len(group) > 0 && group[0].Index() <= v.Index() && v.Index() < group[0].Index()+len(group)
}

func kindOfArgument(v *ir.Value) Kind {
	switch owner := v.Owner(); {
	case v.Block.Index() > 0:
		return Unknown
	case owner.Has(ir.FunctionLike) && v.Index() < len(dialect.Signature(owner).Inputs):
		return Argument
	case owner.Has(ir.Attributions):
		return Attribution
	}
	return Unknown
}

var kindOfResource = map[ir.Resource]Kind{ir.Heap: Heap, ir.Stack: Stack, ir.Device: Device}

func (t *Tracer[N]) allocated(own *Origin[N], op *ir.Op, allocation *ir.Effect) *Origin[N] {
	own.Kind = kindOfResource[allocation.Resource]
	m, ranked := own.Buffer.Type.(*ir.MemRef)
	if !ranked || allocation.Sizes == "" {
		return own
	}
	own.View.Sizes = t.sizes(m, op.Operands(allocation.Sizes), own)
	if m.Layout == nil {
		own.View = layout.RowMajor(t.numbers, own.View.Sizes)
	}
	return own
}

func global[N any](own *Origin[N], get *ir.Op) *Origin[N] {
	own.Kind = Global
	own.Symbol = get.Global()
	if own.Symbol != nil && own.Symbol.Flag("constant") {
		own.Kind = Constant
	}
	return own
}
