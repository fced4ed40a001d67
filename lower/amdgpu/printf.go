package amdgpu

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// gpu.printf becomes a message to the host, which ROCm's device library puts together.

// printfArgsPerCall is how many values one call adds to the message.
const printfArgsPerCall = 7

// printfFormat is the key of the global that holds a format.
type printfFormat string

func lowerPrintf(b *flat.Builder, op *ir.Op) {
	b.Notef("this calls __ockl_printf_*, as upstream does with runtime=HIP, so ROCm's device library must be linked in")
	text := op.Keyword("format") + "\x00"
	format := b.Global(printfFormat(text), func() *flat.Global {
		return &flat.Global{
			Name: b.FreshSymbol("printf_format"), Source: op, Text: text,
			Element: ir.I8, Len: int64(len(text)), Space: chip.Constant, Private: true, Constant: true,
		}
	})
	var values []*flat.Value
	for _, arg := range b.Operands("args") {
		values = append(values, asPrintfArgument(b, arg))
	}
	left := len(values)
	isLast := func() *flat.Value { return b.Resize(flat.ZExt, flat.Bool(left == 0), ir.I32) }
	zero := flat.Int(ir.I64, 0)

	message := b.Call("__ockl_printf_begin", []*flat.Value{zero}, ir.I64)
	start := b.Convert(flat.AddrSpaceCast, flat.AddressOf(format.Name, chip.Constant), flat.Pointer{})
	args := []*flat.Value{message, start, flat.Int(ir.I64, format.Len), isLast()}
	message = b.Call("__ockl_printf_append_string_n", args, ir.I64)
	for group := range slices.Chunk(values, printfArgsPerCall) {
		left -= len(group)
		padding := slices.Repeat([]*flat.Value{zero}, printfArgsPerCall-len(group))
		args = slices.Concat([]*flat.Value{message, i32(int64(len(group)))}, group, padding, []*flat.Value{isLast()})
		message = b.Call("__ockl_printf_append_args", args, ir.I64)
	}
}

func asPrintfArgument(b *flat.Builder, v *flat.Value) *flat.Value {
	if flat.Width(v.Type) > 64 {
		b.Refuse("printf takes values of at most 64 bits, not %s", v.Type)
	}
	if ir.Is[ir.Float](v.Type) {
		v = b.Convert(flat.FPExt, v, ir.F64)
	}
	return asBits(b, v, ir.I64)
}
