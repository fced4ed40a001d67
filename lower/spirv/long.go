package spirv

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// A vector that is longer than any of SPIR-V's is held as one value for each lane, in value.fields.

// maxLanes bounds the lanes of long vectors that one module computes.
const maxLanes = 1 << 16

func (t *translator) isLong(of flat.Type) bool {
	v, ok := of.(*ir.Vector)
	if !ok || v.IsScalable() || ir.Is[flat.Pointer](flat.ScalarOf(v)) {
		return false
	}
	n := v.Len()
	return n > 4 && (!t.env.openCL || !t.env.has("Vector16") || n != 8 && n != 16)
}

func (t *translator) spendLanes(n int) {
	t.lanes += n
	if t.lanes > maxLanes {
		refuse("long vectors are written out lane by lane, and these pass the limit of %d lanes; "+
			"tile them, or lower one function", maxLanes)
	}
}

// byLane makes a vector of any length from its lanes.
func (t *translator) byLane(of flat.Type, lane func(i int) value) value {
	if !t.isLong(of) {
		ids := make([]*spv.Value, flat.Lanes(of))
		for i := range ids {
			ids[i] = lane(i).id
		}
		return value{of: of, id: t.join(ids)}
	}
	t.spendLanes(flat.Lanes(of))
	lanes := make([]value, flat.Lanes(of))
	for i := range lanes {
		lanes[i] = lane(i)
		t.named(fmt.Sprint("lane", i), lanes[i].id)
	}
	return value{of: of, fields: lanes}
}

// standIn returns a number or a vector whose ids no instruction defines.
func (t *translator) standIn(of flat.Type, name string, newID func(*spv.Type, string) *spv.Value) value {
	if !t.isLong(of) {
		return value{of: of, id: newID(t.held(of), name)}
	}
	return t.byLane(of, func(i int) value { return t.standIn(flat.ScalarOf(of), fmt.Sprint(name, "_lane", i), newID) })
}

// ids returns what holds a number or a vector, and nil for anything else.
func (v value) ids() (ids []*spv.Value) {
	if v.id != nil {
		return []*spv.Value{v.id}
	}
	for _, lane := range v.fields {
		ids = append(ids, lane.ids()...)
	}
	return ids
}

func (t *translator) longConstant(v *flat.Value) value {
	return t.byLane(v.Type, func(i int) value {
		if v.Kind == flat.Poison {
			return t.constant(flat.Undefined(flat.ScalarOf(v.Type)))
		}
		return t.constant(v.Elements[i%len(v.Elements)])
	})
}

// needsUnrolling reports whether an instruction has a long vector, and does not take any vector lane by lane.
func (t *translator) needsUnrolling(in *flat.Instr) bool {
	long := func(v *flat.Value) bool { return t.isLong(v.Type) }
	hasLong := slices.ContainsFunc(in.Args, long) || slices.ContainsFunc(in.Results, long)
	return hasLong && in.Op != flat.ElementPointer &&
		!strings.HasPrefix(in.Text, masked) && !strings.HasPrefix(in.Text, "llvm.vector.reduce.")
}

func (t *translator) unroll(in *flat.Instr, args []value) []value {
	const apart = "SPIR-V has no %s, so each lane is accessed and computed alone"
	switch {
	case in.Op == flat.Store:
		t.notef(apart, args[0].of)
		t.spendLanes(len(args[0].fields))
		for i, lane := range args[0].fields {
			t.store(t.lanePointer(args[1], i, lane.of), lane)
		}
		return nil
	case in.Op == flat.Load:
		to := in.Result().Type
		t.notef(apart, to)
		element := flat.ScalarOf(to)
		load := func(i int) value { return t.load(t.lanePointer(args[0], i, element), element) }
		return []value{t.byLane(to, load)}
	case in.HasEffect() || in.Op == flat.ExtractValue || in.Op == flat.InsertValue:
		for _, v := range slices.Concat(in.Args, in.Results) {
			if t.isLong(v.Type) {
				t.held(v.Type) // refuses it
			}
		}
	}
	return []value{t.unrollPure(in, args)}
}

func (t *translator) unrollPure(in *flat.Instr, args []value) value {
	x, to := args[0], in.Result().Type
	switch {
	case in.Op == flat.ExtractElement:
		return t.extractFromLong(x, args[1])
	case in.Op == flat.InsertElement:
		return t.insertIntoLong(x, args[1], args[2])
	case in.Op == flat.Shuffle:
		return t.byLane(to, func(i int) value {
			from := int(max(in.Indices[i], 0)) // -1 is poison
			return t.laneOf(args[from/flat.Lanes(x.of)], from%flat.Lanes(x.of))
		})
	case in.Op == flat.Bitcast && flat.Lanes(x.of) != flat.Lanes(to):
		t.spendLanes(flat.Lanes(x.of))
		pieces := make([]*spv.Value, flat.Lanes(x.of))
		for i := range pieces {
			pieces[i] = t.bitsOf(t.laneOf(x, i))
		}
		pieces = t.regroup(pieces, flat.Width(x.of), flat.Width(to))
		return t.byLane(to, func(i int) value { return t.fromBits(flat.ScalarOf(to), pieces[i]) })
	}
	scalar := *in
	scalar.Results = []*flat.Value{{Type: flat.ScalarOf(to)}}
	return t.byLane(to, func(i int) value {
		lanes := slices.Clone(args)
		for n, arg := range args {
			if arg.fields != nil {
				lanes[n] = arg.fields[i]
			}
		}
		return t.pure(&scalar, lanes)
	})
}

func (t *translator) isLane(index value, lane int) value {
	return t.compareIntegers("eq", index, t.constant(flat.Int(index.of, int64(lane))))
}

func (t *translator) extractFromLong(v, index value) value {
	if i, ok := constantLane(v, index); ok {
		return v.fields[i]
	}
	t.spendLanes(len(v.fields))
	chosen := v.fields[0]
	for i, lane := range v.fields[1:] {
		chosen = t.selectValue(t.isLane(index, i+1), lane, chosen)
	}
	return chosen
}

func (t *translator) insertIntoLong(v, element, index value) value {
	i, ok := constantLane(v, index)
	if !ok {
		return t.byLane(v.of, func(i int) value { return t.selectValue(t.isLane(index, i), element, v.fields[i]) })
	}
	const copiesPerLane = 16 // the copy emits nothing, so it counts for less
	t.spendLanes(len(v.fields) / copiesPerLane)
	v.fields = slices.Clone(v.fields)
	v.fields[i] = element
	return v
}
