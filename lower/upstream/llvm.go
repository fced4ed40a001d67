package upstream

import "slices"

// toLLVM is upstream's standard pipeline.
func (r *run) toLLVM() error {
	printed, err := r.throughLLVMPasses()
	if err != nil {
		return err
	}
	if r.Pipeline == "" || r.Form != "mlir" { // the user's own may mean to stop early
		if err := r.converted(printed, "llvm"); err != nil {
			return err
		}
	}
	if r.Form == "mlir" {
		r.emit("mlir", r.dialectLines(printed))
		return nil
	}
	plain, debug, err := r.toIR(printed)
	if err != nil {
		return err
	}
	r.emit("llvm", r.irOrigins(debug).lend(plain, irKind))
	return nil
}

func (r *run) throughLLVMPasses() (string, error) {
	if r.Pipeline != "" {
		return r.usersPipeline()
	}
	input, err := r.bufferized()
	if err != nil {
		return "", err
	}
	return r.apply(input, r.llvmPasses())
}

func (o Options) llvmPasses() []pass {
	width := o.widthOption()
	return slices.Concat(
		named("convert-linalg-to-loops", "expand-realloc"),
		vectorPasses,
		named("convert-vector-to-scf", "expand-strided-metadata"),
		named("convert-complex-to-standard", "convert-complex-to-llvm"),
		named("affine-expand-index-ops", "lower-affine", "arith-expand", "convert-scf-to-cf"),
		named("convert-vector-to-llvm", "convert-math-to-llvm"),
		with("convert-index-to-llvm", width),
		with("convert-arith-to-llvm", width),
		with("finalize-memref-to-llvm", width, option(o.AlignedAlloc, "use-aligned-alloc")),
		with("convert-func-to-llvm", width, option(o.BarePointers, "use-bare-ptr-memref-call-conv")),
		with("convert-cf-to-llvm", width),
		with("convert-ub-to-llvm", width),
		named("reconcile-unrealized-casts"),
	)
}

// toIR translates the LLVM dialect as it is, and again with debug information.
func (r *run) toIR(dialect string) (plain, debug string, err error) {
	plain, err = r.translate(dialect, "--mlir-to-llvmir")
	if err != nil {
		return "", "", err
	}
	// The twin serves only the source map, so a preview does without if it cannot be made.
	if scoped, err := r.opt(dialect, "--ensure-debug-info-scope-on-llvm-func"); err == nil {
		debug, _ = r.translate(scoped, "--mlir-to-llvmir")
	}
	return plain, debug, r.ctx.Err()
}
