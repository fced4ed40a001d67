package upstream

import (
	"cmp"
	"fmt"
	"regexp"

	"memref-lsp/lower/amdgpu/llc"
	"memref-lsp/parser/source"
)

var (
	chipName   = regexp.MustCompile(`^gfx[0-9a-f]{3,4}$`)
	dataLayout = regexp.MustCompile(`^gpu\.module .*(llvm\.data_layout = "[^"]*")`)
)

// IsChipName reports whether a text has the form of a chip's name. Only the tools can say whether they know it.
func IsChipName(name string) bool { return chipName.MatchString(name) }

// toAMDGPU lowers each gpu.module through ROCDL. Where there is none, the whole section counts as one.
func (r *run) toAMDGPU() error {
	if r.Chip = cmp.Or(r.Chip, "gfx942"); !chipName.MatchString(r.Chip) {
		return fmt.Errorf("%s is no chip's name, as gfx942 is", source.Quote(r.Chip))
	}
	if r.Form == "access" {
		r.Form, r.Out.Form = "ir", "ir"
		r.Out.Notef(r.orStart(r.Focus), "upstream's tools list no accesses, so this is their LLVM IR")
	}
	printed, err := r.opt(r.input.String(), "--gpu-kernel-outlining")
	if err != nil {
		return err
	}
	modules := cutOut(printed, "gpu.module")
	if modules == nil {
		modules = []string{withHead("gpu.module @kernels", printed)}
	}
	return r.each(modules, r.throughROCDL)
}

func (r *run) throughROCDL(module string) error {
	printed, err := r.opt(module, fmt.Sprintf("--pass-pipeline=builtin.module(gpu.module("+
		"amdgpu-emulate-atomics{chipset=%s},convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,"+
		"amdgpu-resolve-strided-metadata,affine-expand-index-ops,lower-affine,convert-scf-to-cf,"+
		"convert-gpu-to-rocdl{%s%schipset=%[1]s},reconcile-unrealized-casts))",
		r.Chip, r.widthOption(), option(r.BarePointers, "use-bare-ptr-memref-call-conv")))
	if err != nil {
		return err
	}
	return r.each(cutOut(printed, "gpu.module"), r.fromROCDL)
}

func (r *run) fromROCDL(module string) error {
	head := "module"
	if match := dataLayout.FindStringSubmatch(module); match != nil {
		head += " attributes {" + match[1] + "}"
	}
	module = withHead(head, module)
	if err := r.converted(module, "llvm", "rocdl"); err != nil {
		return err
	}
	plain, debug, err := r.toIR(module)
	if err != nil {
		return err
	}
	if r.Form == "ir" {
		r.emit("llvm", r.irOrigins(debug).lend(plain, irKind))
		return nil
	}
	compiler, err := llc.Find(r.ctx, r.Tools, r.Chip)
	if err != nil {
		return err
	}
	if plain, err = compiler.Compile(r.ctx, plain); err != nil {
		return err
	}
	debug, _ = compiler.Compile(r.ctx, debug, "-disable-verify") // llc rejects its own copy of the debug information of fat pointers
	r.emit("amdgpu", r.isaOrigins(debug).lend(plain, isaKind))
	return r.ctx.Err()
}
