package spv

import (
	"encoding/binary"
	"fmt"
	"strings"

	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// WriteAssembly adds the module to a listing as spirv-as reads it.
func (m *Module) WriteAssembly(out *listing.Listing) {
	out.Language = "spirv"
	// Newer assemblers take the version from these two lines; older ones need --target-env.
	s := m.survey()
	out.Add(source.Span{}, "; SPIR-V")
	out.Add(source.Span{}, fmt.Sprintf("; Version: 1.%d", m.Minor))
	inFunction := false
	sequence(s, func(st statement) {
		indent := ""
		switch {
		case st.op == "Function":
			out.Add(source.Span{}, "")
			inFunction = true
		case inFunction && st.op != "Label" && st.op != "FunctionEnd":
			indent = "  "
		}
		out.Add(st.from, indent+st.String())
	})
}

func (st statement) String() string {
	if st.op == Comment {
		return "; " + st.operands[0].text
	}
	parts := make([]string, 0, 16)
	if st.result != "" {
		parts = append(parts, "%"+st.result, "=")
	}
	parts = append(parts, "Op"+string(st.op))
	if st.of != "" {
		parts = append(parts, "%"+st.of)
	}
	for _, o := range st.operands {
		if o.words == nil {
			o.text = "%" + o.text
		}
		parts = append(parts, o.text)
	}
	return strings.Join(parts, " ")
}

// WriteBinary gives a listing the module's words, in little-endian order.
func (m *Module) WriteBinary(out *listing.Listing) {
	const magic, boundAt = 0x07230203, 3
	s := m.survey()
	words := []uint32{magic, 1<<16 | uint32(m.Minor)<<8, 0, 0, 0}
	// Ids are numbered as spirv-as numbers them, by first mention, so that both give the same words.
	numbers := map[string]uint32{}
	bound := uint32(1)
	addID := func(id string) {
		if id == "" {
			return
		}
		if numbers[id] == 0 {
			numbers[id] = bound
			bound++
		}
		words = append(words, numbers[id])
	}
	sequence(s, func(st statement) {
		if st.op == Comment {
			return
		}
		start := len(words)
		words = append(words, opcodes[st.op])
		addID(st.of)
		addID(st.result)
		for _, o := range st.operands {
			words = append(words, o.words...)
			if o.words == nil {
				addID(o.text)
			}
			if o.isLastUse {
				delete(numbers, o.text)
			}
		}
		words[start] |= uint32(len(words)-start) << 16
	})
	words[boundAt] = bound
	out.Language = "spirv"
	out.Binary = make([]byte, 0, 4*len(words))
	for _, w := range words {
		out.Binary = binary.LittleEndian.AppendUint32(out.Binary, w)
	}
}
