package amdgpu

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// Memory spaces, and the buffers that live in workgroup and private memory.

func (g gpu) memoryRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"memref.alloc": g.allocate, "memref.alloca": g.allocate, "memref.realloc": g.allocate, "memref.dealloc": g.deallocate,
		"memref.global": g.global, "memref.get_global": g.global,
		"memref.memory_space_cast": g.castSpace,
		"memref.atomic_rmw":        g.update, "memref.generic_atomic_rmw": g.update,
		"memref.copy": func(b *flat.Builder, op *ir.Op) {
			if llvm.IsDense(op.TypeOf("source")) && llvm.IsDense(op.TypeOf("target")) {
				g.shared[op.Name()](b, op)
				return
			}
			flat.CopyByElement(b, op)
			b.Notef("this is a loop, as one side is not known to be contiguous; upstream 22 calls memrefCopy, which only the host has")
		},
	}
}

var bufferSpaces = map[string]int{"fat_raw_buffer": chip.FatBuffer, "buffer_rsrc": chip.Resource, "fat_structured_buffer": chip.Structured}

func space(attr ir.Attr) (int, error) {
	number := -1
	switch attr := attr.(type) {
	case nil:
		number = chip.Flat
	case ir.IntAttr:
		number = int(attr.Value)
	case ir.DialectAttr:
		if n, ok := llvm.GPUSpaces[attr.Body]; ok && attr.Name == "#gpu.address_space" {
			number = n
		} else if n, ok := bufferSpaces[attr.Body]; ok && attr.Name == "#amdgpu.address_space" {
			number = n
		}
	}
	switch number {
	case chip.Flat, chip.Global, chip.Workgroup, chip.Constant, chip.Private, chip.FatBuffer:
		return number, nil
	case chip.Resource, chip.Structured:
		return 0, fmt.Errorf("llc aborts on an access in the memory space %s; use #amdgpu.address_space<fat_raw_buffer>", attr)
	}
	return 0, fmt.Errorf("the memory space %s is none of 0 (flat), 1 (global), 3 (workgroup), 4 (constant), 5 (private) and 7 (fat raw buffer)", attr)
}

func spaceOf(b *flat.Builder, t ir.Type) int { return b.PointerTo(ir.SpaceOf(t)).Space }

func defineAttributions(b *flat.Builder, function *ir.Op) {
	if !function.Has(ir.Attributions) {
		return
	}
	workgroup, private := dialect.Attributions(function)
	for i := range workgroup {
		b.Define(&workgroup[i], workgroupBuffer(b, &workgroup[i], attributedAlignment(function, "workgroup_attrib_attrs", i)).Parts()...)
	}
	for i := range private {
		t := private[i].Type.(*ir.MemRef)
		slot := &flat.Instr{
			Op: flat.Alloca, Type: b.TypeOf(t.Element), Args: []*flat.Value{b.Const(fixedLength(b, &private[i]))},
			Align: attributedAlignment(function, "private_attrib_attrs", i),
		}
		b.Define(&private[i], wholeBuffer(b, t, b.Emit(slot, flat.Pointer{Space: chip.Private}).Result()).Parts()...)
	}
}

func attributedAlignment(function *ir.Op, list string, i int) int64 {
	if all, ok := function.Attr(list).(*ir.ArrayAttr); ok && i < len(all.Items) {
		if attrs, ok := all.Items[i].(*ir.DictAttr); ok {
			if align, _ := attrs.Get("llvm.align").(ir.IntAttr); align.Value > 0 && align.Value&(align.Value-1) == 0 {
				return align.Value
			}
		}
	}
	return 0
}

// workgroupBuffer gives a memref a place of its own in workgroup memory.
func workgroupBuffer(b *flat.Builder, v *ir.Value, align int64) flat.MemRef {
	t := v.Type.(*ir.MemRef)
	global := b.Global(v, func() *flat.Global {
		return &flat.Global{
			Element: b.TypeOf(t.Element), Len: fixedLength(b, v), Space: chip.Workgroup, Align: align, Private: true,
			Name: b.FreshSymbol(b.Current().Name + "." + flat.Stem(v.Name())), Source: b.Op,
		}
	})
	return wholeBuffer(b, t, flat.AddressOf(global.Name, chip.Workgroup))
}

func wholeBuffer(b *flat.Builder, t *ir.MemRef, start *flat.Value) flat.MemRef {
	start = castPointer(b, start, b.PointerTo(t.Space))
	return flat.MemRef{Allocated: start, Aligned: start, View: layout.RowMajor(b, b.Sizes(t, nil))}
}

func fixedLength(b *flat.Builder, v *ir.Value) int64 {
	length, known := lengthOf(v.Type.(*ir.MemRef))
	if !known {
		b.Refuse("the size of %s must be fixed, which %s does not do", v.Ref(), v.Type)
	}
	return length
}

// lengthOf returns how many elements a buffer needs for a view of it to be of type t.
func lengthOf(t *ir.MemRef) (length int64, known bool) {
	view, strided := layout.Of(t)
	if !strided || slices.ContainsFunc(view.Strides, func(e ir.Extent) bool { n, _ := e.Static(); return n < 0 }) {
		return 0, false
	}
	if slices.Contains(view.Sizes, ir.Static(0)) {
		return 0, ir.CountDynamic(view.Sizes) == 0
	}
	last := make([]ir.Extent, t.Rank())
	for i, size := range view.Sizes {
		last[i] = layout.Extents.Add(size, ir.Static(-1))
	}
	length, known = layout.Extents.Add(view.Element(layout.Extents, last), ir.Static(1)).Static()
	return length, known && length >= 0 && ir.CountDynamic(view.Sizes) == 0
}

