// Package llvm lowers to LLVM IR and to MLIR's LLVM dialect, with the ABI of
// LLVM 22's standard pipeline. Its rules and printers also serve AMDGPU.
package llvm

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Options choose among the ABIs that upstream's passes offer.
type Options struct {
	BarePointers bool
	AlignedAlloc bool
	IndexWidth   int // if 0, as the module's data layout says, or else 64
}

// Lower appends a section to job.Out, as "ir" or as "mlir".
func Lower(ctx context.Context, job flat.Job, options Options, form string) error {
	machine := platformOf(job)
	module, err := flat.Lower(ctx, job, machine.target(options))
	if err != nil {
		return err
	}
	p := printer{ctx: ctx, out: job.Out, module: module, platform: machine, streams: !job.Elide}
	if form == "mlir" {
		printDialect(p)
	} else {
		printIR(p)
	}
	return ctx.Err()
}

// Target returns a processor that LLVM compiles for.
func Target(options Options) *flat.Target { return platform{}.target(options) }

func (p platform) target(options Options) *flat.Target {
	target := &flat.Target{
		Title: "LLVM", IndexWidth: cmp.Or(options.IndexWidth, p.indexWidth()),
		Space: space, ForeignSpace: &flat.Pointer{},
		Rules: Rules(options), Refusals: refusals,
	}
	if layout := p.dataLayout(); layout != "" {
		target.DataLayout = flat.ParseDataLayout(layout)
	}
	target.Rules["builtin.module"] = p.lowerModule
	for _, name := range []string{"memref.memory_space_cast", "memref.alloc", "memref.alloca", "memref.get_global"} {
		target.Rules[name] = notingGPUSpaces(target.Rules[name])
	}
	return target
}

var refusals = flat.Refusals("upstream has no lowering for DMA either; a backend of your own must take it",
	map[string]string{
		"gpu":    "it runs on a GPU; use the spirv or amdgpu target",
		"amdgpu": "it runs on a GPU; use the amdgpu target",
		"rocdl":  "it runs on a GPU; use the amdgpu target",
	})

// Rules returns the rules of every target that goes through LLVM IR.
func Rules(options Options) map[string]flat.Rule {
	calls, heap := convention{bare: options.BarePointers}, heap{alignedAlloc: options.AlignedAlloc}
	all := map[string]flat.Rule{
		"func.func": calls.function, "func.return": calls.leave,
		"func.call": calls.call, "func.call_indirect": calls.call,
		"memref.alloc": heap.alloc, "memref.realloc": heap.realloc, "memref.expand_shape": flat.ExpandRule(true),
	}
	maps.Copy(all, rules)
	return all
}

// rules holds those that no option changes. Each file adds its own from init.
var rules = map[string]flat.Rule{}

func register(more map[string]flat.Rule) { maps.Copy(rules, more) }

// GPUSpaces numbers #gpu.address_space as the GPU lowerings do.
var GPUSpaces = map[string]int{"global": 1, "workgroup": 3, "private": 5}

func space(attr ir.Attr) (int, error) {
	if n, ok := attr.(ir.IntAttr); attr == nil || ok && n.Value >= 0 && n.Value < 1<<24 {
		return int(n.Value), nil
	}
	if n := gpuSpace(attr); n > 0 {
		return n, nil
	}
	return 0, fmt.Errorf("the memory space %s has no number", attr)
}

func gpuSpace(attr ir.Attr) int {
	return GPUSpaces[dialect.GPUAddressSpace.Get(attr, "value").Text()]
}

func notingGPUSpaces(rule flat.Rule) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) {
		rule(b, op)
		for _, t := range append(ir.UseTypes(op.Uses), op.Result().Type) {
			if n := gpuSpace(ir.SpaceOf(t)); n > 0 {
				b.Notef("%s has no number on the plain LLVM target, so upstream 22 fails here; "+
					"a GPU lowering maps it to %d, as this does", ir.SpaceOf(t), n)
			}
		}
	}
}
