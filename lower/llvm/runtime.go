package llvm

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Ops that become a hint to the optimiser, or a call into the C library.

func init() {
	register(map[string]flat.Rule{
		"memref.assume_alignment": func(b *flat.Builder, op *ir.Op) {
			align, _ := op.Int("alignment")
			assume(b, "align", b.Start(b.MemRef("memref")), b.Const(align))
			flat.Shared(op.Name())(b, op)
		},
		"memref.distinct_objects": lowerDistinct,
		"memref.prefetch":         lowerPrefetch,
		"affine.prefetch":         lowerPrefetch,
		"llvm.call_intrinsic":     func(b *flat.Builder, op *ir.Op) { CallIntrinsic(b, op) },
		"cf.assert":               lowerAssert,
	})
	for _, name := range []string{"acosh", "asinh", "atanh", "cbrt", "erf", "erfc"} {
		rules["math."+name] = callLibm
	}
}

func assume(b *flat.Builder, kind string, args ...*flat.Value) {
	b.Emit(&flat.Instr{Op: flat.Assume, Text: kind, Args: args})
}

func lowerDistinct(b *flat.Builder, op *ir.Op) {
	var starts []*flat.Value
	for i := range op.Uses {
		start := b.Start(b.MemRefAt(&op.Uses[i]))
		for _, earlier := range starts {
			assume(b, "separate_storage", earlier, start)
		}
		starts = append(starts, start)
	}
	flat.Shared(op.Name())(b, op)
}

func lowerPrefetch(b *flat.Builder, op *ir.Op) {
	args := []*flat.Value{b.Address(b.MemRef("memref"), b.Indices())}
	for _, name := range []string{"isWrite", "localityHint", "isDataCache"} {
		n, _ := op.Int(name)
		args = append(args, flat.Int(ir.I32, n))
	}
	b.Call(flat.Mangle("llvm.prefetch", args[0].Type), args)
}

func lowerAssert(b *flat.Builder, op *ir.Op) {
	b.If(b.Operand("arg"), func() []*flat.Value { return nil }, func() []*flat.Value {
		b.Call("puts", []*flat.Value{cString(b, "assert_msg", op.Keyword("msg"))})
		b.Call("abort", nil)
		return nil
	})
}

// cString returns the address of a text that ends in a zero.
func cString(b *flat.Builder, name, text string) *flat.Value {
	global := b.Global(ir.StringAttr(text), func() *flat.Global {
		return &flat.Global{
			Name: b.FreshSymbol(name), Source: b.Op, Element: ir.I8, Len: int64(len(text) + 1), Text: text + "\x00",
			Private: true, Constant: true,
		}
	})
	return flat.AddressOf(global.Name, 0)
}

func callLibm(b *flat.Builder, op *ir.Op) {
	t, name, wide := op.Result().Type, strings.TrimPrefix(op.Name(), "math."), ir.F64
	if !ir.Is[ir.Float](t) || b.TypeOf(t) != flat.Type(t) || ir.BitWidth(t) > 64 {
		b.Refuse("LLVM has no intrinsic for it, and the C library has no function for %s", t)
	}
	if t != ir.F64 {
		name, wide = name+"f", ir.F32
	}
	b.Notef("this calls %s from the C math library; upstream 22 needs --convert-math-to-libm for it", name)
	arg := b.Convert(flat.FPExt, b.Scalars(op.Uses)[0], wide)
	result := b.Call(name, []*flat.Value{arg}, wide)
	b.SetResults(b.Convert(flat.FPTrunc, result, t))
}
