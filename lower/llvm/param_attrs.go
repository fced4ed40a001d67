package llvm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The attributes of arguments and results, such as llvm.signext.

// paramRule says what an attribute may stand on, and what it takes.
type paramRule struct {
	on    operandKind
	takes valueKind
	text  string // in LLVM IR, if that is not the name; a format for the value, if there is one

	inABI     bool // it changes how the value is passed
	onResults bool
	onGPU     bool // a gpu.func keeps it, and gives it to each part of a memref that it suits
}

type operandKind string

const (
	anyOperand operandKind = ""
	pointers   operandKind = "a pointer"
	integers   operandKind = "an integer"
)

type valueKind uint8

const (
	noValue valueKind = iota
	anAlignment
	aCount
	aType
	aRange
)

var paramRules = map[string]paramRule{
	"llvm.signext":    {on: integers, inABI: true, onResults: true},
	"llvm.zeroext":    {on: integers, inABI: true, onResults: true},
	"llvm.allocalign": {on: integers},
	"llvm.range":      {on: integers, takes: aRange, text: "range(%v)", onResults: true},

	"llvm.inreg":      {inABI: true, onResults: true, onGPU: true},
	"llvm.noundef":    {onResults: true, onGPU: true},
	"llvm.returned":   {onGPU: true},
	"llvm.alignstack": {takes: anAlignment, text: "alignstack(%v)", inABI: true},

	"llvm.byval":        {on: pointers, takes: aType, text: "byval(%v)", inABI: true},
	"llvm.byref":        {on: pointers, takes: aType, text: "byref(%v)", inABI: true},
	"llvm.sret":         {on: pointers, takes: aType, text: "sret(%v)", inABI: true},
	"llvm.inalloca":     {on: pointers, takes: aType, text: "inalloca(%v)", inABI: true},
	"llvm.preallocated": {on: pointers, takes: aType, text: "preallocated(%v)"},
	"llvm.elementtype":  {on: pointers, takes: aType, text: "elementtype(%v)"},
	"llvm.nest":         {on: pointers, inABI: true},
	"llvm.allocptr":     {on: pointers},

	"llvm.align":     {on: pointers, takes: anAlignment, text: "align %v", inABI: true, onResults: true, onGPU: true},
	"llvm.noalias":   {on: pointers, onResults: true, onGPU: true},
	"llvm.nonnull":   {on: pointers, onResults: true, onGPU: true},
	"llvm.nocapture": {on: pointers, text: "captures(none)", onGPU: true},
	"llvm.nofree":    {on: pointers, onGPU: true},
	"llvm.readnone":  {on: pointers, onGPU: true},
	"llvm.readonly":  {on: pointers, onGPU: true},
	"llvm.writeonly": {on: pointers, onGPU: true},

	"llvm.dereferenceable": {on: pointers, takes: aCount, text: "dereferenceable(%v)", onResults: true, onGPU: true},
	"llvm.dereferenceable_or_null": {
		on: pointers, takes: aCount, text: "dereferenceable_or_null(%v)", onResults: true, onGPU: true,
	},
}

func (r paramRule) suits(t flat.Type) bool {
	switch r.on {
	case pointers:
		return ir.Is[flat.Pointer](flat.ScalarOf(t))
	case integers:
		return ir.Is[ir.Int](flat.ScalarOf(t))
	}
	return true
}

// spell returns an attribute for a value of type t, or else why there is none.
func (r paramRule) spell(b *flat.Builder, attr ir.NamedAttr, t flat.Type) (_ flat.ParamAttribute, fault string) {
	if !r.suits(t) {
		return flat.ParamAttribute{}, fmt.Sprintf("it is for %s, and this becomes %s", r.on, irType(t))
	}
	spelled := flat.ParamAttribute{Text: r.text, Dialect: attr.String(), InABI: r.inABI}
	var value any
	ok := true
	switch r.takes {
	case noValue:
		spelled.Text, spelled.Dialect = cmp.Or(r.text, strings.TrimPrefix(attr.Name, "llvm.")), attr.Name
		return spelled, ""
	case anAlignment:
		value, ok = alignmentOf(attr.Value)
	case aCount:
		count, _ := attr.Value.(ir.IntAttr)
		value, ok = count.Value, count.Value > 0
	case aRange:
		value, ok = rangeOf(attr.Value, t)
	case aType:
		pointee, isType := attr.Value.(ir.TypeAttr)
		ok = isType
		if isType {
			lowered := b.TypeOf(pointee.Type)
			value, spelled.Dialect = irType(lowered), attr.Name+" = "+mlirType(lowered)
		}
	}
	if !ok {
		return flat.ParamAttribute{}, fmt.Sprintf("LLVM has no form for %s", attr.Value)
	}
	spelled.Text = fmt.Sprintf(r.text, value)
	return spelled, ""
}

