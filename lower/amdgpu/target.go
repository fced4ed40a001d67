package amdgpu

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// gpu is what the rules of this target share.
type gpu struct {
	*chip.Chip
	barePointers bool
	shared       map[string]flat.Rule // the rules of the LLVM target
}

// Target returns a chip as the shared lowering sees it.
func Target(c *chip.Chip, options Options) *flat.Target {
	g := gpu{c, options.BarePointers, llvm.Rules(llvm.Options{BarePointers: options.BarePointers})}
	return &flat.Target{
		Title:         "AMDGPU",
		IndexWidth:    cmp.Or(options.IndexWidth, 64),
		FixedVectors:  true,
		Space:         space,
		ForeignSpace:  &flat.Pointer{Space: chip.Global},
		DataLayout:    parsedDataLayout,
		DialectTypes:  dmaTypes,
		Rules:         g.rules(),
		Refusals:      refusals(),
		Functions:     scalarFunctions(),
		FunctionAttrs: functionAttrs,
	}
}

var parsedDataLayout = flat.ParseDataLayout(dataLayout)

func (g gpu) rules() map[string]flat.Rule {
	rules := maps.Clone(g.shared)
	for def := range dialect.Builtin().All() {
		if rule := g.ruleByInterface(def); rule != nil {
			rules[def.Name] = rule
		}
	}
	for _, own := range []map[string]flat.Rule{
		g.kernelRules(), g.syncRules(), g.exchangeRules(), g.reductionRules(), g.packedRules(),
		g.memoryRules(), g.bufferRules(), g.ldsRules(), g.dmaRules(), g.fp8Rules(), libraryRules(),
	} {
		maps.Copy(rules, own)
	}
	rules["llvm.call_intrinsic"] = g.callIntrinsic
	rules["gpu.printf"] = lowerPrintf
	maps.DeleteFunc(rules, func(name string, _ flat.Rule) bool { return refusals()[name] != "" })
	return rules
}

// ruleByInterface returns the rule for an op whose definition says all that there is to know, or nil.
func (g gpu) ruleByInterface(def *ir.Def) flat.Rule {
	switch {
	case def.Intrinsic != nil:
		return g.lowerIntrinsicOp
	case def.Barrier != nil:
		return g.lowerBarrier
	case def.Matrix != nil:
		return g.multiply
	case slices.Contains(idKinds, def.Computes):
		return g.lowerID
	}
	return nil
}

var refusals = sync.OnceValue(func() map[string]string {
	const noDMA = "upstream has no lowering for DMA either; amdgpu.gather_to_lds copies into workgroup memory"
	all := flat.KernelRefusals(noDMA, map[string]string{
		"vector.print": "it calls a library that only the host has; gpu.printf prints from a kernel",
		"rocdl":        "it is not among the rocdl ops that are known, or is written as after MLIR 22",
		"amdgpu":       "it is newer than MLIR 22",
	})
	delete(all, "gpu.launch")
	delete(all, "gpu.terminator")
	return all
})
