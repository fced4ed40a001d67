package dialect

import "memref-lsp/analysis/ir"

// formula gives the new element of a named op's output, from those of its inputs and its output.
type formula func(w *bodyWriter, in []scalar, out scalar) scalar

func passOn(_ *bodyWriter, in []scalar, _ scalar) scalar { return in[0] }

func convertElement(w *bodyWriter, in []scalar, out scalar) scalar {
	return w.cast(in[0], out.t, w.signedness)
}

func multiplyAdd(w *bodyWriter, in []scalar, out scalar) scalar {
	a := w.cast(in[0], out.t, w.signedness)
	b := w.cast(in[1], out.t, w.signedness)
	return w.apply("add", out, w.apply("mul", a, b))
}

func multiplyAddQuantized(w *bodyWriter, in []scalar, out scalar) scalar {
	a := w.apply("sub", w.cast(in[0], out.t, signed), w.cast(in[2], out.t, signed))
	b := w.apply("sub", w.cast(in[1], out.t, signed), w.cast(in[3], out.t, signed))
	return w.apply("add", out, w.apply("mul", a, b))
}

func pool(kind string, sign signedness) formula {
	return func(w *bodyWriter, in []scalar, out scalar) scalar {
		return w.apply(kind, out, w.cast(in[0], out.t, sign))
	}
}

// pointwise is the formula of a kind of linalg.elementwise.
func pointwise(kind string) formula {
	return func(w *bodyWriter, in []scalar, _ scalar) scalar {
		if kind == "select" {
			return w.choose(in[0], in[1], in[2])
		}
		return w.apply(kind, in...)
	}
}

// random takes a step of a linear congruential generator for each index, and scales the outcome.
func random(w *bodyWriter, in []scalar, out scalar) scalar {
	least, greatest, state := in[0], in[1], in[2]
	for loop := range 2 {
		state = w.apply("add", w.cast(w.index(loop), ir.I32, signed), state)
		state = w.apply("mul", state, w.constant("1103515245", ir.I32))
		state = w.apply("add", state, w.constant("12345", ir.I32))
	}
	positive := w.apply("add", w.cast(state, ir.F64, signed), w.constant("2147483647.0", ir.F64))
	scale := w.apply("mul", w.apply("sub", greatest, least), w.constant("2.3283064e-10", ir.F64))
	number := w.apply("add", w.apply("mul", positive, scale), least)
	return w.cast(number, out.t, signed)
}
