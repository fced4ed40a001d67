package upstream

import (
	"fmt"
	"strings"
)

// toLLVM is upstream's standard pipeline.
func (r *run) toLLVM() error {
	width := r.widthOption()
	printed, err := r.opt(r.input.String(),
		"--convert-linalg-to-loops", "--expand-realloc", "--convert-vector-to-scf", "--expand-strided-metadata",
		"--affine-expand-index-ops", "--lower-affine", "--arith-expand", "--convert-scf-to-cf",
		"--convert-vector-to-llvm", "--convert-math-to-llvm",
		flag("convert-index-to-llvm", width), flag("convert-arith-to-llvm", width),
		flag("finalize-memref-to-llvm", width, option(r.AlignedAlloc, "use-aligned-alloc")),
		flag("convert-func-to-llvm", width, option(r.BarePointers, "use-bare-ptr-memref-call-conv")),
		flag("convert-cf-to-llvm", width), flag("convert-ub-to-llvm", width), "--reconcile-unrealized-casts")
	if err != nil {
		return err
	}
	if err := r.converted(printed, "llvm"); err != nil {
		return err
	}
	if r.Form == "mlir" {
		r.emit("mlir", r.dialectLines(printed))
		return nil
	}
	plain, debug, err := r.toIR(printed)
	if err == nil {
		r.emit("llvm", r.irOrigins(debug).lend(plain, irKind))
	}
	return err
}

// toIR translates the LLVM dialect as it is, and again with debug information.
func (r *run) toIR(dialect string) (plain, debug string, err error) {
	if plain, err = r.translate(dialect, "--mlir-to-llvmir"); err != nil {
		return "", "", err
	}
	// The twin serves only the source map, so a preview does without if it cannot be made.
	if scoped, err := r.opt(dialect, "--ensure-debug-info-scope-on-llvm-func"); err == nil {
		debug, _ = r.translate(scoped, "--mlir-to-llvmir")
	}
	return plain, debug, r.ctx.Err()
}

func (o Options) widthOption() string {
	return option(o.IndexWidth != 0, fmt.Sprintf("index-bitwidth=%d", o.IndexWidth))
}

func option(wanted bool, text string) string {
	if wanted {
		return text + " "
	}
	return ""
}

func flag(pass string, options ...string) string {
	return strings.TrimRight("--"+pass+"="+strings.Join(options, ""), "= ")
}
