package dialect

import (
	"cmp"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

func gpuLaunchOps() (ops defs) {
	launchIndex := kindOf("index, i32 or i64", ir.OneOf{ir.Index, ir.I32, ir.I64})
	ops.add(&ir.Def{
		Name:    "gpu.launch",
		Summary: "Runs its body on the device, once in each thread of a grid of blocks.",
		Usage: "blocks(%bx, %by, %bz) in (%gx = %a, %gy = %b, %gz = %c) " +
			"threads(%tx, %ty, %tz) in (%sx = %d, %sy = %e, %sz = %f) " +
			"(workgroup(%shared : type))? (private(%own : type))? { ... }",
		Read:     readLaunch,
		Operands: launchOperands(indexType, indexType),
		Results:  valueDefs{asyncToken},
		Attrs: attrs{
			maybe("module", flatRefAttr), maybe("function", flatRefAttr), maybe("workgroup_attributions", i64Attr),
			maybe("cooperative", unitAttr), // newer than MLIR 22
		},
		Regions:    []ir.RegionDef{{Name: "body", Args: launchArgTypes}},
		Traits:     ir.AffineScope | ir.AttrSizedOperandSegments | ir.Attributions,
		Interfaces: ir.Interfaces{Launch: gridOfThreads},
		Build:      buildLaunch,
		Verify:     verifyLaunch,
	}, &ir.Def{
		Name:    "gpu.terminator",
		Summary: "Ends the body of a gpu.launch.",
		Format:  "attr-dict",
		Traits:  ir.Pure | ir.Terminator,
		Parents: []string{"gpu.launch"},
	}, &ir.Def{
		Name:    "gpu.launch_func",
		Summary: "Runs a kernel on the device, once in each thread of a grid of blocks.",
		Usage:   "@module::@kernel blocks in (%x, %y, %z) threads in (%x, %y, %z) (args(%arg : type))?",
		Read:    readLaunchFunc,
		Operands: append(launchOperands(launchIndex, sameAs("gridSizeX")),
			variadic("kernelOperands", anyType), optional("asyncObject", anyType)),
		Results: valueDefs{asyncToken},
		Attrs:   attrs{required("kernel", symbolRefAttr), maybe("cooperative", unitAttr)},
		Traits:  ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{
			Call:   &ir.Call{Callee: "kernel", Arguments: "kernelOperands", Launch: true},
			Launch: gridOfThreads,
			OnHost: true,
		},
		Build:  func(b *ir.Builder) { defaultType(b.Op.Operand("gridSizeX"), ir.Index) },
		Verify: verifyLaunchFunc,
	})
	return ops
}

var gridOfThreads = &ir.Launch{
	Grid:         [3]string{"gridSizeX", "gridSizeY", "gridSizeZ"},
	Block:        [3]string{"blockSizeX", "blockSizeY", "blockSizeZ"},
	Cluster:      [3]string{"clusterSizeX", "clusterSizeY", "clusterSizeZ"},
	SharedMemory: "dynamicSharedMemorySize",
}

var upperAxes = []string{"X", "Y", "Z"}

func launchOperands(first, others ir.Constraint) valueDefs {
	return valueDefs{
		asyncDependencies,
		one("gridSizeX", first), one("gridSizeY", others), one("gridSizeZ", others),
		one("blockSizeX", others), one("blockSizeY", others), one("blockSizeZ", others),
		optional("clusterSizeX", clusterSize(first, "gridSizeX")),
		optional("clusterSizeY", clusterSize(first, "clusterSizeX")),
		optional("clusterSizeZ", clusterSize(first, "clusterSizeX")),
		optional("dynamicSharedMemorySize", exactly(ir.I32)),
	}
}

func clusterSize(allowed ir.Constraint, like string) ir.Constraint {
	if allowed.Derivation == nil {
		allowed.Derivation = clusterSizeLike{ir.SameAs(like)}
	}
	return allowed
}

// clusterSizeLike is the type of another size. Only the generic form can give clusters a type of their own.
type clusterSizeLike struct{ ir.SameAs }

func (d clusterSizeLike) Derive(op *ir.Op, i int) ir.Type {
	if d.SameAs == "gridSizeX" && op.Node.Form == parser.Generic {
		return nil
	}
	return d.SameAs.Derive(op, i)
}

// LaunchIndices says what the first arguments of the body of a gpu.launch are. Each entry stands for
// three of them, along x, y and z. The last two are there only if the launch has clusters.
var LaunchIndices = []ir.Computation{ir.BlockID, ir.ThreadID, ir.GridDim, ir.BlockDim, ir.ClusterID, ir.ClusterDim}

// launchArgs returns how many indices the body of a gpu.launch takes.
func launchArgs(launch *ir.Op) int {
	if launch.Operand("clusterSizeX") != nil {
		return 18
	}
	return 12
}

// launchArgTypes leaves an argument the type that is written for it, as MLIR only counts them.
func launchArgTypes(launch *ir.Op) []ir.Type {
	types := ir.ValueTypes(launch.Region("body").Entry().Args)
	types = append(types, make([]ir.Type, max(launchArgs(launch)-len(types), 0))...)
	for i, t := range types {
		types[i] = cmp.Or(t, ir.Index)
	}
	return types
}

// readAxes reads three items in parentheses.
func readAxes(r *parser.Reader, item func(axis string)) {
	for i, axis := range upperAxes {
		r.Expect([]string{"(", ",", ","}[i])
		item(axis)
	}
	r.Expect(")")
}

// readIDs reads the names of three ids. MLIR lets the last go without one, but only once in an op.
func readIDs(r *parser.Reader, unnamed *bool) {
	r.Expect("(")
	r.Binding("body")
	r.Expect(",")
	r.Binding("body")
	if r.At(")") && !*unnamed {
		*unnamed = true
		r.Imply(parser.Binding, "body", "")
	} else {
		r.Expect(",")
		r.Binding("body")
	}
	r.Expect(")")
}

func readLaunch(r *parser.Reader) {
	unnamed := false
	sizes := func(word, name string) {
		r.Expect(word)
		readIDs(r, &unnamed)
		r.Expect("in")
		readAxes(r, func(axis string) {
			r.Binding("body")
			r.Expect("=")
			r.Operand(name + axis)
		})
	}
	readAsync(r)
	if r.At("clusters") {
		sizes("clusters", "clusterSize")
	}
	sizes("blocks", "gridSize")
	sizes("threads", "blockSize")
	readLaunchOptions(r)
	for _, name := range []string{"module", "function"} {
		if r.Accept(name) {
			r.Expect("(")
			r.UntypedAttribute(name)
			r.Expect(")")
		}
	}
	readAttributions(r, func(string) {})
	r.Region("body")
	r.AttrDict()
}

func readLaunchOptions(r *parser.Reader) {
	if r.Accept("dynamic_shared_memory_size") {
		r.Operand("dynamicSharedMemorySize")
	}
	r.Flag("cooperative", "cooperative")
}

// buildLaunch moves the body's indices from the order of the text to that of [LaunchIndices].
func buildLaunch(b *ir.Builder) {
	triples := []int{0, 2, 1, 3}
	if b.Op.Operand("clusterSizeX") != nil {
		triples = []int{2, 4, 3, 5, 0, 1}
	}
	var order []int
	for _, triple := range triples {
		order = append(order, 3*triple, 3*triple+1, 3*triple+2)
	}
	b.ReorderArgs("body", order)
}

func checkWholeCluster(c *ir.Checker, op *ir.Op) {
	given := 0
	for _, name := range gridOfThreads.Cluster {
		given += len(op.Operands(name))
	}
	if given != 0 && given != len(gpuAxes) {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "a cluster needs a size along all three axes")
	}
}

