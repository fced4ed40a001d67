package interp

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The functions that a program declares, and finds in the C library or in those of MLIR's runner.

// external is such a function. Its rule compiles a call.
type external struct {
	signature string // "" if the rule checks it
	compile   rule
}

var externals = map[string]external{
	"printF32": {"(f32) -> ()", printNumber}, "printF64": {"(f64) -> ()", printNumber},
	"printF16": {"(f16) -> ()", printNumber}, "printBF16": {"(bf16) -> ()", printNumber},
	"printI64": {"(i64) -> ()", printInteger(true)}, "printU64": {"(i64) -> ()", printInteger(false)},
	"printOpen": printMark("open"), "printClose": printMark("close"),
	"printComma": printMark("comma"), "printNewline": printMark("newline"),
	"printFlops": {"(f64) -> ()", printFlops},
	"putchar":    {"", putchar},
	"rtclock":    {"() -> f64", clock(inSeconds)},
	"nanoTime":   {"() -> i64", clock(inNanoseconds)},
	"abort":      {"() -> ()", abort},
	"exit":       {"(i32) -> ()", exitWithStatus},
}

// libm has the functions for double that are not among [mathFunctions].
var libm = map[string]floatOperation{
	"fabs": ofOne(math.Abs), "expm1": ofOne(math.Expm1), "log1p": ofOne(math.Log1p), "tgamma": ofOne(math.Gamma),
	"rint": ofOne(math.RoundToEven), "nearbyint": ofOne(math.RoundToEven), "logb": ofOne(math.Logb),
	"pow": ofTwo(math.Pow), "fmod": ofTwo(math.Mod), "hypot": ofTwo(math.Hypot), "fdim": ofTwo(math.Dim),
	"remainder": ofTwo(math.Remainder), "fmax": ofTwo(number.MaxNum), "fmin": ofTwo(number.MinNum),
	"exp10": ofOne(func(x float64) float64 { return math.Pow(10, x) }),
	"lgamma": ofOne(func(x float64) float64 {
		magnitude, _ := math.Lgamma(x)
		return magnitude
	}),
}

var binaryInLibm = []string{"atan2", "copysign", "pow", "fmod", "hypot", "fdim", "remainder", "fmax", "fmin"}

func lookUpExternal(name string) (external, bool) {
	name = strings.TrimPrefix(name, "_mlir_ciface_")
	if e, found := externals[name]; found {
		return e, true
	}
	if e, found := memRefExternal(name); found {
		return e, true
	}
	if e, found := libmFunction(name, ir.F64); found {
		return e, true
	}
	if stem, isSingle := strings.CutSuffix(name, "f"); isSingle {
		return libmFunction(stem, ir.F32)
	}
	return external{}, false
}

// libmOperation returns nil if the C library has no such function of one or two floats.
func libmOperation(name string) floatOperation {
	if build := mathFunctions[name]; build != nil {
		return build
	}
	return libm[name]
}

func libmOperands(name string) int {
	if slices.Contains(binaryInLibm, name) {
		return 2
	}
	return 1
}

func libmFunction(name string, t ir.Type) (e external, found bool) {
	signature := func(operands int) string {
		return ir.NewFunction(slices.Repeat([]ir.Type{t}, operands), []ir.Type{t}).String()
	}
	if name == "fma" {
		return external{signature(3), compileFMA}, true
	}
	build := libmOperation(name)
	return external{signature(libmOperands(name)), onFloats(build)}, build != nil
}

func compileExternalCall(c *compiler, op, callee *ir.Op) {
	e, found := lookUpExternal(callee.SymbolName())
	if !found {
		c.callUnknown(op, callee)
		return
	}
	declared := ir.NewFunction(ir.UseTypes(op.Uses), ir.ValueTypes(op.Results)).String()
	if e.signature != "" && strings.ReplaceAll(declared, "index", "i64") != e.signature {
		c.refuse("the library's %s has the type %s, not %s", symbolOf(callee), e.signature, declared)
	}
	e.compile(c, op)
}

// callUnknown emits a gap, unless an argument is at fault whatever the callee does.
func (c *compiler) callUnknown(op, callee *ir.Op) {
	m := c.machine
	for _, use := range memRefsAmong(op.Uses) {
		at, need := c.use(&use).lane(handleWord), c.demand(&use, decidesAddress)
		c.emit(func(r frame) { m.alive(r[at], need, "passes") })
	}
	c.emit(func(frame) {
		panic(faultf(op, codeGap, "%s cannot be run: %s has no body, and is not a function of libm or of MLIR's runner",
			op.Name(), symbolOf(callee)))
	})
}

func printNumber(c *compiler, op *ir.Op) { c.printValue(&op.Uses[0], c.spellerOf(op.Uses[0].Type)) }

func printInteger(isSigned bool) rule {
	return func(c *compiler, op *ir.Op) { c.printValue(&op.Uses[0], integerSpeller(64, isSigned)) }
}

func printMark(name string) external {
	return external{"() -> ()", func(c *compiler, _ *ir.Op) { c.printText(punctuation[name]) }}
}

func printFlops(c *compiler, op *ir.Op) {
	m, at, need := c.machine, c.use(&op.Uses[0]).at, c.demand(&op.Uses[0], isPrinted)
	c.emit(func(r frame) {
		m.text = fmt.Appendf(m.text, "%f GFLOPS\n", math.Float64frombits(m.defined(r[at], need))/1e9)
		m.write(op, m.stderr)
	})
}

func putchar(c *compiler, op *ir.Op) {
	if len(op.Uses) != 1 || !ir.Is[ir.Int](op.Uses[0].Type) || len(op.Results) > 1 {
		c.refuse("the library's @putchar has the type (i32) -> i32")
	}
	c.printValue(&op.Uses[0], func(text []byte, words []word) []byte { return append(text, byte(words[0].bits)) })
	if len(op.Results) == 1 {
		c.elementwise(op, c.conversion(op.Uses[0].Type, op.Result().Type, false))
	}
}

func inSeconds(t time.Time) uint64     { return math.Float64bits(float64(t.UnixMicro()) / 1e6) }
func inNanoseconds(t time.Time) uint64 { return uint64(t.UnixNano()) }

func clock(read func(time.Time) uint64) rule {
	return func(c *compiler, op *ir.Op) {
		result := c.result(op).at
		c.emit(func(r frame) { r[result] = word{bits: read(time.Now())} })
	}
}

func abort(c *compiler, op *ir.Op) {
	c.emit(func(frame) { panic(faultf(op, codeFailedAssert, "the program aborts")) })
}

func exitWithStatus(c *compiler, op *ir.Op) {
	m, at, need := c.machine, c.use(&op.Uses[0]).at, c.demand(&op.Uses[0], "is the exit status")
	c.emit(func(r frame) {
		if status := int32(m.defined(r[at], need)); status != 0 {
			panic(faultf(op, codeFailedAssert, "the program exits with the status %d", status))
		}
		panic(exit{})
	})
}
