package ods

import (
	"slices"
	"strings"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
)

var effectKinds = map[string]ir.EffectKind{
	"::mlir::MemoryEffects::Read":     ir.Read,
	"::mlir::MemoryEffects::Write":    ir.Write,
	"::mlir::MemoryEffects::Allocate": ir.Allocate,
	"::mlir::MemoryEffects::Free":     ir.Free,
}

var resources = map[string]ir.Resource{
	"::mlir::SideEffects::DefaultResource":                  ir.Heap,
	"::mlir::SideEffects::AutomaticAllocationScopeResource": ir.Stack,
}

// addEffects says what the op does to memrefs. An operand of which it says nothing may be kept or freed.
func (o *opConverter) addEffects(t traits) {
	def := o.def
	var general []*record // which name no operand or result
	for _, trait := range t.effects {
		general = append(general, trait.Records("effects")...)
	}
	isDecorated := false
	for _, v := range o.variables {
		isDecorated = isDecorated || len(v.decorators) > 0
	}
	if len(t.effects) > 0 && len(general) == 0 && len(def.Regions) == 0 && !isDecorated {
		def.Traits |= ir.Pure
	}
	if len(def.Results) > 0 {
		o.addAllocation(def.Results[0], general)
	}
	for _, operand := range def.Operands {
		o.addEffectsOn(operand, general)
	}
	if t.implements("ViewLikeOpInterface") {
		o.addView()
	}
}

func effectOf(decorator *record) (effect ir.Effect, ok bool) {
	kind, isEffect := effectKinds[decorator.Text("effect")]
	resource, isMemory := resources[decorator.Text("resource")]
	return ir.Effect{Kind: kind, Resource: resource}, isEffect && isMemory
}

func (o *opConverter) addAllocation(result ir.ValueDef, general []*record) {
	decorators := o.variables[result.Name].decorators
	if len(o.def.Results) == 1 {
		decorators = slices.Concat(decorators, general)
	}
	for _, decorator := range decorators {
		if effect, ok := effectOf(decorator); ok && effect.Kind == ir.Allocate && isOneMemRef(result) {
			effect.On = result.Name
			o.def.Effects = append(o.def.Effects, effect)
			o.rules.bufferResult = true
			return
		}
	}
}

func (o *opConverter) addEffectsOn(operand ir.ValueDef, general []*record) {
	own := o.variables[operand.Name].decorators
	for i, decorator := range slices.Concat(own, general) {
		effect, ok := effectOf(decorator)
		isMeant := i < len(own) || effect.Kind == ir.Free && len(o.def.Operands) == 1
		if !ok || !isMeant || effect.Kind == ir.Allocate || effect.Kind == ir.Free && !isOneMemRef(operand) {
			continue
		}
		effect.On = operand.Name
		if effect.Kind == ir.Free && len(o.def.Results) > 0 && !o.rules.bufferResult {
			effect.Token = o.def.Results[0].Name
		}
		o.def.Effects = append(o.def.Effects, effect)
	}
}

// isOneMemRef reports whether a value can only be a memref, as far as trying other types can tell.
func isOneMemRef(v ir.ValueDef) bool {
	others := []ir.Type{
		ir.I32, ir.Index, ir.F32, ir.DialectType{Name: "!other.type"},
		ir.NewTensor(ir.Extents([]int64{1}), ir.F32, nil), ir.NewVector([]int64{1}, nil, ir.F32),
	}
	return v.Arity == parser.One && !slices.ContainsFunc(others, v.Allows) && mentionsMemRef(v)
}

func mentionsMemRef(v ir.ValueDef) bool {
	return v.Predicate != nil && strings.Contains(v.Predicate.String(), "MemRefType")
}

var returnsViewSource = lazyregexp.New(`^getViewSource\(\)\s*\{\s*return (\w+)\(\);`)

func (o *opConverter) addView() {
	def := o.def
	getter := o.inlineMethod("getViewSource", returnsViewSource)
	var sources []ir.ValueDef
	for _, operand := range def.Operands {
		if cxx.IsGetterOf(getter, operand.Name) || getter == "" && !isNoMemRef(operand) {
			sources = append(sources, operand)
		}
	}
	if len(sources) == 1 && isOneMemRef(sources[0]) && len(def.Results) > 0 && isOneMemRef(def.Results[0]) {
		def.View = &ir.View{Kind: ir.SomeView, Source: sources[0].Name}
		o.rules.bufferResult = true
	}
}

func isNoMemRef(v ir.ValueDef) bool {
	return !mentionsMemRef(v) && !v.Allows(ir.NewMemRef(nil, ir.F32, nil, nil))
}
