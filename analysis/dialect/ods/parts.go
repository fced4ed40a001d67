package ods

import (
	"strings"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/tablegen"
)

// variable is an operand or a result, as it is declared.
type variable struct {
	constraint *record // without Variadic or Optional around it
	decorators []*record

	mayBeUnread bool // its type may be written in a way that only C++ can read
}

// unwrap returns the constraint of an argument or a result, and what Arg or Res adds to it.
func unwrap(item tablegen.DagItem) (constraint *record, decorators []*record) {
	constraint, _ = item.Value.(*record)
	if constraint.IsA("OpVariable") {
		return constraint.Record("constraint"), constraint.Records("decorators")
	}
	return constraint, nil
}

func (o *opConverter) addArguments() {
	for _, item := range o.record.Arguments("arguments") {
		switch constraint, _ := unwrap(item); {
		case constraint.IsA("TypeConstraint"):
			o.def.Operands = append(o.def.Operands, o.value(item, "operand"))
		case constraint.IsA("Property"):
			o.def.Attrs = append(o.def.Attrs, o.property(o.uniqueName(item.Name, "property"), constraint))
		default:
			o.def.Attrs = append(o.def.Attrs, o.attribute(o.uniqueName(item.Name, "attribute"), constraint))
		}
	}
}

func (o *opConverter) addResults() {
	for _, item := range o.record.Arguments("results") {
		o.def.Results = append(o.def.Results, o.value(item, "result"))
	}
}

func (o *opConverter) value(item tablegen.DagItem, kind string) ir.ValueDef {
	constraint, decorators := unwrap(item)
	def := ir.ValueDef{Name: o.uniqueName(item.Name, kind), IsNested: constraint.IsA("VariadicOfVariadic")}
	base := constraint
	if constraint.IsA("Variadic") {
		def.Arity, base = parser.Variadic, constraint.Record("baseType")
	} else if constraint.IsA("Optional") {
		def.Arity, base = parser.Optional, constraint.Record("baseType")
	}
	o.declareBuildable(base)
	def.Noun = nounOf(base)
	def.Predicate = o.predicateOf(constraint, o.scope)
	def.Spelling = o.typeSpelling(base)
	mayBeUnread := def.Arity == parser.One && def.Spelling.Read != nil
	o.variables[def.Name] = &variable{base, decorators, mayBeUnread}
	if def.IsNested {
		o.rules.segmentAttrs = append(o.rules.segmentAttrs, constraint.Text("segmentAttrName"))
	}
	return def
}

var builtWithoutParameters = lazyregexp.New(
	`^\s*(?:\$_builder\.getType<([\w:]+)>\(\)|([\w:]+)::get\(\$_builder\.getContext\(\)\))\s*$`)

// declareBuildable learns of a type that only C++ defines.
// What can be built is no interface, so no builtin type is one.
func (o *opConverter) declareBuildable(constraint *record) {
	builder := constraint.Text("builderCall")
	if !strings.Contains(builder, "::") {
		return
	}
	match := builtWithoutParameters.FindStringSubmatch(builder)
	if match == nil {
		return
	}
	name := match[1] + match[2]
	hasOwnNamespace := strings.Count(strings.TrimPrefix(absolute(name), "::mlir"), "::") > 1
	if o.scope.Class(name) != nil || cxx.IsBuiltin(name) || !hasOwnNamespace {
		return
	}
	if !strings.HasPrefix(name, "::") {
		name = qualified(o.scope.Namespace, name)
	}
	o.classes.ByCppName[name] = &cxx.Class{}
}

func (o *opConverter) addRegions(traits traits) {
	terminator, isImplicit := traits.parameters("SingleBlockImplicitTerminator")
	for _, item := range o.record.Arguments("regions") {
		constraint, _ := unwrap(item)
		condition := o.condition(constraint.Record("predicate"))
		needsOne := strings.Contains(condition, "hasNItems($_self, 1)")
		allowsOne := strings.Contains(condition, "OrLess($_self, 1)")
		region := ir.RegionDef{
			Name:       o.uniqueName(item.Name, "region"),
			OneBlock:   needsOne || allowsOne || isImplicit || traits.has("SingleBlock"),
			MayBeEmpty: !needsOne || traits.has("SingleBlock"), // whose parser adds the block
			Implicit:   isImplicit,
			Terminator: o.opNamed(terminator, o.scope.Namespace),
		}
		if constraint.IsA("VariadicRegion") {
			region.Arity = parser.Variadic
		}
		if traits.has("NoRegionArguments") {
			region.Args = func(*ir.Op) []ir.Type { return nil }
		}
		o.def.Regions = append(o.def.Regions, region)
	}
}

func (o *opConverter) addSuccessors() {
	for _, item := range o.record.Arguments("successors") {
		successor := ir.SuccessorDef{Name: o.uniqueName(item.Name, "successor")}
		if constraint, _ := unwrap(item); constraint.IsA("VariadicSuccessor") {
			successor.Arity = parser.Variadic
		}
		o.def.Successors = append(o.def.Successors, successor)
	}
}
