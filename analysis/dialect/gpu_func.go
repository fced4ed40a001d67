package dialect

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// rocdlKernelAttrs are what the AMDGPU target reads from a kernel.
var rocdlKernelAttrs = attrs{
	maybe("rocdl.flat_work_group_size", suchAs(stringAttr, `"1,1024"`)),
	maybe("rocdl.max_flat_work_group_size", suchAs(i32Attr, "1024 : i32")),
	maybe("rocdl.reqd_work_group_size", suchAs(i32ArrayAttr, "array<i32: 64, 1, 1>")),
	maybe("rocdl.waves_per_eu", suchAs(i32Attr, "2 : i32")),
	maybe("rocdl.uniform_work_group_size", boolAttr),
	maybe("rocdl.unsafe_fp_atomics", boolAttr),
}

func gpuFuncOps() (ops defs) {
	sizesAttr := untypedAttr("an array<i32: x, y, z>", i32ArrayAttr.Predicate, ir.Length(len(gpuAxes)))
	sizesAttr.Examples = []string{"array<i32: 64, 1, 1>"}
	ops.add(&ir.Def{
		Name:        "gpu.module",
		Discardable: attrs{targetEnv},
		Summary:     "Holds the code that is compiled for a device.",
		Format:      "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion",
		Attrs: attrs{
			required("sym_name", symbolNameAttr), maybe("offloadingHandler", anyAttr),
			maybe("targets", oneOrMoreAttrs("targets")),
		},
		Regions: []ir.RegionDef{{Name: "bodyRegion", OneBlock: true, Args: noArguments}},
		Traits:  ir.Isolated | ir.SymbolTable | ir.Symbol | ir.Graph | ir.SharesStack,
		Verify:  checkVisibility,
	}, &ir.Def{
		Name:    "gpu.binary",
		Summary: "Holds device code that is already compiled, one object for each target.",
		Usage:   `@name (<#handler>)? [#gpu.object<#rocdl.target, "code">]`,
		Read:    readGPUBinary,
		Attrs: attrs{
			required("sym_name", symbolNameAttr), maybe("offloadingHandler", anyAttr),
			required("objects", oneOrMoreAttrs("objects")),
		},
		Traits: ir.Symbol,
		Verify: checkVisibility,
	}, &ir.Def{
		Name:    "gpu.func",
		Summary: "Defines a function of the device, which the host may launch if it is a kernel.",
		Usage:   "@name(%arg: type) (workgroup(%shared : type))? (private(%own : type))? kernel { ... }",
		Read:    readGPUFunc,
		Attrs: append(attrs{
			maybe("gpu.kernel", suchAs(unitAttr)), maybe("workgroup_attributions", i64Attr),
			maybe("workgroup_attrib_attrs", arrayAttr), maybe("private_attrib_attrs", arrayAttr),
			maybe("known_block_size", sizesAttr), maybe("known_grid_size", sizesAttr),
			maybe("known_cluster_size", sizesAttr),
		}, functionAttrs...),
		Regions:     []ir.RegionDef{{Name: "body", Args: gpuFuncArgTypes}},
		Traits:      ir.Isolated | ir.Symbol | ir.AffineScope | ir.FunctionLike | ir.StackScope | ir.Attributions,
		Parents:     []string{"gpu.module"},
		Discardable: append(attrs{entryPointABI}, rocdlKernelAttrs...),
		ArgAttrs:    pointerAttrs,
		Build:       buildGPUFunc,
		Verify:      verifyGPUFunc,
	}, &ir.Def{
		Name:     "gpu.return",
		Summary:  "Leaves the device's function with the given results.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: valueDefs{variadic("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
		Parents:  []string{"gpu.func"},
		Verify:   VerifyReturn,
	})
	return ops
}

func oneOrMoreAttrs(noun string) ir.AttrKind {
	return untypedAttr("a list of one or more "+noun, ir.Items{Are: ir.IsA[ir.DialectAttr]{}}, ir.Not{Of: ir.Length(0)})
}

func readGPUBinary(r *parser.Reader) {
	r.Definition("sym_name")
	if r.Accept("<") {
		r.Attribute("offloadingHandler")
		r.Expect(">")
	}
	r.AttrDict()
	r.UntypedAttribute("objects")
}

