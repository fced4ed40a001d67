package spirv

import (
	"slices"

	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// A vector of one lane is held as a scalar, so the functions here take either.

func (t *translator) member(whole *spv.Value, of *spv.Type, i int) *spv.Value {
	return t.Add(of, spv.Instr{Op: "CompositeExtract", Args: []*spv.Value{whole}, Literals: []uint32{uint32(i)}})
}

// lane returns one lane of a vector, without an instruction if the vector was made from it.
func (t *translator) lane(v *spv.Value, i int) *spv.Value {
	switch def := v.Def(); {
	case v.Type.Lanes() == 1:
		return v
	case v.Bits != nil:
		return t.Constant(v.Type.Element, v.Bits[i])
	case v == t.Undef(v.Type):
		return t.Undef(v.Type.Element)
	case def != nil && def.Op == "CompositeConstruct":
		return def.Args[i]
	}
	return t.named("lane", t.member(v, v.Type.Element, i))
}

func (t *translator) split(v *spv.Value) []*spv.Value {
	lanes := make([]*spv.Value, v.Type.Lanes())
	for i := range lanes {
		lanes[i] = t.lane(v, i)
	}
	return lanes
}

func (t *translator) join(lanes []*spv.Value) *spv.Value {
	if len(lanes) == 1 {
		return lanes[0]
	}
	return t.Emit("CompositeConstruct", t.Vector(lanes[0].Type, len(lanes)), lanes...)
}

func (t *translator) eachLane(v *spv.Value, compute func(lane *spv.Value) *spv.Value) *spv.Value {
	lanes := t.split(v)
	for i, lane := range lanes {
		lanes[i] = compute(lane)
	}
	return t.join(lanes)
}

func (t *translator) laneOf(v value, i int) value {
	if v.fields != nil {
		return v.fields[i]
	}
	return value{of: flat.ScalarOf(v.of), id: t.lane(v.id, i)}
}

// constantLane returns the lane that an index names, if it is constant. One out of range is poison, so any will do.
func constantLane(v, index value) (lane int, ok bool) {
	n, ok := index.id.Uniform()
	return int(n % uint64(flat.Lanes(v.of))), ok || flat.Lanes(v.of) == 1
}

func (t *translator) extractElement(v, index value) value {
	if i, ok := constantLane(v, index); ok {
		return t.laneOf(v, i)
	}
	return value{of: flat.ScalarOf(v.of), id: t.Emit("VectorExtractDynamic", v.id.Type.Element, v.id, t.zext(index))}
}

func (t *translator) insertElement(v, element, index value) value {
	i, ok := constantLane(v, index)
	if !ok {
		return value{of: v.of, id: t.op("VectorInsertDynamic", v.id, element.id, t.zext(index))}
	}
	isConstructed := v.id.Def() != nil && v.id.Def().Op == "CompositeConstruct"
	if flat.Lanes(v.of) == 1 || v.id == t.Undef(v.id.Type) || isConstructed {
		lanes := t.split(v.id)
		lanes[i] = element.id
		return value{of: v.of, id: t.join(lanes)}
	}
	insert := spv.Instr{Op: "CompositeInsert", Args: []*spv.Value{element.id, v.id}, Literals: []uint32{uint32(i)}}
	return value{of: v.of, id: t.Add(v.id.Type, insert)}
}

func (t *translator) shuffle(x, y value, mask []int64, to flat.Type) value {
	held, n := t.held(to), flat.Lanes(x.of)
	indices := make([]uint32, len(mask))
	for i, index := range mask {
		indices[i] = uint32(max(index, 0)) // -1 is poison
	}
	if n > 1 && len(mask) > 1 && slices.Max(indices) > 0 {
		shuffle := spv.Instr{Op: "VectorShuffle", Args: []*spv.Value{x.id, y.id}, Literals: indices}
		return value{of: to, id: t.Add(held, shuffle)}
	}
	all, lanes := append(t.split(x.id), t.split(y.id)...), make([]*spv.Value, len(mask))
	for i, index := range indices {
		lanes[i] = all[index]
	}
	return value{of: to, id: t.join(lanes)}
}

// reductions gives the operation of each vector.reduce intrinsic, as [translator.combine] names it.
var reductions = map[string]string{
	"smin": "min", "smax": "max",
}

// reduce combines the lanes of the last argument in order, after the first argument if there are two.
func (t *translator) reduce(kind string, args []value) value {
	if renamed := reductions[kind]; renamed != "" {
		kind = renamed
	}
	vector, terms := args[len(args)-1], slices.Clone(args[:len(args)-1])
	t.spendLanes(len(vector.fields))
	for i := range flat.Lanes(vector.of) {
		terms = append(terms, t.laneOf(vector, i))
	}
	result := terms[0]
	for _, term := range terms[1:] {
		result = t.combine(kind, result, term)
	}
	return result
}
