package ods

import (
	"slices"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// addSyntax compiles the op's format, and settles which types and attributes the custom form must give.
func (o *opConverter) addSyntax() {
	def := o.def
	def.Format = o.record.Text("assemblyFormat")
	def.OpaqueSyntax = def.Format == ""
	for i := range def.Attrs {
		if slices.Contains(o.rules.segmentAttrs, def.Attrs[i].Name) {
			def.Attrs[i].Optional = true
		}
	}
	written := typeSources{}
	err := def.Compile(func(name string, arguments []parser.Argument) parser.Directive {
		written.noteDirective(arguments)
		o.makeOptional(arguments)
		return o.directive(name, arguments)
	})
	if err != nil {
		def.OpaqueSyntax, def.Compiled = true, nil
	}
	written.noteFormat(def.Compiled)
	o.rules.built = map[string]*cxx.Expr{}
	o.markInferred(def.Operands, written, parser.EveryOperand)
	o.markInferred(def.Results, written, parser.EveryResult)
}

// makeOptional is for the attributes of a directive, which C++ may fill in by itself.
func (o *opConverter) makeOptional(arguments []parser.Argument) {
	for i := range o.def.Attrs {
		attr := &o.def.Attrs[i]
		isGiven := func(a parser.Argument) bool { return a.Name == attr.Name || a.Text == "attr-dict" }
		attr.Optional = attr.Optional || slices.ContainsFunc(arguments, isGiven)
	}
}

// typeSources says where the format gets the type of each operand and result that it has one for.
type typeSources map[string]typeSource

type typeSource uint8

const (
	fromTraits typeSource = iota
	fromDirective
	fromText
)

func (s typeSources) noteDirective(arguments []parser.Argument) {
	for _, argument := range arguments {
		if argument.IsType && !argument.IsRef {
			s[argument.Name] = fromDirective
		}
	}
}

func (s typeSources) noteFormat(format parser.Format) {
	for _, element := range format {
		if element.Kind == parser.TypeElement || element.Kind == parser.FunctionalTypeElement {
			for _, v := range element.Vars {
				s[v.Name] = fromText
			}
		}
		for _, branch := range element.Branches {
			s.noteFormat(branch)
		}
	}
}

func (o *opConverter) markInferred(values []ir.ValueDef, sources typeSources, every string) {
	for i := range values {
		v := &values[i]
		source := max(sources[v.Name], sources[every])
		if source == fromText {
			continue
		}
		v.Derivation = ir.Inferred{}
		if builder := o.variables[v.Name].constraint.Text("builderCall"); builder != "" && source == fromTraits {
			o.rules.built[v.Name] = o.expr(builder, o.scope)
		}
	}
}
