package lint

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/origin"
	"memref-lsp/parser/source"
)

// access is an operand whose elements an op reads or writes.
type access struct {
	*ir.Use
	writes  bool
	indices string // the group of operands that say where, if all of them must be in bounds
	vector  string // the vector that it moves, if it moves one of neighbouring elements
}

// accessRule describes an access by the names of an op's ports.
type accessRule struct {
	memref          string
	writes          bool
	indices, vector string
}

var (
	reads, writes = []accessRule{{memref: "memref", indices: "indices"}}, []accessRule{{memref: "memref", writes: true, indices: "indices"}}

	accessRules = map[string][]accessRule{
		"memref.load": reads, "memref.store": writes, "memref.atomic_rmw": writes, "memref.generic_atomic_rmw": writes,
		"affine.load": reads, "affine.store": writes,

		"affine.vector_load":    {{"memref", false, "indices", "result"}},
		"affine.vector_store":   {{"memref", true, "indices", "value"}},
		"vector.load":           {{"base", false, "indices", "result"}},
		"vector.store":          {{"base", true, "indices", "valueToStore"}},
		"vector.maskedload":     {{"base", false, "indices", "result"}},
		"vector.maskedstore":    {{"base", true, "indices", "valueToStore"}},
		"vector.transfer_read":  {{"base", false, "indices", "vector"}},
		"vector.transfer_write": {{"base", true, "indices", "valueToStore"}},
		"vector.gather":         {{memref: "base"}},
		"vector.scatter":        {{memref: "base", writes: true}},
		"memref.copy":           {{memref: "source"}, {memref: "target", writes: true}},
		"memref.reshape":        {{memref: "shape"}},
		"gpu.memcpy":            {{memref: "src"}, {memref: "dst", writes: true}},
		"amdgpu.gather_to_lds":  {{memref: "src"}, {memref: "dst", writes: true}},
	}
	structuredRules = []accessRule{{memref: "inputs"}, {memref: "outputs", writes: true}}
)

// accessesOf returns the accesses of a valid op.
func accessesOf(op *ir.Op) (accesses []access) {
	rules := accessRules[op.Name()]
	switch name := op.Name(); {
	case rules != nil:
	case isRawBufferOp(op):
		rules = []accessRule{{memref: "memref", writes: name != "amdgpu.raw_buffer_load"}}
	case op.Dialect() == "linalg" && !op.Has(ir.Terminator):
		rules = structuredRules
	case strings.HasSuffix(name, ".dma_start"):
		for i := range op.Uses {
			if ir.IsMemRef(op.Uses[i].Type) { // the source, the target and the tag
				accesses = append(accesses, access{Use: &op.Uses[i], writes: len(accesses) > 0})
			}
		}
	}
	for _, rule := range rules {
		uses := op.Operands(rule.memref)
		for i := range uses {
			if ir.IsMemRef(uses[i].Type) {
				accesses = append(accesses, access{&uses[i], rule.writes, rule.indices, rule.vector})
			}
		}
	}
	return accesses
}

func isRawBufferOp(op *ir.Op) bool { return strings.HasPrefix(op.Name(), "amdgpu.raw_buffer_") }

// copied returns the operands of a valid copy, or nils for any other op.
func copied(op *ir.Op) (from, to *ir.Use) {
	switch op.Name() {
	case "memref.copy":
		return op.Operand("source"), op.Operand("target")
	case "gpu.memcpy":
		return op.Operand("src"), op.Operand("dst")
	}
	return nil, nil
}

// freedBy returns the operand whose buffer a valid op ends, or nil.
func freedBy(op *ir.Op) *ir.Use {
	switch op.Name() {
	case "memref.dealloc", "memref.realloc":
		return &op.Uses[0]
	case "gpu.dealloc":
		return op.Operand("memref")
	}
	return nil
}

// isAllocation reports whether a buffer is all of one allocation or global, so that its size and alignment are known.
func isAllocation(m *memory) bool {
	return m.Kind != origin.Unknown && m.Kind != origin.Argument && m.Buffer == m.Maker
}

// subject names an operand and, if that is another value, its buffer.
func subject(use *ir.Use, m *memory) string {
	if m.Buffer == use.Value() || m.Buffer.Name() == "" {
		return use.Ref()
	}
	return use.Ref() + ", a view of " + m.Buffer.Ref() + ","
}

// definition returns where an operand is defined.
func definition(use *ir.Use) source.Span {
	if v := use.Value(); v != nil {
		return v.Span()
	}
	return use.Span()
}
