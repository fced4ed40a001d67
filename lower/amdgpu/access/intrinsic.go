package access

import (
	"fmt"
	"regexp"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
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

var bufferIntrinsic = regexp.MustCompile(
	`^llvm\.amdgcn\.(s|raw|struct)(?:\.ptr)?\.(t?)buffer\.(?:(load|store)(\.format)?|atomic\.([a-z]+))(?:\.(?:v\d+)?(?:i|f|bf)\d+)?$`)

// readBufferCall reports false for another intrinsic, and for wrong arguments.
func readBufferCall(instr *flat.Instr) (call bufferCall, ok bool) {
	m := bufferIntrinsic.FindStringSubmatch(instr.Text)
	if m == nil {
		return call, false
	}
	call = bufferCall{verb: m[3] + m[5], isScalar: m[1] == "s", converts: m[2]+m[4] != ""}
	fields := []**flat.Value{&call.resource}
	for _, field := range []struct {
		value   **flat.Value
		present bool
	}{{&call.index, m[1] == "struct"}, {&call.offset, true}, {&call.soffset, !call.isScalar}, {&call.format, m[2] != ""}, {&call.cache, true}} {
		if field.present {
			fields = append(fields, field.value)
		}
	}
	data, known := map[string]int{"load": 0, "cmpswap": 2}[call.verb]
	if !known {
		data = 1
	}
	_, isAtomic := atomicNames[m[5]]
	if len(instr.Args) != data+len(fields) || m[5] != "" && (!isAtomic || call.converts) || call.isScalar && (data > 0 || call.converts) ||
		(instr.Result() == nil) != (call.verb == "store") ||
		slices.ContainsFunc(instr.Args[data+1:], func(v *flat.Value) bool { return v.Type != flat.Type(ir.I32) }) {
		return call, false
	}
	call.data = instr.Args[:data]
	for i, field := range fields {
		*field = instr.Args[data+i]
	}
	call.t = slices.Concat(call.data, instr.Results)[0].Type
	return call, flat.Width(call.t) > 0
}

// Check says why llc would abort on a call of a buffer intrinsic. It knows no other intrinsics.
func Check(instr *flat.Instr, c *chip.Chip) error {
	call, known := readBufferCall(instr)
	if !known {
		return nil
	}
	width, lanes := flat.Width(call.t), flat.Lanes(call.t)
	var fits bool
	switch {
	case isRunTime(call.cache) || call.format != nil && isRunTime(call.format):
		return fmt.Errorf("the cache policy and the format are part of the instruction, so they must be constants")
	case call.converts && c == chip.GFX1250:
		return fmt.Errorf("%s has no buffer instructions that convert by a format", c.Name)
	case call.converts:
		fits = (width == 16 || width == 32) && lanes <= 4
	case call.isScalar:
		fits = width == 32 && slices.Contains([]int{1, 2, 3, 4, 8, 16}, lanes) || lanes == 1 && (width == 8 || width == 16) && c.Generation == 12
	case call.verb == "load" || call.verb == "store":
		fits = lanes == 1 && slices.Contains([]int{1, 8, 16, 32, 64, 128}, width) || width == 16 && slices.Contains([]int{2, 4, 8}, lanes) ||
			(width == 32 || width == 64) && bytesOf(call.t) <= chip.MaxAccessBytes
	default:
		fits = c.HasBufferAtomic(call.verb, call.t.(ir.Type))
	}
	if !fits {
		return fmt.Errorf("%s has no such buffer %s of %s", c.Name, call.verb, call.t)
	}
	return nil
}

// isRunTime is false for a value whose op is a gap or was left out, as that may be a constant.
func isRunTime(v *flat.Value) bool { return v.Kind == flat.Computed || v.Kind == flat.Param }
