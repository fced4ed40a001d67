package spirv

import (
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// masked starts the names of flat's masked loads, stores, gathers and scatters.
// SPIR-V has none, so each lane is an access in a selection of its own.
const masked = "llvm.masked."

// lanePointers returns a pointer for each of a vector of steps.
func (t *translator) lanePointers(from, steps value, element flat.Type) (pointers []value) {
	t.spendLanes(len(steps.fields))
	for i := range flat.Lanes(steps.of) {
		pointers = append(pointers, t.step(from, t.laneOf(steps, i), element))
	}
	return pointers
}

// lanePointer returns where a lane lies, given a pointer to the first or one for each.
func (t *translator) lanePointer(where value, lane int, element flat.Type) pointer {
	if where.fields != nil {
		return *where.fields[lane].pointer
	}
	steps := t.constant(flat.Int(integerLike(element, t.index.Width), int64(lane)))
	p := *t.step(where, steps, element).pointer
	p.access = where.pointer.past(lane * storedWidth(element))
	return p
}

func (t *translator) maskedLoad(where, mask, others value) value {
	element := flat.ScalarOf(others.of)
	return t.byLane(others.of, func(i int) value {
		load := func() value { return t.load(t.lanePointer(where, i, element), element) }
		other, wanted := t.laneOf(others, i), t.laneOf(mask, i).id
		if wanted.Is(1) {
			return load()
		} else if wanted.Is(0) {
			return other
		}
		lane := value{of: element, id: &spv.Value{Type: other.id.Type, Name: t.Stem + "_lane"}}
		t.If(wanted, lane.ids(), func() []*spv.Value { return load().ids() }, other.ids)
		return lane
	})
}

func (t *translator) maskedStore(v, where, mask value) {
	t.spendLanes(len(v.fields))
	for i := range flat.Lanes(v.of) {
		store := func() []*spv.Value {
			t.store(t.lanePointer(where, i, flat.ScalarOf(v.of)), t.laneOf(v, i))
			return nil
		}
		if wanted := t.laneOf(mask, i).id; wanted.Is(1) {
			store()
		} else if !wanted.Is(0) {
			t.If(wanted, nil, store, func() []*spv.Value { return nil })
		}
	}
}