func verifyLaunch(c *ir.Checker, op *ir.Op) {
	checkWholeCluster(c, op)
	checkTokenNamed(c, op)
	checkAttributions(c, op)
	for _, block := range op.Region("body").Blocks {
		// A terminator that names its parents has said so itself.
		if last := block.Terminator(); last != nil && len(last.Def.Parents) == 0 && len(last.Successors()) == 0 {
			c.Errorf(last.NameSpan(), ir.CodeTerminator,
				"the body of a gpu.launch ends with gpu.terminator, not %s", last.Name())
		}
	}
}

func readLaunchFunc(r *parser.Reader) {
	sizes := func(word, name string) {
		r.Expect(word)
		r.Expect("in")
		readAxes(r, func(axis string) { r.Operand(name + axis) })
	}
	typed := func(name string) {
		r.Operand(name)
		r.Expect(":")
		r.Type(name)
	}
	readAsync(r)
	if r.Accept("<") {
		typed("asyncObject")
		r.Expect(">")
	}
	r.UntypedAttribute("kernel")
	if r.At("clusters") {
		sizes("clusters", "clusterSize")
	}
	sizes("blocks", "gridSize")
	sizes("threads", "blockSize")
	if r.Accept(":") {
		r.Type("gridSizeX")
	}
	readLaunchOptions(r)
	if r.Accept("args") {
		r.List("(", ")", func() { typed("kernelOperands") })
	}
	r.AttrDict()
}

func verifyLaunchFunc(c *ir.Checker, op *ir.Op) {
	checkTokenNamed(c, op)
	for module := range op.Ancestors() {
		switch {
		case module.Def == nil && module.Name() == "builtin.module", module.Block == nil && op.Section().Pass != "":
			return // it is broken, or is not in this dump
		case !module.Is("builtin.module"):
			continue
		case !module.Flag("gpu.container_module"):
			c.Errorf(op.NameSpan(), ir.CodePlacement,
				"the module around a gpu.launch_func needs 'attributes {gpu.container_module}'")
		case op.Parent().Parent() == module: // MLIR 22 looks up the kernel of no other launch
			checkLaunchedKernel(c, op, module)
		}
		return
	}
}

func checkLaunchedKernel(c *ir.Checker, op, module *ir.Op) {
	ref, at := op.Attr("kernel").(*ir.SymbolRef), op.AttrSpan("kernel")
	container := module.Symbol(ref.Path[0])
	if container != nil && container.Def == nil || container.Is("gpu.binary") {
		return
	}
	kernel, certain := op.Resolve(ref)
	switch {
	case container != nil && !container.Is("gpu.module"):
		c.Errorf(at, ir.CodeSymbol, "a kernel lives in a gpu.module, not in a %s", container.Name()).
			Note(container.SymbolSpan(), "defined here")
	case kernel == nil && certain:
		c.Errorf(at, ir.CodeSymbol, "there is no kernel named %s", ref)
	case kernel == nil || kernel.Def == nil || kernel.Def.Loaded != nil:
	case !kernel.Is("gpu.func") && !kernel.Is("func.func") || !IsKernel(kernel):
		c.Errorf(at, ir.CodeSymbol, "%s is not a function that is marked as a kernel", ref).
			Note(kernel.SymbolSpan(), "defined here")
	case kernel.Is("gpu.func"):
		checkPassed(c, op, op.Operands("kernelOperands"), Signature(kernel).Inputs,
			ref.String()+" takes", kernel.SymbolSpan())
	}
}
