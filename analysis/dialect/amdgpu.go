package dialect

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
)

func amdgpuDialect() Dialect {
	return Dialect{
		Name:     "amdgpu",
		Complete: true,
		Ops: slices.Concat(
			amdgpuBufferOps(), amdgpuLDSOps(), amdgpuDMAOps(),
			amdgpuWaveOps(), amdgpuMatrixOps(), amdgpuPackedOps(),
		),
	}
}

// The vocabulary for the types and attributes that an instruction fixes.

var (
	fp8, bf8, fp8FNUZ, bf8FNUZ = chip.FP8, chip.BF8, chip.FP8FNUZ, chip.BF8FNUZ
	fp6, bf6, fp4              = chip.FP6, chip.BF6, chip.FP4

	e8m0 ir.Type = ir.Float("f8E8M0FNU")
)

// alternatives words a list, as in "4, 8 or 16".
func alternatives[T any](choices []T) string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = fmt.Sprint(choice)
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// scalarAmong allows the listed types.
func scalarAmong(types ...ir.Term) ir.Constraint { return kindOf(alternatives(types), ir.OneOf(types)) }

// vectorAmong allows a vector that has one of the lengths and one of the element types.
func vectorAmong(elements ir.OneOf, lengths ...ir.Length) ir.Constraint {
	var hasLength ir.Any
	var numbers []int
	for _, length := range lengths {
		hasLength = append(hasLength, length)
		numbers = append(numbers, int(length))
	}
	return kindOf("a vector of "+alternatives(numbers)+" "+alternatives(elements),
		ir.IsA[*ir.Vector]{}, ir.Not{Of: ir.Rank(0)}, hasLength, ir.Element{Is: elements})
}

// anyAmong allows what any of the constraints does.
func anyAmong(choices ...ir.Constraint) ir.Constraint {
	var nouns []string
	var either ir.Any
	for _, choice := range choices {
		nouns = append(nouns, choice.Noun)
		either = append(either, choice.Predicate)
	}
	return kindOf(strings.Join(nouns, "; or "), either)
}

// i32Among is an attribute that has one of the values.
func i32Among(values ...int64) ir.AttrKind {
	var allowed ir.OneOf
	kind := integerAttr(ir.I32)
	for _, n := range values {
		value := ir.IntAttr{Value: n, Type: ir.I32}
		allowed = append(allowed, value)
		kind.Examples = append(kind.Examples, value.String())
	}
	kind.Noun = "one of " + ir.Join(values)
	kind.Predicate = allowed
	return kind
}

// laneCount returns the length of a vector, and 1 for a scalar.
func laneCount(t ir.Type) int64 {
	if v, ok := t.(*ir.Vector); ok {
		return v.Len()
	}
	return 1
}

var (
	globalSpace    = ir.DialectAttr{Name: "#gpu.address_space", Body: "global"}
	workgroupSpace = ir.DialectAttr{Name: "#gpu.address_space", Body: "workgroup"}
	fatRawBuffer   = ir.DialectAttr{Name: "#amdgpu.address_space", Body: "fat_raw_buffer"}
)

// inSpace reports whether a memref is in a memory space, given by its number and by its name.
func inSpace(t *ir.MemRef, number int64, name ir.DialectAttr) bool {
	n, isNumber := t.Space.(ir.IntAttr)
	return isNumber && n.Value == number || t.Space == name
}

func inGlobalMemory(t *ir.MemRef) bool { return t.Space == nil || inSpace(t, 1, globalSpace) }

func checkInWorkgroupMemory(c *ir.Checker, op *ir.Op, name, role string) {
	if t := op.MemRef(name); !inSpace(t, 3, workgroupSpace) {
		c.Errorf(op.TypeSpan(name), CodeMemorySpace, "the %s is in workgroup memory, which %s is not", role, t)
	}
}
