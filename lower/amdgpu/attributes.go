package amdgpu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// What LLVM is told of a function: its chip, the size of its workgroups, and the attributes of the rocdl dialect.

const (
	flatSizeKey = "amdgpu-flat-work-group-size"
	uniformKey  = "uniform-work-group-size"
)

var functionAttrs = map[string]flat.AttrRule{
	"rocdl.flat_work_group_size": func(b *flat.Builder, f *flat.Function, value ir.Attr) {
		f.SetAttribute(flatSizeKey, string(attrOfKind[ir.StringAttr](b, value, `a string such as "1,256"`)))
	},
	"rocdl.waves_per_eu": func(b *flat.Builder, f *flat.Function, value ir.Attr) {
		f.SetAttribute("amdgpu-waves-per-eu", fmt.Sprint(attrOfKind[ir.IntAttr](b, value, "an integer").Value))
	},
	"rocdl.uniform_work_group_size": carryBool(uniformKey),
	"rocdl.unsafe_fp_atomics":       carryBool("amdgpu-unsafe-fp-atomics"),

	// These two only have their kinds checked here, as they meet with other attributes in describeWorkgroups.
	"rocdl.max_flat_work_group_size": func(b *flat.Builder, _ *flat.Function, value ir.Attr) {
		attrOfKind[ir.IntAttr](b, value, "an integer")
	},
	"rocdl.reqd_work_group_size": func(b *flat.Builder, _ *flat.Function, value ir.Attr) {
		attrOfKind[*ir.DenseArray](b, value, "an array<i32: x, y, z>")
	},
}

func carryBool(key string) flat.AttrRule {
	return func(b *flat.Builder, f *flat.Function, value ir.Attr) {
		isSet := attrOfKind[ir.IntAttr](b, value, "true or false").Value != 0
		f.SetAttribute(key, strconv.FormatBool(isSet))
	}
}

func attrOfKind[T ir.Attr](b *flat.Builder, value ir.Attr, noun string) T {
	typed, ok := value.(T)
	if !ok {
		b.Refuse("one of its rocdl attributes must be %s, not %s", noun, value)
	}
	return typed
}

// describe gives the function that the current op has become what no single attribute decides.
func (g gpu) describe(b *flat.Builder, f *flat.Function, isKernel bool) {
	setDefault := func(key, value string) {
		if value != "" && !f.HasAttribute(key) {
			f.SetAttribute(key, value)
		}
	}
	g.describeWorkgroups(b, f, isKernel)
	if isKernel {
		g.checkWorkgroupMemory(b, b.Op)
		f.Convention, f.Private = "amdgpu_kernel", false
		setDefault(flatSizeKey, "1,256") // as in upstream
		setDefault(uniformKey, "true")
	}
	setDefault("target-features", g.features(b.Op))
	setDefault("target-cpu", g.Name)
}

// describeWorkgroups gives the range of sizes, and the one size if that is known.
func (g gpu) describeWorkgroups(b *flat.Builder, f *flat.Function, isKernel bool) {
	if size := g.launchableSize(b); size != nil && requiresSize(b.Op, isKernel) {
		required := fmt.Sprintf("!reqd_work_group_size !{i32 %d, i32 %d, i32 %d}", size[0], size[1], size[2])
		f.Attributes = append(f.Attributes, required)
		f.SetAttribute(flatSizeKey, fmt.Sprintf("%d,%[1]d", size[0]*size[1]*size[2]))
	}
	if most, given := b.Op.Int("rocdl.max_flat_work_group_size"); given { // as in upstream, this wins
		f.SetAttribute(flatSizeKey, fmt.Sprintf("1,%d", most))
	}
}

// requiresSize reports whether LLVM is told the size that is known of a function's workgroups.
// Where it is not, the size only bounds the ids, as in upstream.
func requiresSize(function *ir.Op, isKernel bool) bool {
	switch {
	case function.Attr("rocdl.reqd_work_group_size") != nil:
		return true
	case function.Is("gpu.func") && function.Attr("known_block_size") == nil:
		return isKernel && function.Attr("gpu.known_block_size") == nil
	}
	return isKernel
}

// noteDepartures covers the attributes that we act on, and upstream does not.
func noteDepartures(b *flat.Builder, function *ir.Op) {
	if function.Is("func.func") && dialect.IsKernel(function) {
		b.Notef("gpu.kernel makes this a kernel; upstream 22 makes a device function of any func.func")
	}
	if function.Is("gpu.func") && function.Attr("llvm.linkage") != nil {
		b.Notef("llvm.linkage is applied here; upstream 22 ignores it on a gpu.func")
	}
}

// launchableSize returns the size of the current op's workgroups, if that is known and the chip allows it.
func (g gpu) launchableSize(b *flat.Builder) []int64 {
	size := dialect.BlockSize(b.Op)
	if size == nil {
		return nil
	}
	product := fmt.Sprintf("%d * %d * %d", size[0], size[1], size[2])
	if slices.Max(size) > chip.MaxThreads || size[0]*size[1]*size[2] > chip.MaxThreads {
		b.Notef("a workgroup of %s threads cannot be launched, as %s allows %d", product, g.Name, chip.MaxThreads)
		return nil
	}
	if foreign, attribute := dialect.ForeignBlockSize(b.Op); slices.Equal(foreign, size) {
		b.Notef("the workgroup size of %s is taken from %s", product, attribute)
	}
	return size
}

// targetFor returns the #rocdl.target by which a gpu.module is compiled for this chip, or nil.
func (g gpu) targetFor(module *ir.Op) ir.Attr {
	if module == nil {
		return nil
	}
	targets, _ := module.Attr("targets").(*ir.ArrayAttr)
	if targets == nil {
		return nil
	}
	for _, target := range targets.Items {
		if dialect.ROCDLTarget.Get(target, "chip").Text() == g.Name {
			return target
		}
	}
	return nil
}

// features returns those that the module around op turns on or off, as in "+wavefrontsize64".
func (g gpu) features(op *ir.Op) string {
	return dialect.ROCDLTarget.Get(g.targetFor(enclosingGPUModule(op)), "features").Text()
}

// wave returns the number of lanes in the waves that run op.
func (g gpu) wave(op *ir.Op) int {
	if g.Chip != chip.GFX1250 && strings.Contains(g.features(op), "+wavefrontsize64") {
		return 64
	}
	return g.Wave
}

// noteTargetOptions names the parameters of a module's #rocdl.target that the preview does not follow.
func (g gpu) noteTargetOptions(b *flat.Builder, module *ir.Op) {
	defaults := map[string]string{"O": "2", "triple": Triple}
	var unused []string
	for _, name := range []string{"O", "triple", "abi", "flags", "link"} {
		if value := dialect.ROCDLTarget.Get(g.targetFor(module), name); value != "" && value.Text() != defaults[name] {
			unused = append(unused, name)
		}
	}
	if len(unused) > 0 && !b.Module.Partial {
		b.Notef("only the chip and the features of its #rocdl.target are used; --gpu-module-to-binary also reads %s",
			strings.Join(unused, ", "))
	}
}