func rangeOf(value ir.Attr, t flat.Type) (string, bool) {
	params, _ := dialect.ConstantRange.Read(value)
	lower, hasLower := params["lower"].Int()
	upper, hasUpper := params["upper"].Int()
	scalar := flat.ScalarOf(t).String()
	ok := hasLower && hasUpper && lower != upper && params["type"].Text() == scalar
	return fmt.Sprintf("%s %d, %d", scalar, lower, upper), ok
}

// entryAttrs are the attributes of one argument or result of a function or a call.
type entryAttrs struct {
	entries  []ir.NamedAttr
	isResult bool
	isOnGPU  bool                             // an argument of a gpu.func
	leaveOut func(name string, reason string) // hears of each attribute that LLVM IR does not get
}

func argAttrs(op *ir.Op, i int) entryAttrs {
	return entryAttrs{entries: dictionaryAt(op.Attr("arg_attrs"), i), isOnGPU: op.Is("gpu.func")}
}

// resultAttrs returns those of the first result. Several results share a struct, which has none.
func resultAttrs(op *ir.Op, results int) entryAttrs {
	if results != 1 {
		return entryAttrs{}
	}
	return entryAttrs{entries: dictionaryAt(op.Attr("res_attrs"), 0), isResult: true}
}

func dictionaryAt(dictionaries ir.Attr, i int) []ir.NamedAttr {
	if all, ok := dictionaries.(*ir.ArrayAttr); ok && i < len(all.Items) {
		if dictionary, ok := all.Items[i].(*ir.DictAttr); ok {
			return dictionary.Entries
		}
	}
	return nil
}

// noting gives the current op a note for each attribute that is left out. whose names the argument or result.
func (e entryAttrs) noting(b *flat.Builder, whose string) entryAttrs {
	if len(e.entries) > 0 {
		e.leaveOut = func(name, reason string) { b.Notef("%s on %s is left out, as %s", name, whose, reason) }
	}
	return e
}

// whole returns the attributes of a value that is passed in one piece.
func (e entryAttrs) whole(b *flat.Builder, t flat.Type) (attributes []flat.ParamAttribute) {
	for _, attr := range e.entries {
		rule, known := paramRules[attr.Name]
		if !known {
			continue
		}
		spelled, fault := rule.spell(b, attr, t)
		switch {
		case e.isResult && !rule.onResults:
			fault = "a result cannot have it"
		case e.isOnGPU && !rule.onGPU:
			fault = "upstream 22 drops it from a gpu.func"
		}
		if fault == "" {
			attributes = append(attributes, spelled)
		} else if e.leaveOut != nil {
			e.leaveOut(attr.Name, fault)
		}
	}
	return attributes
}

// give puts the attributes of an argument on the parameters that it has become.
func (e entryAttrs) give(b *flat.Builder, h *flat.Header, t ir.Type, params []*flat.Value) {
	if len(params) == 1 {
		h.AddParamAttributes(params[0], e.whole(b, params[0].Type)...)
		return
	}
	for _, attr := range e.entries {
		rule, known := paramRules[attr.Name]
		switch {
		case !known:
		case attr.Name == "llvm.noalias" && ir.Is[*ir.MemRef](t):
			spelled, _ := rule.spell(b, attr, params[1].Type)
			h.AddParamAttributes(params[1], spelled)
			b.Notef("llvm.noalias is on the aligned pointer; upstream 22 drops it, unless memrefs are bare pointers")
		case e.isOnGPU && rule.onGPU:
			one := e
			one.entries = []ir.NamedAttr{attr}
			for _, param := range params {
				if rule.suits(param.Type) {
					h.AddParamAttributes(param, one.whole(b, param.Type)...)
				}
			}
		default:
			e.leaveOut(attr.Name, "upstream 22 drops it from a memref that is not a bare pointer")
		}
	}
}

// inABI returns the attributes that a call must repeat.
func inABI(attributes []flat.ParamAttribute) []flat.ParamAttribute {
	return slices.DeleteFunc(slices.Clone(attributes), func(a flat.ParamAttribute) bool { return !a.InABI })
}
