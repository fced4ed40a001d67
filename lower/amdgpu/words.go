package amdgpu

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Many instructions see a value only as the 32-bit registers that hold it.

func i32(n int64) *flat.Value { return flat.Int(ir.I32, n) }

func vectorOf(length int, element ir.Type) *ir.Vector {
	return ir.NewVector([]int64{int64(length)}, nil, element)
}

func bitsOf(t flat.Type) int { return flat.Width(t) * flat.Lanes(t) }

// wordsType returns i32 for one word, and a vector for more.
func wordsType(count int) ir.Type {
	if count == 1 {
		return ir.I32
	}
	return vectorOf(count, ir.I32)
}

// asBits returns the bits of a value as another type, which is filled up with zeros or takes the lowest.
func asBits(b *flat.Builder, v *flat.Value, t flat.Type) *flat.Value {
	if from, to := bitsOf(v.Type), bitsOf(t); from != to {
		v = b.Resize(flat.ZExt, b.Convert(flat.Bitcast, v, ir.Int{Width: from}), ir.Int{Width: to})
	}
	return b.Named(b.Convert(flat.Bitcast, v, t), "bits")
}

// asWords returns a value as an i32, or as a vector of as many as it needs.
func asWords(b *flat.Builder, v *flat.Value) *flat.Value {
	if bitsOf(v.Type) == 0 {
		b.Refuse("only numbers and vectors of them are moved as words, not %s", v.Type)
	}
	return asBits(b, v, wordsType((bitsOf(v.Type)+31)/32))
}

// wordByWord computes each word of a result from the same word of each argument. All have one type.
func wordByWord(b *flat.Builder, compute func(words []*flat.Value) *flat.Value, args ...*flat.Value) *flat.Value {
	parts := make([][]*flat.Value, len(args))
	for i, arg := range args {
		parts[i] = splitWords(b, asWords(b, arg))
	}
	results := make([]*flat.Value, len(parts[0]))
	for n := range results {
		words := make([]*flat.Value, len(parts))
		for i := range parts {
			words[i] = parts[i][n]
		}
		results[n] = compute(words)
	}
	return asBits(b, joinWords(b, results), args[0].Type)
}

// splitWords returns the elements of a vector of 32-bit ones, or a scalar alone.
func splitWords(b *flat.Builder, whole *flat.Value) []*flat.Value {
	if !ir.Is[*ir.Vector](whole.Type) {
		return []*flat.Value{whole}
	}
	words := make([]*flat.Value, flat.Lanes(whole.Type))
	for n := range words {
		words[n] = b.Lane(whole, i32(int64(n)))
	}
	return words
}

func joinWords(b *flat.Builder, words []*flat.Value) *flat.Value {
	if len(words) == 1 {
		return words[0]
	}
	return join(b, wordsType(len(words)), words)
}

// join returns a vector of type t with the given elements.
func join(b *flat.Builder, t flat.Type, elements []*flat.Value) *flat.Value {
	whole := flat.Undefined(t)
	for n, element := range elements {
		whole = b.Compute(flat.InsertElement, t, whole, element, i32(int64(n)))
	}
	return whole
}

// onlyRow returns an operand that an instruction takes in one piece.
func onlyRow(b *flat.Builder, name string) *flat.Value {
	rows := b.Operands(name)
	if len(rows) != 1 {
		b.Refuse("the instruction takes 1-D vectors, not %s; use vector.shape_cast", b.Op.TypeOf(name))
	}
	return rows[0]
}

// resultType returns the type of a result that an instruction gives in one piece.
func resultType(b *flat.Builder) flat.Type {
	rows := b.PartTypes(b.Op.Result().Type)
	if len(rows) != 1 {
		b.Refuse("the instruction gives a 1-D vector, not %s; use vector.shape_cast", b.Op.Result().Type)
	}
	return rows[0]
}
