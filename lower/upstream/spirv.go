package upstream

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"memref-lsp/lower/tool"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

const finish = "spirv-lower-abi-attrs,spirv-update-vce"

var (
	needsFolding = regexp.MustCompile(`\b(memref\.(subview|expand_shape|collapse_shape|cast)|affine\.\w+|arith\.(ceil|floor)div\w+) `)
	triple       = regexp.MustCompile(`#spirv\.vce<(v1\.\d), \[([\w, ]*)\], (\[[\w, ]*\])>`)
	capability   = regexp.MustCompile(`^\w+$`)
)

// toSPIRV lowers each gpu.module, or where there is none, the section's functions.
func (r *run) toSPIRV() error {
	if i := slices.IndexFunc(r.Capabilities, func(c string) bool { return !capability.MatchString(c) }); i >= 0 {
		return fmt.Errorf("%s is no capability's name", source.Quote(r.Capabilities[i]))
	}
	var passes []string
	if needsFolding.MatchString(r.input.String()) {
		passes = []string{"--fold-memref-alias-ops", "--affine-expand-index-ops", "--lower-affine", "--arith-expand", "--canonicalize"}
	}
	printed, err := r.opt(r.input.String(), passes...)
	if err != nil {
		return err
	}
	env := r.targetEnv(printed)
	if modules := cutOut(printed, "gpu.module"); modules != nil {
		return r.each(modules, func(module string) error { return r.fromKernels(module, env) })
	}
	return r.fromFunctions(printed, env)
}

// targetEnv returns the top module's environment, or else the one that the options describe.
func (r *run) targetEnv(printed string) string {
	const name = "#spirv.target_env"
	head, _, _ := strings.Cut(printed, "\n")
	if at := strings.Index(head, name+"<"); at >= 0 {
		lexer := lex.Lexer{Src: head, Pos: at + len(name)}
		lexer.SkipGroup(lex.DialectBody)
		return head[at:lexer.Pos]
	}
	version, capabilities, extensions := "v1.3", []string{"Shader"}, "SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, SPV_KHR_16bit_storage"
	if r.Client == "opencl" {
		version, capabilities, extensions = "v1.0", []string{"Kernel", "Addresses", "Int8", "Int16", "Int64", "Vector16"}, ""
	} else if r.IndexWidth == 64 {
		capabilities = append(capabilities, "Int64")
	}
	return fmt.Sprintf("%s<#spirv.vce<%s, [%s], [%s]>, #spirv.resource_limits<>>",
		name, version, strings.Join(append(capabilities, r.Capabilities...), ", "), extensions)
}

func (r *run) fromKernels(module, env string) error {
	module, resources := cutResources(module)
	// The result stands beside the gpu.module for Vulkan, and in it for OpenCL.
	printed, err := r.opt("module attributes {gpu.container_module, spirv.target_env = "+env+"} {\n"+module+"}\n"+resources,
		fmt.Sprintf("--pass-pipeline=builtin.module(convert-gpu-to-spirv{use-64bit-index=%t},spirv.module(%s),gpu.module(spirv.module(%[2]s)))",
			r.IndexWidth == 64, finish))
	if err != nil {
		return err
	}
	return r.each(cutOut(printed, "spirv.module"), r.fromDialect)
}

// fromFunctions makes the spirv.module itself, as no pass does that for plain functions.
func (r *run) fromFunctions(module, env string) error {
	vce := triple.FindStringSubmatch(env)
	if vce == nil {
		return fmt.Errorf("the target environment %s has no version and capabilities", source.Quote(env))
	}
	client, model := "vulkan", "Logical GLSL450"
	if capabilities := strings.Split(vce[2], ", "); slices.Contains(capabilities, "Kernel") && !slices.Contains(capabilities, "Shader") {
		client, model = "opencl", "Physical32 OpenCL"
	}
	if r.IndexWidth == 64 {
		r.Out.Notef(r.orStart(source.Span{}), "upstream's passes for plain functions keep an index 32 bits wide")
	}
	printed, err := r.opt(withHead("module attributes {spirv.target_env = "+env+"}", module),
		"--map-memref-spirv-storage-class=client-api="+client, "--convert-memref-to-spirv", "--convert-scf-to-spirv",
		"--convert-vector-to-spirv", "--convert-math-to-spirv", "--convert-index-to-spirv", "--convert-ub-to-spirv", "--convert-cf-to-spirv",
		"--convert-arith-to-spirv", "--convert-func-to-spirv", "--reconcile-unrealized-casts")
	if err == nil {
		err = r.converted(printed, "spirv")
	}
	if err != nil {
		return err
	}
	head, passes := "spirv.module "+model+" attributes {spirv.target_env = "+env+"}", finish
	if !strings.Contains(printed, "spirv.entry_point_abi") {
		head, passes = fmt.Sprintf("spirv.module %s requires #spirv.vce<%s, [%s, Linkage], %s>", model, vce[1], vce[2], vce[3]), ""
	}
	if printed, err = r.opt(withHead(head, printed), "--no-implicit-module", "--pass-pipeline=spirv.module("+passes+")"); err != nil {
		return err
	}
	return r.fromDialect(printed)
}

func (r *run) fromDialect(module string) error {
	lines := r.dialectLines(module)
	if r.Form == "mlir" {
		r.emit("mlir", lines)
		return nil
	}
	binary, err := r.translate(module, "--no-implicit-module", "--serialize-spirv")
	switch {
	case err != nil:
		return err
	case r.Form == "binary" && r.Out.Binary != nil:
		return errors.New("a binary holds one module, and this file has several; choose one function, or emit asm")
	case r.Form == "binary":
		r.Out.Language, r.Out.Binary = "spirv", []byte(binary)
		return nil
	}
	assembly, err := r.call(tool.SPIRVDis, binary, "--no-color", "-")
	if err == nil {
		r.emit("spirv", spirvOrigins(lines).lend(assembly, asmKind))
	}
	return err
}
