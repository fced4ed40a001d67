package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// The ops of the rocdl dialect that kernels hold beside memref code. Nearly each is one intrinsic of LLVM.

func rocdlDialect() Dialect {
	ops := slices.Concat(
		rocdlIDOps(), rocdlOrderOps(), rocdlLaneOps(), rocdlMathOps(), rocdlMemoryOps(), rocdlMatrixOps(),
	)
	return Dialect{Name: "rocdl", Ops: ops}
}

// addIntrinsics is like addFamily, for ops that call the intrinsic of their own name with the listed arguments.
func (ops *defs) addIntrinsics(args string, model ir.Def, members summaries) {
	first := len(*ops)
	ops.addFamily("rocdl", model, members)
	for _, def := range (*ops)[first:] {
		def.Intrinsic = intrinsicOf(def.Name, args)
	}
}

// addIntrinsic adds one such op.
func (ops *defs) addIntrinsic(args string, def *ir.Def) {
	def.Intrinsic = intrinsicOf(def.Name, args)
	ops.add(def)
}

func intrinsicOf(op, args string) *ir.Intrinsic {
	name := strings.ReplaceAll(strings.TrimPrefix(op, "rocdl."), "_", ".")
	return &ir.Intrinsic{Name: "llvm.amdgcn." + name, Args: strings.Fields(args)}
}

var (
	anyLLVMValue = kindOf("a type that LLVM has", ir.Any{isLLVMScalar, isLLVMVector})
	anyPointer   = kindOf("an !llvm.ptr", ir.IsA[ir.DialectType]{})
	i32Value     = exactly(ir.I32)
)

func rocdlIDOps() (ops defs) {
	id := ir.Def{
		Format:  "(`range` $range^)? attr-dict `:` type($res)",
		Results: valueDefs{one("res", integerType)},
		Attrs:   attrs{maybe("range", rangeAttr)},
		Traits:  ir.Pure,
	}
	ops.add(named("rocdl.wavefrontsize", "Gives the number of lanes in a wave.", computing(ir.SubgroupSize, id)))
	for _, axis := range gpuAxes {
		id.Axis = axis
		along := ", along " + axis + "."
		ops.addComputations("rocdl", id, computations{
			{"workitem.id." + axis, ir.ThreadID, "Gives the position of this thread in its workgroup" + along},
			{"workgroup.id." + axis, ir.BlockID, "Gives the position of this workgroup in the grid" + along},
			{"workgroup.dim." + axis, ir.BlockDim, "Gives the number of threads in a workgroup" + along},
			{"grid.dim." + axis, ir.GridDim, "Gives the number of workgroups in the grid" + along},
			{"cluster.id." + axis, ir.ClusterID, "Gives the position of this cluster in the grid" + along},
		})
	}
	return ops
}

// rangeAttr is written as <i32, 0, 64>.
var rangeAttr = ir.AttrKind{
	Noun: "a range such as <i32, 0, 64>",
	Spelling: parser.Spelling{
		Starts: func(r *parser.Reader) bool { return r.At("<") || r.AtAttribute() },
		Read:   func(r *parser.Reader, name string) { r.Angled(name, "#llvm.constant_range") },
	},
}