func (g gpu) allocate(b *flat.Builder, op *ir.Op) {
	where, onStack := spaceOf(b, op.Result().Type), op.Is("memref.alloca")
	switch {
	case where == chip.Workgroup && !op.Is("memref.realloc"):
		align, _ := op.Int("alignment")
		b.SetMemRefResult(workgroupBuffer(b, op.Result(), align))
		upstream := "calls malloc for it"
		if onStack {
			upstream = "puts it on the stack, which llc rejects"
		}
		b.Notef("this is one fixed piece of workgroup memory, however often the op runs; upstream 22 %s", upstream)
	case onStack && where == chip.Flat:
		g.shared[op.Name()](b, op)
		b.Notef("the buffer is in private memory and is reached by a flat pointer; upstream 22 leaves it in space 0, which llc rejects")
	case onStack && where == chip.Private:
		g.shared[op.Name()](b, op)
	case onStack:
		b.Refuse("the stack is in private memory, not in space %d", where)
	case where == chip.Flat || where == chip.Global:
		g.shared[op.Name()](b, op)
		b.Notef("this calls malloc on the device, which must be linked in")
	default:
		b.Refuse("malloc gives global memory, not memory in space %d", where)
	}
}

func (g gpu) deallocate(b *flat.Builder, op *ir.Op) {
	if where := spaceOf(b, op.TypeOf("memref")); where == chip.Flat || where == chip.Global {
		g.shared[op.Name()](b, op)
	} else if where != chip.Workgroup {
		b.Refuse("free takes global memory, not memory in space %d", where)
	}
}

func (g gpu) global(b *flat.Builder, op *ir.Op) {
	var t ir.Type
	if op.Is("memref.global") {
		t = dialect.GlobalType(op)
	} else {
		t = op.Result().Type
	}
	if where := spaceOf(b, t); where == chip.Private || where == chip.FatBuffer {
		b.Refuse("a global cannot be in space %d", where)
	} else if where == chip.Workgroup && ir.Is[*ir.Elements](op.Attr("initial_value")) {
		b.Refuse("workgroup memory cannot have an initial value; upstream 22 accepts one, and llc then rejects it")
	}
	g.shared[op.Name()](b, op)
}

func (g gpu) update(b *flat.Builder, op *ir.Op) {
	where, t := spaceOf(b, op.TypeOf("memref")), op.Result().Type
	if ir.BitWidth(t) > 64 {
		b.Refuse("an atomic moves at most 64 bits, which %s exceeds", t)
	} else if where == chip.FatBuffer && t == ir.F64 && op.Keyword("kind") == "assign" {
		b.Refuse("llc 22 aborts on an exchange of f64 in a buffer; view the buffer as i64")
	} else if where == chip.Private && g.Chip == chip.GFX1250 && t != ir.Index && ir.BitWidth(t) < 32 {
		b.Refuse("llc 22 aborts on an atomic of %s in the private memory of %s; no other thread sees that, so load and store", t, g.Name)
	}
	flat.Shared(op.Name())(b, op)
}

func (g gpu) castSpace(b *flat.Builder, op *ir.Op) {
	checkCast(b, spaceOf(b, op.Uses[0].Type), spaceOf(b, op.Result().Type))
	g.shared[op.Name()](b, op)
}

func castPointer(b *flat.Builder, pointer *flat.Value, to flat.Pointer) *flat.Value {
	checkCast(b, pointer.Type.(flat.Pointer).Space, to.Space)
	return b.Convert(flat.AddrSpaceCast, pointer, to)
}

func checkCast(b *flat.Builder, from, to int) {
	low, high := min(from, to), max(from, to)
	switch {
	case from == to:
	case high == chip.FatBuffer:
		b.Refuse("a fat raw buffer is a resource, not an address; amdgpu.fat_raw_buffer_cast makes one")
	case low != chip.Flat && (low != chip.Global || high != chip.Constant):
		b.Refuse("no address is in both space %d and space %d", from, to)
	}
}

// moveStackToPrivate mends the shared rules' stack, which is in space 0.
func moveStackToPrivate(module *flat.Module) {
	private := flat.Pointer{Space: chip.Private}
	var mend func(region *flat.Region)
	mend = func(region *flat.Region) {
		for _, block := range region.Blocks {
			var instrs []*flat.Instr
			for _, instr := range block.Instrs {
				switch result := instr.Result(); {
				case instr.Op == flat.Alloca && result.Type != flat.Type(private):
					slot := *instr
					slot.Results = []*flat.Value{{Type: private, Def: &slot, Stem: result.Stem, Role: "private"}}
					*instr = flat.Instr{Op: flat.AddrSpaceCast, Source: instr.Source, Args: slot.Results, Results: instr.Results}
					instrs = append(instrs, &slot)
				case !instr.Overloaded && (instr.Text == "llvm.stacksave.p0" || instr.Text == "llvm.stackrestore.p0"):
					if instr.Text = flat.Mangle(strings.TrimSuffix(instr.Text, ".p0"), private); result != nil {
						result.Type = private
					}
				}
				for _, inner := range instr.Regions {
					mend(inner)
				}
				instrs = append(instrs, instr)
			}
			block.Instrs = instrs
		}
	}
	for _, f := range module.Functions {
		mend(&f.Body)
	}
}
