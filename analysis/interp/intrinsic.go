package interp

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

// The intrinsics of LLVM that compute a number, order instructions or place a thread.

func init() { register(compileIntrinsic, "llvm.call_intrinsic") }

// intrinsic is one whose first operands have the type of its result. Any others are flags.
type intrinsic struct {
	operands int
	compile  rule
}

func onFloatsOf(operands int, build floatOperation) intrinsic {
	return intrinsic{operands, func(c *compiler, op *ir.Op) {
		args := c.uses(op.Uses)
		c.lanewise(build(c.float(op.Result().Type)), c.result(op), args[0], args[operands-1])
	}}
}

func onIntegersOf(operands int, build func(width int) number.Func) intrinsic {
	return intrinsic{operands, func(c *compiler, op *ir.Op) {
		args := c.uses(op.Uses)
		c.lanewise(build(c.width(op.Result().Type)), c.result(op), args[0], args[operands-1])
	}}
}

func computing(computes ir.Computation) intrinsic {
	return onIntegersOf(2, func(width int) number.Func { return number.Integer(computes, width) })
}

var intrinsics = map[string]intrinsic{
	"fma": {3, compileFMA}, "fmuladd": {3, compileFMA},
	"maxnum": onFloatsOf(2, floatOperations["maxnumf"]), "maximum": onFloatsOf(2, floatOperations["maximumf"]),
	"minnum": onFloatsOf(2, floatOperations["minnumf"]), "minimum": onFloatsOf(2, floatOperations["minimumf"]),
	"smax": computing(ir.MaxSigned), "smin": computing(ir.MinSigned),
	"umax": computing(ir.MaxUnsigned), "umin": computing(ir.MinUnsigned),
	"abs": onIntegersOf(1, number.Abs), "ctpop": onIntegersOf(1, number.Population),
	"ctlz": onIntegersOf(1, number.LeadingZeros), "cttz": onIntegersOf(1, number.TrailingZeros),
	"bswap": onIntegersOf(1, number.ReverseBytes), "bitreverse": onIntegersOf(1, number.ReverseBits),

	"amdgcn.rcp":  onFloatsOf(1, ofOne(func(x float64) float64 { return 1 / x })),
	"amdgcn.rsq":  onFloatsOf(1, ofOne(func(x float64) float64 { return 1 / math.Sqrt(x) })),
	"amdgcn.sqrt": onFloatsOf(1, ofOne(math.Sqrt)),
	"amdgcn.exp2": onFloatsOf(1, ofOne(math.Exp2)),
	"amdgcn.log":  onFloatsOf(1, ofOne(math.Log2)),
	"amdgcn.sin":  onFloatsOf(1, ofOne(func(turns float64) float64 { return math.Sin(2 * math.Pi * turns) })),
	"amdgcn.cos":  onFloatsOf(1, ofOne(func(turns float64) float64 { return math.Cos(2 * math.Pi * turns) })),
}

func init() {
	intrinsics["amdgcn.mbcnt.lo"] = intrinsic{2, countingEarlierLanes(0)}
	intrinsics["amdgcn.mbcnt.hi"] = intrinsic{2, countingEarlierLanes(32)}
	intrinsics["amdgcn.readfirstlane"] = intrinsic{1, func(c *compiler, op *ir.Op) {
		c.exchange(c.result(op), c.use(&op.Uses[0]), firstLane)
	}}
	for axis, letter := range []string{"x", "y", "z"} {
		for name, computes := range map[string]ir.Computation{"workitem": ir.ThreadID, "workgroup": ir.BlockID} {
			place := func(c *compiler, op *ir.Op) { c.place(op.Result(), computes, axis) }
			intrinsics["amdgcn."+name+".id."+letter] = intrinsic{0, place}
		}
	}
}

var (
	overloads = lazyregexp.New(`(\.(v\d+)?(b?f|i|p)\d+)+$`)
	// hints change no value.
	hints = lazyregexp.New(`^(assume|donothing|sideeffect|prefetch|` +
		`amdgcn\.(sched|iglp|wave\.barrier|s\.(setprio|wait|nop|sleep)).*)$`)
)

func compileIntrinsic(c *compiler, op *ir.Op) {
	full := op.Keyword("intrin")
	if op.Def.Intrinsic != nil {
		full = op.Def.Intrinsic.Name
	}
	name := overloads.ReplaceAllString(strings.TrimPrefix(full, "llvm."), "")
	known, found := intrinsics[name]
	if build := libmOperation(name); !found && build != nil {
		known, found = onFloatsOf(libmOperands(name), build), true
	}
	switch {
	case len(op.Results) == 0 && hints.MatchString(name):
		return
	case len(op.Results) == 0 && name == "amdgcn.s.barrier":
		c.barrier(ir.NoMemory)
		return
	case !found:
		c.refuse("there is no rule for %s", full)
	}
	differs := func(use ir.Use) bool { return use.Type != op.Result().Type }
	if len(op.Results) != 1 || len(op.Uses) < known.operands || slices.ContainsFunc(op.Uses[:known.operands], differs) {
		c.refuse("%s does not have these types", full)
	}
	known.compile(c, op)
}

// countingEarlierLanes returns the rule that counts the bits of a mask for the earlier ones of 32 lanes.
func countingEarlierLanes(first int64) rule {
	return func(c *compiler, op *ir.Op) {
		c.needDevice()
		m := c.machine
		c.elementwise(op, func(mask, start uint64) (uint64, number.Outcome) {
			earlier := number.Mask(int(max(m.launch.laneOf(m.thread)-first, 0)))
			return uint64(uint32(start) + uint32(bits.OnesCount64(mask&earlier))), number.Defined
		})
	}
}