// IsKernel reports whether the host may launch a function.
func IsKernel(function *ir.Op) bool {
	laterName := function.Is("gpu.func") && function.Flag("kernel")
	return laterName || function.Flag("gpu.kernel")
}

// Attributions returns the buffers that a gpu.func or a gpu.launch gives its
// body: those that a workgroup shares, and those that each thread has to itself.
func Attributions(op *ir.Op) (workgroup, private []ir.Value) {
	args := op.Region("body").Entry().Args
	if op.Is("gpu.launch") {
		args = args[launchArgs(op):]
	} else {
		args = args[len(Signature(op).Inputs):]
	}
	count, _ := op.Int("workgroup_attributions")
	count = min(max(count, 0), int64(len(args)))
	return args[:count], args[count:]
}

func readGPUFunc(r *parser.Reader) {
	readSignature(r)
	readAttributions(r, func(list string) { readEntryAttrs(r, list+"_attrib_attrs") })
	r.Flag("gpu.kernel", "kernel")
	r.KeywordAttrDict()
	r.Region("body")
}

// readAttributions reads "workgroup(%a: T) private(%b: T)", and calls after with the list's name after each entry.
func readAttributions(r *parser.Reader, after func(list string)) {
	for _, list := range []string{"workgroup", "private"} {
		word := r.Peek()
		if !r.Accept(list) {
			continue
		}
		count := r.List("(", ")", func() {
			r.TypedBinding("body")
			after(list)
			r.OptionalLocation()
		})
		if list == "workgroup" {
			r.Add(parser.Integer, "workgroup_attributions", word.Span(), strconv.Itoa(count))
		}
	}
}

func buildGPUFunc(b *ir.Builder) {
	if len(b.Types("arg_attrs")) > 0 {
		b.Errorf(b.Op.SymbolSpan(), ir.CodeSignature, "the arguments of a gpu.func need names")
		return
	}
	BuildSignature(b)
	buildLists(b, "workgroup_attrib_attrs", "private_attrib_attrs")
}

// gpuFuncArgTypes returns the types of the signature, and then those of the attributions.
func gpuFuncArgTypes(op *ir.Op) []ir.Type {
	first, args := Signature(op).Inputs, op.Region("body").Entry().Args
	return slices.Concat(first, ir.ValueTypes(args[min(len(first), len(args)):]))
}

func verifyGPUFunc(c *ir.Checker, op *ir.Op) {
	checkVisibility(c, op)
	checkSignatureAttrs(c, op)
	if IsKernel(op) && len(Signature(op).Results) > 0 {
		c.Errorf(op.SymbolSpan(), ir.CodeSignature, "a kernel returns nothing, but %s returns (%s)",
			lex.SymbolToken(op.SymbolName()), ir.Join(Signature(op).Results))
	}
	checkAttributions(c, op)
}

func checkAttributions(c *ir.Checker, op *ir.Op) {
	workgroup, private := Attributions(op)
	count, _ := op.Int("workgroup_attributions")
	if count > int64(len(workgroup)) {
		c.Errorf(op.AttrSpan("workgroup_attributions"), ir.CodeSignature, "this promises %s, but the body takes %d",
			source.Count(count, "workgroup buffer"), len(workgroup))
	}
	check := func(buffers []ir.Value, space string) {
		for i := range buffers {
			at, _ := buffers[i].TypeSpan()
			t, ok := buffers[i].Type.(*ir.MemRef)
			if !ok {
				c.Errorf(at, ir.CodeType, "a %s buffer is a ranked memref, not %s", space, buffers[i].Type)
				continue
			}
			named, _ := t.Space.(ir.DialectAttr)
			if named.Name == "#gpu.address_space" && named.Body != space {
				c.Errorf(at, CodeMemorySpace, "a %s buffer cannot be in %s", space, named)
			}
		}
	}
	check(workgroup, "workgroup")
	check(private, "private")
}

// CodeMemorySpace marks a buffer in a memory space that its op cannot reach.
const CodeMemorySpace source.Code = "memory-space"
