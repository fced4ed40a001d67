package upstream

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/amdgpu/llc"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

var (
	chipName   = lazyregexp.New(`^gfx[0-9a-f]{3,4}$`)
	dataLayout = lazyregexp.New(`^(?:gpu\.)?module .*(llvm\.data_layout = "[^"]*")`)
)

// IsChipName reports whether a text has the form of a chip's name. Only the tools can say whether they know it.
func IsChipName(name string) bool { return chipName.MatchString(name) }

func notAChip(name string) error {
	return fmt.Errorf("%s is no chip's name, as gfx942 is", source.Quote(name))
}

// toAMDGPU lowers each gpu.module through ROCDL. Where there is none, the whole section counts as one.
func (r *run) toAMDGPU() error {
	if !IsChipName(r.Chip) {
		return notAChip(r.Chip)
	}
	if r.Form == "access" {
		r.Form, r.Out.Form = "ir", "ir"
		r.Out.Notef(r.orStart(r.Focus), "upstream's tools list no accesses, so this is their LLVM IR")
	}
	if r.Pipeline != "" {
		printed, err := r.usersPipeline()
		if err != nil {
			return err
		}
		return r.each(deviceModules(printed), r.fromROCDL)
	}
	input, err := r.bufferized()
	if err != nil {
		return err
	}
	printed, err := r.apply(input, named("gpu-kernel-outlining"))
	if err != nil {
		return err
	}
	return r.each(deviceModules(printed), r.throughROCDL)
}

func deviceModules(printed string) []string {
	if modules := cutOut(printed, "gpu.module"); modules != nil {
		return modules
	}
	return []string{withHead("gpu.module @kernels", printed)}
}

func (r *run) throughROCDL(module string) error {
	var err error
	if mentions(module, "vector.mask", "vector.multi_reduction") {
		module, err = r.inFunction(module, vectorPasses)
		if err != nil {
			return err
		}
	}
	printed, err := r.opt(module, pipelineFlag(r.nested("gpu.module", r.rocdlPasses(module))))
	if err != nil {
		return err
	}
	return r.each(cutOut(printed, "gpu.module"), r.fromROCDL)
}

func (o Options) rocdlPasses(module string) []pass {
	chipset := "chipset=" + o.Chip
	var wide []pass
	if mentions(module, "complex.") {
		wide = named("convert-complex-to-standard", "convert-complex-to-llvm")
	}
	if mentions(module, loweredOnTheWayToLLVM...) {
		wide = append(wide, pass{name: "convert-vector-to-llvm"})
	}
	return slices.Concat(
		with("amdgpu-emulate-atomics", chipset),
		named("convert-linalg-to-loops"),
		with("convert-vector-to-scf", "full-unroll"), // else it takes a stack buffer in the wrong address space
		named("expand-strided-metadata", "amdgpu-resolve-strided-metadata"),
		named("affine-expand-index-ops", "lower-affine", "arith-expand", "convert-scf-to-cf"),
		wide,
		with("convert-gpu-to-rocdl", chipset, o.widthOption(), option(o.BarePointers, "use-bare-ptr-memref-call-conv")),
		named("reconcile-unrealized-casts"),
	)
}

// loweredOnTheWayToLLVM are the vector ops that convert-vector-to-llvm rewrites, and convert-gpu-to-rocdl leaves.
var loweredOnTheWayToLLVM = []string{
	"vector.contract", "vector.outerproduct", "vector.transpose", "vector.transfer_", "vector.shape_cast",
	"vector.broadcast", "vector.create_mask", "vector.constant_mask", "vector.insert_strided_slice",
	"vector.extract_strided_slice", "vector.gather", "vector.step", "vector.interleave", "vector.bitcast",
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
	return r.compile(plain, debug)
}

func (r *run) compile(plain, debug string) error {
	compiler, err := llc.Find(r.ctx, r.Tools, r.Chip)
	if err != nil {
		return err
	}
	assembly, err := compiler.Compile(r.ctx, plain)
	if err != nil {
		return err
	}
	// llc rejects its own copy of the debug information of fat pointers.
	twin, _ := compiler.Compile(r.ctx, debug, "-disable-verify")
	r.emit("amdgpu", append(r.summaryLines(assembly), r.isaOrigins(twin).lend(assembly, isaKind)...))
	return r.ctx.Err()
}

// summaryLines puts each function's figures on top, as the native engine does.
func (r *run) summaryLines(assembly string) (lines []listing.Line) {
	names := map[string]source.Span{}
	for _, function := range dialect.FunctionsIn(r.Section.Root) {
		names[function.SymbolName()] = function.NameSpan()
	}
	for _, summary := range llc.Summaries(assembly) {
		text := fmt.Sprintf("; %s: %s", lex.SymbolToken(summary.Function), summary)
		lines = append(lines, listing.Line{Text: text, From: names[summary.Function]})
	}
	return append(lines, listing.Line{})
}
