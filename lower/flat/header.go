package flat

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
)

// What the targets that print LLVM IR say of functions and calls, beside their types. Words are LLVM's.

// Header is what stands in the first line of a function.
type Header struct {
	Private     bool   // in place of Linkage
	Linkage     string // "" is external
	Visibility  string
	UnnamedAddr string
	DSOLocal    bool
	Convention  string // as in "amdgpu_kernel"
	VarArgs     bool

	Attributes       []string // as in `nounwind` or `"target-cpu"="gfx942"`; metadata starts with '!'
	ParamAttributes  map[*Value][]ParamAttribute
	ResultAttributes []ParamAttribute

	Section, GC, Personality string
	Align                    int64

	// DialectAttrs say again what the LLVM dialect has no keyword for.
	DialectAttrs []ir.NamedAttr
}

// ParamAttribute is an attribute of a parameter, an argument or a result.
type ParamAttribute struct {
	Text    string // as in "align 16"
	Dialect string // as in "llvm.align = 16 : i64"
	InABI   bool   // it changes how the value is passed, so a call must say it too
}

// CallSite is what a Call says beside its callee and its arguments.
type CallSite struct {
	Tail       string // as in "musttail"
	Convention string
	VarArgs    bool // the callee takes more arguments than these

	Attributes       []string
	ArgAttributes    map[int][]ParamAttribute // by the index in Instr.Args
	ResultAttributes []ParamAttribute
	DialectAttrs     []ir.NamedAttr
}

// SetAttribute gives the function one of LLVM's string attributes, in place of any that has the same key.
func (h *Header) SetAttribute(key, value string) {
	text := lex.Quote(key) + "=" + lex.Quote(value)
	if i := h.attributeIndex(key); i >= 0 {
		h.Attributes[i] = text
	} else {
		h.Attributes = append(h.Attributes, text)
	}
}

// HasAttribute reports whether the function has a string attribute.
func (h *Header) HasAttribute(key string) bool { return h.attributeIndex(key) >= 0 }

func (h *Header) attributeIndex(key string) int {
	prefix := lex.Quote(key) + "="
	return slices.IndexFunc(h.Attributes, func(text string) bool { return strings.HasPrefix(text, prefix) })
}

// AddParamAttributes adds to those of a parameter.
func (h *Header) AddParamAttributes(param *Value, attributes ...ParamAttribute) {
	if len(attributes) == 0 {
		return
	}
	if h.ParamAttributes == nil {
		h.ParamAttributes = map[*Value][]ParamAttribute{}
	}
	h.ParamAttributes[param] = append(h.ParamAttributes[param], attributes...)
}
