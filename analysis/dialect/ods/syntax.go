package ods

import (
	"slices"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// addSyntax compiles the op's format, and settles which types and attributes the custom form must give.
func (o *opConverter) addSyntax(t traits) {
	def := o.def
	def.Format = o.record.Text("assemblyFormat")
	if def.Format == "" && o.record.Flag("hasCustomAssemblyFormat") {
		o.standInForCpp(t)
	}
	def.OpaqueSyntax = def.Format == "" && def.Read == nil
	for i := range def.Attrs {
		if slices.Contains(o.rules.segmentAttrs, def.Attrs[i].Name) {
			def.Attrs[i].Optional = true
		}
	}
	written := typeSources{}
	def.Prepare(func(name string, arguments []parser.Argument) parser.Directive {
		written.noteDirective(arguments)
		o.makeOptional(arguments)
		return o.directive(name, arguments)
	})
	if def.FormatError() != nil {
		def.OpaqueSyntax = true
	}
	if def.OpaqueSyntax {
		def.Syntax.Read = (*parser.Reader).GiveUp // for completion, which reads any op that has a definition
	}
	written.noteFormat(def.Compiled())
	o.rules.built = map[string]*cxx.Expr{}
	o.markInferred(def.Operands, written, parser.EveryOperand)
	o.markInferred(def.Results, written, parser.EveryResult)
}

// standInForCpp gives an op that C++ parses a reader, if its syntax is known or can be told from its kind.
func (o *opConverter) standInForCpp(t traits) {
	known := upstreamSyntax[o.def.Name]
	isMissing := func(part string) bool { return !slices.Contains(o.names, part) }
	switch {
	case o.isUpstream && known.read != nil && !slices.ContainsFunc(known.parts, isMissing):
		o.readByHand(known.usage, known.read)
	case o.isFunction(t):
		o.readAsFunction()
	case o.touchesOneBuffer():
		o.readByHand("%buffer : type", soleOperand(o.def.Operands[0].Name).read)
	}
}

// readByHand asks for attributes only in the generic form, as the parser in C++ may fill any in.
func (o *opConverter) readByHand(usage string, read func(*parser.Reader)) {
	o.rules.isReadByHand = true
	for i := range o.def.Attrs {
		if attr := &o.def.Attrs[i]; !attr.Optional {
			o.rules.genericAttrs = append(o.rules.genericAttrs, *attr)
			attr.Optional = true
		}
	}
	isSure := o.isUpstream
	o.def.Usage = usage
	o.def.Read = func(r *parser.Reader) {
		if !isSure {
			r.Guess()
		}
		read(r)
		r.SettleGuess()
	}
}

// touchesOneBuffer reports whether the op has an effect on its only value, as a dealloc does.
func (o *opConverter) touchesOneBuffer() bool {
	def := o.def
	return len(def.Effects) > 0 && len(def.Operands) == 1 && isOneMemRef(def.Operands[0]) &&
		len(def.Results)+len(def.Regions)+len(def.Successors) == 0
}

// soleOperand is read as "%a : memref<...>" or "(%a) : memref<...>", so that the lints learn of its effect.
type soleOperand string

func (name soleOperand) read(r *parser.Reader) {
	r.Guess()
	isEnclosed := r.Accept("(")
	r.Operand(string(name))
	if isEnclosed {
		r.Expect(")")
	}
	r.AttrDict()
	r.Expect(":")
	if r.At("(") {
		r.GiveUp()
	}
	r.Type(string(name))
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
		if source == fromText && !o.variables[v.Name].mayBeUnread {
			continue
		}
		v.Derivation = ir.Inferred{}
		if builder := o.variables[v.Name].constraint.Text("builderCall"); builder != "" && source != fromDirective {
			o.rules.built[v.Name] = o.expr(builder, o.scope)
		}
	}
}