// rocdlOrderOps are the barriers, the waits and the hints to the scheduler.
func rocdlOrderOps() (ops defs) {
	barrier := func(fences ir.Fenced) ir.Interfaces {
		return ir.Interfaces{Barrier: &ir.Barrier{Fences: fences, CountsWaves: true}}
	}
	hint := func(format string, declared ...ir.AttrDef) ir.Def {
		return ir.Def{Format: format, Attrs: declared, Interfaces: ir.Interfaces{Schedules: true}}
	}
	i16Attr := integerAttr(ir.I16)
	ops.add(&ir.Def{
		Name:       "rocdl.barrier",
		Summary:    "Waits for all threads of the workgroup, and makes their writes visible to each other.",
		Format:     "attr-dict",
		Interfaces: barrier(ir.AllMemory),
	}, &ir.Def{
		Name:       "rocdl.s.barrier",
		Summary:    "Waits for all threads of the workgroup, but not for their accesses to memory.",
		Format:     "attr-dict",
		Interfaces: barrier(ir.NoMemory),
	})
	ops.addIntrinsic("id", &ir.Def{
		Name:       "rocdl.s.barrier.wait",
		Summary:    "Waits until all waves have signalled a barrier; -1 is that of the workgroup.",
		Usage:      "id = -1",
		Read:       readBarrierID,
		Attrs:      attrs{required("id", i16Attr)},
		Interfaces: barrier(ir.NoMemory),
	})
	signal := hint("", required("id", i32Attr))
	signal.Usage, signal.Read = "id = -1", readBarrierID
	ops.addIntrinsics("id", signal, summaries{
		"s.barrier.signal": "Tells a barrier that this wave has come, and goes on; -1 is that of the workgroup.",
	})
	ops.addIntrinsics("count", hint("attr-dict $count attr-dict", required("count", i16Attr)), summaries{
		"s.nop":            "Idles for one cycle more than the given number.",
		"s.wait.loadcnt":   "Waits until at most so many of the wave's loads are under way.",
		"s.wait.storecnt":  "Waits until at most so many of the wave's stores are under way.",
		"s.wait.dscnt":     "Waits until at most so many of the wave's accesses to workgroup memory are under way.",
		"s.wait.expcnt":    "Waits until at most so many of the wave's exports are under way.",
		"s.wait.asynccnt":  "Waits until at most so many of the wave's asynchronous copies are under way.",
		"s.wait.tensorcnt": "Waits until at most so many of the wave's transfers of tiles are under way.",
	})
	ops.addIntrinsics("count", hint("attr-dict $count", required("count", i32Attr)), summaries{
		"s.sleep": "Lets the wave sleep for about 64 cycles times the given number.",
	})
	ops.addIntrinsics("bitfield", hint("attr-dict $bitfield", required("bitfield", i32Attr)), summaries{
		"s.waitcnt": "Waits until the wave's counters of accesses are down to the limits that one number encodes.",
	})
	ops.addIntrinsics("priority", hint("$priority attr-dict", required("priority", i16Attr)), summaries{
		"s.setprio": "Sets the priority of this wave, from 0 to 3, against the others on its SIMD.",
	})
	ops.addIntrinsics("variant", hint("$variant attr-dict", required("variant", i32Attr)), summaries{
		"iglp.opt": "Chooses one of the compiler's ready-made ways to interleave the instructions around it.",
	})
	mask := required("mask", instructionKindsAttr)
	ops.addIntrinsics("mask", hint("$mask attr-dict", mask), summaries{
		"sched.barrier": "Keeps the compiler from moving instructions past this point, but for the kinds in the mask.",
	})
	group := hint("$mask `,` $size `,` $groupId attr-dict",
		mask, required("size", i32Attr), required("groupId", i32Attr))
	ops.addIntrinsics("mask size groupId", group, summaries{
		"sched.group.barrier": "Asks the compiler to put so many instructions of the kinds in the mask here.",
	})
	return ops
}

// readBarrierID also reads the number alone, as older MLIR writes it.
func readBarrierID(r *parser.Reader) {
	if r.Accept("id") {
		r.Expect("=")
	}
	r.Integer("id")
	r.AttrDict()
}

func rocdlMathOps() (ops defs) {
	ops.addIntrinsics("arg", ir.Def{
		Format:   "$arg type($arg) attr-dict `->` type($res)",
		Operands: valueDefs{one("arg", floatType)},
		Results:  valueDefs{one("res", floatType)},
		Traits:   ir.Pure,
	}, summaries{
		"rcp":  "Gives about 1 / x, in one instruction.",
		"sqrt": "Gives about the square root, in one instruction.",
		"exp2": "Gives about 2 to the power x, in one instruction.",
		"log":  "Gives about the logarithm to base 2, in one instruction.",
		"sin":  "Gives about the sine of an angle that is counted in whole turns.",
		"cos":  "Gives about the cosine of an angle that is counted in whole turns.",
	})
	ops.addIntrinsic("src0 src1 src2", &ir.Def{
		Name:     "rocdl.fmed3",
		Summary:  "Gives the middle one of three floats.",
		Format:   "$src0 `,` $src1 `,` $src2 attr-dict `:` type($res)",
		Operands: eachOne("src0 src1 src2", sameAs("res")),
		Results:  valueDefs{one("res", anyLLVMValue)},
		Traits:   ir.Pure,
	})
	return ops
}

// readOperandsOrImmediates reads up to the named operands. After MLIR 22, constants such as 0, none or
// gfx942<sc0|nt> stand in place of some; they are recorded as holes.
func readOperandsOrImmediates(r *parser.Reader, names ...string) {
	for i, name := range names {
		if i > 0 && !r.Accept(",") {
			return
		}
		if r.AtValue() {
			r.Operand(name)
			continue
		}
		r.Imply(parser.Hole, name, "")
		skipImmediate(r)
	}
}

func skipImmediate(r *parser.Reader) {
	for more := true; more; more = r.Accept("|") {
		r.Accept("-")
		if kind := r.Peek().Kind; kind != lex.Int && kind != lex.Word {
			r.Fail("a value")
		}
		r.Skip()
	}
	if r.Accept("<") {
		skipImmediate(r)
		r.Expect(">")
	}
}

// giveUpOnImmediates leaves an op unchecked that has constants for what MLIR 22 has as operands.
func giveUpOnImmediates(b *ir.Builder) {
	for range b.Op.Pieces(parser.Hole) {
		b.GiveUp()
	}
}
