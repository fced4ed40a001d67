package ods

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

// traits are those of one op, with each TraitList opened.
type traits struct {
	native     []string // those of MLIR itself, as in "IsTerminator"
	interfaces []*record
	effects    []*record // each MemoryEffects<...>
	predicates []*record
}

func traitsOf(list []*record) (t traits) {
	const most = 1000
	for i := 0; i < len(list) && i < most; i++ {
		switch trait := list[i]; {
		case trait.IsA("TraitList"):
			list = append(list, trait.Records("traits")...)
		case trait.IsA("PredTrait"):
			t.predicates = append(t.predicates, trait)
		case trait.IsA("MemoryEffects"):
			t.effects = append(t.effects, trait)
		case trait.IsA("Interface"):
			t.interfaces = append(t.interfaces, trait)
			list = append(list, trait.Records("baseInterfaces")...)
		case trait.IsA("GenInternalTrait"):
			t.native = append(t.native, strings.TrimPrefix(trait.Text("trait"), "::mlir::OpTrait::"))
		case absolute(trait.Text("cppNamespace")) == "::mlir::OpTrait":
			t.native = append(t.native, trait.Text("trait"))
		}
	}
	return t
}

func (t traits) has(name string) bool { return slices.Contains(t.native, name) }

// parameters returns the template arguments of a trait such as HasParent<FuncOp>.
func (t traits) parameters(name string) (arguments string, found bool) {
	for _, trait := range t.native {
		if rest, ok := strings.CutPrefix(trait, name+"<"); ok {
			return strings.TrimSuffix(rest, ">::Impl"), true
		}
	}
	return "", false
}

func (t traits) implements(name string) bool {
	return slices.ContainsFunc(t.interfaces, func(i *record) bool { return i.Text("cppInterfaceName") == name })
}

var nativeTraits = map[string]ir.Trait{
	"IsTerminator":             ir.Terminator,
	"IsIsolatedFromAbove":      ir.Isolated,
	"SymbolTable":              ir.SymbolTable,
	"NoTerminator":             ir.Graph,
	"HasOnlyGraphRegion":       ir.Graph,
	"AffineScope":              ir.AffineScope,
	"AutomaticAllocationScope": ir.StackScope,
	"AttrSizedOperandSegments": ir.AttrSizedOperandSegments,
	"AttrSizedResultSegments":  ir.AttrSizedResultSegments,
}

func (o *opConverter) addTraits(t traits) {
	def := o.def
	for _, name := range t.native {
		def.Traits |= nativeTraits[name]
	}
	if t.implements("RegionKindInterface") {
		def.Traits |= ir.Graph
	}
	if t.implements("SymbolOpInterface") {
		def.Traits |= ir.Symbol
	}
	if t.has("ConstantLike") {
		def.Traits |= ir.ConstantLike
	}
	def.Parents = o.parents(t)
	def.DefaultDialect = o.defaultDialect()
	o.addRules(t)
	if o.isUpstream {
		o.addUpstreamRules(t)
	}
}

// parents returns nothing unless it knows each of them.
func (o *opConverter) parents(t traits) (names []string) {
	classes, found := t.parameters("HasParent")
	if !found {
		return nil
	}
	for class := range strings.SplitSeq(classes, ",") {
		name := o.opNamed(class, o.scope.Namespace)
		if name == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}

var returnsDefaultDialect = lazyregexp.New(`^getDefaultDialect\(\)\s*\{\s*return "(\w+)";`)

func (o *opConverter) defaultDialect() string {
	if len(o.def.Regions) == 0 {
		return ""
	}
	return o.inlineMethod("getDefaultDialect", returnsDefaultDialect)
}

// inlineMethod returns what a pattern captures of a method that the op defines in its class, or "".
func (o *opConverter) inlineMethod(name string, pattern *lazyregexp.Regexp) string {
	declarations := o.record.Text("extraClassDeclaration")
	at := strings.Index(declarations, name)
	if at < 0 {
		return ""
	}
	if match := pattern.FindStringSubmatch(declarations[at:]); match != nil {
		return match[1]
	}
	return ""
}
