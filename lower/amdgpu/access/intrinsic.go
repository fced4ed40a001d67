package access

import (
	"errors"
	"fmt"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/flat"
)

// bufferCall is a call of one of LLVM's buffer intrinsics, taken apart.
type bufferCall struct {
	verb     string
	t        flat.Type
	isScalar bool // s_buffer_load
	converts bool // by a format, its own or the resource's

	data                                            []*flat.Value
	resource, index, offset, soffset, format, cache *flat.Value
}

var bufferIntrinsic = lazyregexp.New(`^llvm\.amdgcn\.(s|raw|struct)(?:\.ptr)?\.(t?)buffer\.` +
	`(?:(load|store)(\.format)?|atomic\.([a-z]+))(?:\.(?:v\d+)?(?:i|f|bf)\d+)?$`)

// readBufferCall reports false for another intrinsic, and for wrong arguments.
func readBufferCall(instr *flat.Instr) (call bufferCall, ok bool) {
	m := bufferIntrinsic.FindStringSubmatch(instr.Text)
	if m == nil {
		return call, false
	}
	addressing, isTyped, move, byFormat, atomic := m[1], m[2] != "", m[3], m[4] != "", m[5]
	call = bufferCall{verb: move + atomic, isScalar: addressing == "s", converts: isTyped || byFormat}
	fields, data := call.fields(addressing == "struct", isTyped), call.dataCount()
	if !call.exists() || len(instr.Args) != data+len(fields) || (instr.Result() == nil) != (call.verb == "store") {
		return call, false
	}
	if slices.ContainsFunc(instr.Args[data+1:], func(v *flat.Value) bool { return v.Type != flat.Type(ir.I32) }) {
		return call, false
	}
	call.data = instr.Args[:data]
	for i, field := range fields {
		*field = instr.Args[data+i]
	}
	call.t = slices.Concat(call.data, instr.Results)[0].Type
	return call, flat.Width(call.t) > 0
}

// exists reports whether LLVM has an intrinsic that combines the verb with the rest of the name.
func (call *bufferCall) exists() bool {
	if call.isScalar {
		return call.verb == "load" && !call.converts
	}
	_, isAtomic := atomicNames[call.verb]
	return call.verb == "load" || call.verb == "store" || isAtomic && !call.converts
}

// dataCount returns how many arguments come before the resource.
func (call *bufferCall) dataCount() int {
	switch call.verb {
	case "load":
		return 0
	case "cmpswap":
		return 2
	}
	return 1
}

// fields returns where the arguments after the data belong.
func (call *bufferCall) fields(isIndexed, isTyped bool) []**flat.Value {
	fields := []**flat.Value{&call.resource}
	if isIndexed {
		fields = append(fields, &call.index)
	}
	fields = append(fields, &call.offset)
	if !call.isScalar {
		fields = append(fields, &call.soffset)
	}
	if isTyped {
		fields = append(fields, &call.format)
	}
	return append(fields, &call.cache)
}

// Check says why llc would abort on a call of a buffer intrinsic. It knows no other intrinsics.
func Check(instr *flat.Instr, c *chip.Chip) error {
	call, known := readBufferCall(instr)
	if !known {
		return nil
	}
	switch {
	case isRunTime(call.cache) || call.format != nil && isRunTime(call.format):
		return errors.New("the cache policy and the format are part of the instruction, so they must be constants")
	case call.converts && c == chip.GFX1250:
		return fmt.Errorf("%s has no buffer instructions that convert by a format", c.Name)
	case !call.fits(c):
		return fmt.Errorf("%s has no such buffer %s of %s", c.Name, call.verb, call.t)
	}
	return nil
}

// fits reports whether the chip has the instruction for the call's type.
func (call *bufferCall) fits(c *chip.Chip) bool {
	width, lanes := flat.Width(call.t), flat.Lanes(call.t)
	switch {
	case call.converts:
		return (width == 16 || width == 32) && lanes <= 4
	case call.isScalar && width == 32:
		return slices.Contains([]int{1, 2, 3, 4, 8, 16}, lanes)
	case call.isScalar:
		return lanes == 1 && (width == 8 || width == 16) && c.Generation == 12
	case call.verb != "load" && call.verb != "store":
		return c.HasBufferAtomic(call.verb, call.t.(ir.Type))
	case width == 32 || width == 64:
		return bytesOf(call.t) <= chip.MaxAccessBytes
	case width == 16:
		return slices.Contains([]int{1, 2, 4, 8}, lanes)
	}
	return lanes == 1 && slices.Contains([]int{1, 8, 128}, width)
}

// isRunTime is false for a value whose op is a gap or was left out, as that may be a constant.
func isRunTime(v *flat.Value) bool { return v.Kind == flat.Computed || v.Kind == flat.Param }
