package upstream

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

var finish = named("spirv-lower-abi-attrs", "spirv-update-vce")

var capability = lazyregexp.New(`^\w+$`)

// needFolding are the ops that upstream converts only after it has folded or expanded them.
var needFolding = []string{
	"memref.subview", "memref.expand_shape", "memref.collapse_shape", "memref.cast",
	"affine.", "arith.ceildiv", "arith.floordiv", "linalg.", "complex.",
}

// toSPIRV lowers each gpu.module, or where there is none, the section's functions.
func (r *run) toSPIRV() error {
	if err := r.checkCapabilities(); err != nil {
		return err
	}
	if r.Pipeline != "" {
		return r.throughUsersSPIRVPasses()
	}
	printed, err := r.simplified()
	if err != nil {
		return err
	}
	env := r.targetEnv(printed)
	if modules := cutOut(printed, "gpu.module"); modules != nil {
		return r.each(modules, func(module string) error { return r.fromKernels(module, env) })
	}
	return r.fromFunctions(printed, env)
}

func (r *run) throughUsersSPIRVPasses() error {
	printed, err := r.usersPipeline()
	if err != nil {
		return err
	}
	if modules := cutOut(printed, "spirv.module"); modules != nil {
		return r.each(modules, r.fromDialect)
	}
	if r.Form != "mlir" {
		r.Out.Gapf(r.orStart(r.Focus), "the pipeline makes no spirv.module")
	}
	if r.Form != "binary" {
		r.emit("mlir", r.dialectLines(printed))
	}
	return nil
}

// simplified prints the input with only such ops as the conversions take.
func (r *run) simplified() (string, error) {
	input, err := r.bufferized()
	if err != nil {
		return "", err
	}
	printed, err := r.opt(input)
	if err != nil || !mentions(printed, needFolding...) {
		return printed, err
	}
	return r.apply(printed, simplification)
}

var simplification = named(
	"convert-linalg-to-loops", "convert-complex-to-standard", "fold-memref-alias-ops",
	"affine-expand-index-ops", "lower-affine", "arith-expand", "canonicalize",
)

func (o Options) checkCapabilities() error {
	for _, name := range o.Capabilities {
		if !capability.MatchString(name) {
			return fmt.Errorf("%s is no capability's name", source.Quote(name))
		}
	}
	return nil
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
	version, capabilities, extensions := r.defaultEnv()
	return fmt.Sprintf("%s<#spirv.vce<%s, [%s], [%s]>, #spirv.resource_limits<>>",
		name, version, ir.Join(capabilities), ir.Join(extensions))
}

func (o Options) defaultEnv() (version string, capabilities, extensions []string) {
	if o.Client == "opencl" {
		capabilities = []string{"Kernel", "Addresses", "Int8", "Int16", "Int64", "Vector16"}
		return "v1.0", append(capabilities, o.Capabilities...), nil
	}
	capabilities = []string{"Shader"}
	if o.IndexWidth == 64 {
		capabilities = append(capabilities, "Int64")
	}
	extensions = []string{"SPV_KHR_storage_buffer_storage_class", "SPV_KHR_8bit_storage", "SPV_KHR_16bit_storage"}
	return "v1.3", append(capabilities, o.Capabilities...), extensions
}

func (r *run) kernelPipeline() string {
	finishing := r.nested("spirv.module", finish)
	return strings.Join([]string{
		r.nested("gpu.module", named("convert-math-to-spirv")),
		r.listed(with("convert-gpu-to-spirv", option(r.IndexWidth == 64, "use-64bit-index"))),
		// The result stands beside the gpu.module for Vulkan, and in it for OpenCL.
		finishing, "gpu.module(" + finishing + ")",
	}, ",")
}

func functionPasses(client string) []pass {
	return slices.Concat(
		with("map-memref-spirv-storage-class", "client-api="+client),
		named("convert-memref-to-spirv", "convert-scf-to-spirv", "convert-vector-to-spirv", "convert-complex-to-spirv"),
		named("convert-math-to-spirv", "convert-index-to-spirv", "convert-ub-to-spirv", "convert-cf-to-spirv"),
		named("convert-arith-to-spirv", "convert-func-to-spirv", "reconcile-unrealized-casts"),
	)
}

func (r *run) fromKernels(module, env string) error {
	module, resources := cutResources(module)
	container := "module attributes {gpu.container_module, spirv.target_env = " + env + "} {\n" + module + "}\n"
	printed, err := r.opt(container+resources, pipelineFlag(r.kernelPipeline()))
	if err != nil {
		return err
	}
	return r.each(cutOut(printed, "spirv.module"), r.fromDialect)
}

// fromFunctions makes the spirv.module itself, as no pass does that for plain functions.
func (r *run) fromFunctions(module, env string) error {
	vce, ok := dialect.VerCapExt.Read(dialect.TargetEnv.Get(ir.Param(env).Attr(), "triple").Attr())
	if !ok {
		return fmt.Errorf("the target environment %s has no version and capabilities", source.Quote(env))
	}
	client, model := "vulkan", "Logical GLSL450"
	capabilities := vce["capabilities"].Items()
	if slices.Contains(capabilities, "Kernel") && !slices.Contains(capabilities, "Shader") {
		client, model = "opencl", "Physical32 OpenCL"
	}
	if r.IndexWidth == 64 {
		r.Out.Notef(r.orStart(source.Span{}), "upstream's passes for plain functions keep an index 32 bits wide")
	}
	printed, err := r.apply(withHead("module attributes {spirv.target_env = "+env+"}", module), functionPasses(client))
	if err != nil {
		return err
	}
	if err := r.converted(printed, "spirv"); err != nil {
		return err
	}
	head, passes := "spirv.module "+model+" attributes {spirv.target_env = "+env+"}", finish
	if !strings.Contains(printed, "spirv.entry_point_abi") {
		head = fmt.Sprintf("spirv.module %s requires #spirv.vce<%s, [%s], %s>",
			model, vce["version"], ir.Join(append(capabilities, "Linkage")), vce["extensions"])
		passes = nil
	}
	pipeline := "--pass-pipeline=" + r.nested("spirv.module", passes)
	printed, err = r.opt(withHead(head, printed), "--no-implicit-module", pipeline)
	if err != nil {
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
