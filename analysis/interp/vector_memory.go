package interp

import (
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops that move a vector to or from memory.

func init() {
	register(compileTile, "vector.load", "vector.store", "vector.maskedload", "vector.maskedstore",
		"vector.transfer_read", "vector.transfer_write", "affine.vector_load", "affine.vector_store")
	register(compileScattered, "vector.gather", "vector.scatter")
	register(compileCompressed, "vector.expandload", "vector.compressstore")
}

// lanesInMemory is a vector on its way to or from a memref.
type lanesInMemory struct {
	*accessor
	origin []slot
	moved  vector
	mask   value
	masked bool
}

// lanesInMemory emits what the lanes that a load leaves out will hold.
func (c *compiler) lanesInMemory(op *ir.Op, a *accessor, origin []slot) lanesInMemory {
	l := lanesInMemory{accessor: a, origin: origin}
	if a.kind == reading {
		l.moved = c.resultVector(op)
	} else {
		l.moved = vector{c.use(storedVector(op)), shapeOf(storedVector(op).Type)}
	}
	l.mask, l.masked = c.laneMask(op, l.moved)
	if passThru := operandIfAny(op, "pass_thru"); passThru != nil {
		c.move(l.moved.value, c.use(passThru))
	}
	if padding := operandIfAny(op, "padding"); padding != nil {
		element := c.use(padding).slots()
		c.assemble(l.moved.value, slices.Repeat(element, l.moved.words/len(element)))
	}
	return l
}

func storedVector(op *ir.Op) *ir.Use {
	if access := op.Def.Access; access != nil {
		return op.Operand(access.Vector)
	}
	return op.Operand("valueToStore")
}

func kindOf(op *ir.Op) accessKind {
	if op.Effect(ir.Write) != nil {
		return writing
	}
	return reading
}

// isOn reports whether the mask leaves a lane on.
func (l *lanesInMemory) isOn(r frame, lane int) bool {
	if !l.masked {
		return true
	}
	bit := r[l.mask.lane(lane)]
	if bit.undefined != 0 {
		panic(l.undefinedFault(bit.undefined, &demand{l.op, "the mask", decidesAddress}))
	}
	return bit.bits != 0
}

// tile is a vector whose dimensions follow those of a memref.
type tile struct {
	lanesInMemory
	shape    []int64 // without the dimensions of elements that are vectors
	along    []int   // the dimension of the memref that each follows, or broadcast
	clipped  []bool  // what lies past the end is left out
	runsOn   bool    // a row may go on into the next
	position []int64
}

const broadcast = -1

func compileTile(c *compiler, op *ir.Op) {
	access := op.Def.Access
	a, origin := c.access(op, kindOf(op))
	base, moved := op.MemRef(access.MemRef), op.TypeOf(access.Vector).(*ir.Vector)
	outer := moved.Rank() - len(shapeOf(base.Element))
	endsWithElement := outer >= 0 && slices.Equal(moved.Shape[outer:], shapeOf(base.Element))
	if !endsWithElement || moved.Element != ir.ElementOf(base.Element) {
		c.refuse("the elements of %s are not those of %s", base, moved)
	}
	t := &tile{lanesInMemory: c.lanesInMemory(op, a, origin), shape: moved.Shape[:outer]}
	t.position, t.along, t.clipped = make([]int64, outer), make([]int, outer), make([]bool, outer)
	if access.PermutationMap != "" {
		t.followMap(op.Map(access.PermutationMap), op.Ints(access.InBounds))
	} else {
		if outer > base.Rank() {
			c.refuse("%s has more dimensions than %s", moved, base)
		}
		for dim := range t.along {
			t.along[dim] = base.Rank() - outer + dim
		}
		t.runsOn = outer == 1
	}
	c.emit(t.run)
}

func (t *tile) followMap(m *ir.AffineMap, inBounds []int64) {
	for dim, e := range m.Results {
		t.along[dim] = broadcast
		if e.Kind == ir.ExprDim {
			t.along[dim], t.clipped[dim] = int(e.Value), inBounds[dim] == 0
		}
	}
}

func (t *tile) run(r frame) {
	t.open(r)
	t.seek(r, t.origin)
	last, words := len(t.shape)-1, t.element.words
	runsOn := t.runsOn && t.isInside(t.along[last])
	clear(t.position)
	for lane := 0; lane < t.moved.words; {
		inside, elements := t.locate(r), 1
		if inside && t.rowIsWhole() {
			elements = int(t.shape[last])
			t.position[last] = t.shape[last] - 1
		}
		if inside && t.isOn(r, lane) {
			if runsOn {
				t.carry()
			}
			t.move(r.of(t.moved.part(lane, elements*words)))
		}
		lane += elements * words
		nextPosition(t.position, t.shape)
	}
}

// locate goes to the element for the present position, and reports false if that is clipped.
func (t *tile) locate(r frame) (inside bool) {
	for dim, at := range t.origin {
		t.indices[dim] = r[at].int()
	}
	inside = true
	for dim, along := range t.along {
		if along != broadcast {
			t.indices[along] += t.position[dim]
			inside = inside && (!t.clipped[dim] || t.indices[along] < t.view.size(along))
		}
	}
	return inside
}

// rowIsWhole reports whether a row starts here whose lanes are all on, in bounds and neighbours.
func (t *tile) rowIsWhole() bool {
	last := len(t.shape) - 1
	if last < 0 || t.masked || t.position[last] != 0 || t.along[last] == broadcast {
		return false
	}
	along := t.along[last]
	return t.view.stride(along) == 1 && t.indices[along] <= t.view.size(along)-t.shape[last]
}

// alongLastDim returns the lanes of an op that finds each by its distance from one element.
func (c *compiler) alongLastDim(op *ir.Op, origin string) *lanesInMemory {
	base := op.Operand("base")
	a := c.accessor(base, kindOf(op))
	if a.element.words != 1 || len(op.Operands(origin)) == 0 {
		c.refuse("the lanes have no dimension of %s to lie along", base.Type)
	}
	return new(c.lanesInMemory(op, a, c.slots(op.Operands(origin))))
}

// moveLane moves a lane to or from the element so far past the origin.
func (l *lanesInMemory) moveLane(r frame, lane int, distance int64) {
	l.seek(r, l.origin)
	l.indices[len(l.indices)-1] += distance
	l.carry()
	l.move(r.of(l.moved.part(lane, 1)))
}

func compileScattered(c *compiler, op *ir.Op) {
	l, indices := c.alongLastDim(op, "offsets"), op.Operand("indices")
	distances, width, need := c.use(indices), c.width(indices.Type), c.demand(indices, decidesAddress)
	c.emit(func(r frame) {
		l.open(r)
		for lane, distance := range r.of(distances) {
			if l.isOn(r, lane) {
				l.moveLane(r, lane, number.Signed(l.defined(distance, need), width))
			}
		}
	})
}

func compileCompressed(c *compiler, op *ir.Op) {
	l := c.alongLastDim(op, "indices")
	c.emit(func(r frame) {
		l.open(r)
		distance := int64(0)
		for lane := range l.moved.words {
			if l.isOn(r, lane) {
				l.moveLane(r, lane, distance)
				distance++
			}
		}
	})
}
