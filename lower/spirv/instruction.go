package spirv

import (
	"cmp"
	"fmt"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// What each kind of flat instruction becomes.

func (t *translator) compute(in *flat.Instr) []value {
	switch in.Op {
	case flat.If:
		return t.choice(in)
	case flat.Loop:
		return t.retryLoop(in)
	case flat.Scope:
		refuse(unstructured)
	case flat.Gap:
		t.comment("gap: " + in.Text)
		return nil
	case flat.Keep:
		t.keep(in)
		return nil
	}
	if base := in.Args; in.Op == flat.ElementPointer && base[0].Kind == flat.External && base[0].Source == nil {
		t.values[base[0]] = t.foreignBuffer(base[0], in.Type)
	}
	args := t.operands(in.Args)
	for _, arg := range args {
		if arg.missing != "" && (in.HasEffect() || !arg.deferred) {
			refuse("%s", arg.missing)
		} else if arg.missing != "" {
			return []value{{of: in.Result().Type, missing: arg.missing, deferred: true}}
		}
	}
	t.flags = in.Flags
	switch in.Op {
	case flat.Load:
		args[0] = withAccess(args[0], in)
	case flat.Store:
		args[1] = withAccess(args[1], in)
	}
	if t.needsUnrolling(in) {
		return t.unroll(in, args)
	} else if in.HasEffect() || in.Op == flat.Load {
		return t.effect(in, args)
	}
	return []value{t.pure(in, args)}
}

func (t *translator) effect(in *flat.Instr, args []value) []value {
	switch in.Op {
	case flat.Load:
		return []value{t.load(*args[0].pointer, in.Result().Type)}
	case flat.Store:
		t.store(*args[1].pointer, args[0])
	case flat.Atomic:
		return []value{t.atomic(in.Text, *args[0].pointer, args[1])}
	case flat.CompareExchange:
		old, swapped := t.compareExchange(*args[0].pointer, args[1], args[2])
		return []value{{fields: []value{old, swapped}}}
	case flat.Barrier:
		t.barrier()
	case flat.Call:
		if in.Source.Is("func.call") {
			return t.call(in, args)
		} else if strings.HasPrefix(in.Text, masked) {
			t.maskedStore(args[0], args[1], args[2])
		} else {
			refuse("SPIR-V has nothing like %s", in.Text)
		}
	}
	return nil
}

func (t *translator) pure(in *flat.Instr, args []value) value {
	to := in.Result().Type
	switch in.Op {
	case flat.Alloca, opShared:
		return t.declare(in)
	case opTable:
		return t.table(in)
	case opFetch:
		return t.fetch(*args[0].pointer, args[1:], to)
	case flat.ElementPointer:
		if ir.Is[*ir.Vector](to) {
			return value{of: to, fields: t.lanePointers(args[0], args[1], in.Type)}
		}
		return t.step(args[0], args[1], in.Type)
	case flat.AddrSpaceCast: // a pointer knows its buffer, and so the class that it is really in
		return args[0]
	case flat.PtrToInt:
		return t.addressAsInteger(*args[0].pointer, to)
	case flat.Select:
		return t.selectValue(args[0], args[1], args[2])
	case flat.ExtractValue:
		if args[0].fields != nil {
			return args[0].fields[in.Indices[0]]
		}
	}
	if !t.isLong(to) {
		t.held(to) // refuses a type that the target lacks
	}
	switch in.Op {
	case flat.ReadID:
		return t.builtIn(in)
	case flat.FPTrunc:
		if in.Text != "" {
			return t.round(args[0], to, in.Text)
		}
	case flat.FNeg:
		return t.negate(args[0])
	case flat.ICmp:
		return t.compareIntegers(in.Text, args[0], args[1])
	case flat.FCmp:
		return t.compareFloats(in.Text, args[0], args[1])
	case flat.Intrinsic:
		if strings.HasPrefix(in.Text, masked) {
			return t.maskedLoad(args[0], args[1], args[2])
		}
		return t.intrinsic(in.MathName(), args)
	case flat.ExtractElement:
		return t.extractElement(args[0], args[1])
	case flat.InsertElement:
		return t.insertElement(args[0], args[1], args[2])
	case flat.Shuffle:
		return t.shuffle(args[0], args[1], in.Indices, to)
	}
	if len(args) == 1 {
		return t.convert(in.Op, args[0], to)
	}
	result := t.binary(in.Op, args[0], args[1])
	t.carryOverflowFlags(in, result)
	return result
}

// declare translates an allocation.
func (t *translator) declare(in *flat.Instr) value {
	class := classes[in.Result().Type.(flat.Pointer).Space]
	if in.Op == flat.Alloca {
		return t.allocate(in, in.Text, in.Type, in.Indices[0], class)
	}
	if _, declared := t.shared[in.Text]; !declared {
		t.shared[in.Text] = t.allocate(in.Text, in.Text, in.Type, in.Indices[0], class)
	}
	return t.shared[in.Text]
}

func (t *translator) addressAsInteger(p pointer, to flat.Type) value {
	if !t.env.openCL {
		refuse("a buffer has no address on Vulkan")
	}
	start := t.Emit("ConvertPtrToU", t.index, p.buffer.variable)
	return t.fromLow(to, t.folded("IAdd", start, t.position(p, 8)))
}

func (t *translator) builtIn(in *flat.Instr) value {
	hasAxes := in.ID.Axis != flat.NoAxis
	if !hasAxes && !t.env.openCL && t.env.minor < 3 {
		refuse("Vulkan has subgroups from SPIR-V 1.3 on, and the target has 1.%d", t.env.minor)
	}
	scalar, lanes := t.Int(32), 1
	if hasAxes {
		lanes = 3
	}
	if hasAxes && t.env.openCL {
		scalar = t.index
	}
	if t.builtIns[in.Text] == nil {
		t.builtIns[in.Text] = t.Variable(in.Text, t.Vector(scalar, lanes), spv.Input, spv.Global{BuiltIn: in.Text})
	}
	id := t.read(t.builtIns[in.Text])
	if hasAxes {
		id = t.member(t.named("xyz", id), scalar, in.ID.Axis)
	}
	return t.fromZext(in.Result().Type, id)
}

// keep shows a result of an op in a partial module, whose users may be left out.
func (t *translator) keep(in *flat.Instr) {
	spelling := map[*flat.Value]string{}
	for i, arg := range t.operands(in.Args) {
		switch n, constant := in.Args[i].Const(); {
		case arg.missing != "" && (i == 1 || !ir.Is[*ir.MemRef](in.Type)):
			refuse("%s", arg.missing)
		case arg.pointer != nil:
			spelling[in.Args[i]] = "%" + arg.pointer.buffer.name
		case t.isLong(arg.of) && arg.fields != nil:
			spelling[in.Args[i]] = "one value for each lane"
			t.Function.Kept = append(t.Function.Kept, arg.ids()...)
		case arg.id == nil:
			spelling[in.Args[i]] = "?"
		case constant:
			spelling[in.Args[i]] = fmt.Sprint(n)
		default:
			spelling[in.Args[i]] = "%" + arg.id.Wish()
			t.Function.Kept = append(t.Function.Kept, cmp.Or(arg.sign, arg.id))
		}
	}
	if text := in.Describe(func(v *flat.Value) string { return spelling[v] }); text != "" {
		t.comment(text)
	}
}
