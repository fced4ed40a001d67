package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// The ops by which the host manages the device and its memory.

func gpuHostOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "gpu.wait",
		Summary: "Waits for the given tokens or, if async, joins them into one.",
		Format:  "attr-dict",
	}, &ir.Def{
		Name:    "gpu.alloc",
		Summary: "Allocates a buffer in the device's memory.",
		Format: "(`host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict" +
			" `:` type($memref)",
		Operands:   valueDefs{variadic("dynamicSizes", indexType), variadic("symbolOperands", indexType)},
		Results:    valueDefs{one("memref", rankedMemRef)},
		Attrs:      attrs{maybe("hostShared", unitAttr)},
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: affecting(allocates("memref", ir.Device, "dynamicSizes")),
		Verify:     verifyAllocation,
	}, &ir.Def{
		Name:       "gpu.dealloc",
		Summary:    "Frees a buffer that gpu.alloc made.",
		Format:     "$memref attr-dict `:` type($memref)",
		Operands:   valueDefs{one("memref", rankedMemRef)},
		Interfaces: affecting(ir.Effect{Kind: ir.Free, On: "memref", Token: "asyncToken"}),
	}, &ir.Def{
		Name:       "gpu.memcpy",
		Summary:    "Copies the second buffer into the first, between or within host and device.",
		Format:     "$dst `,` $src `:` type($dst) `,` type($src) attr-dict",
		Operands:   valueDefs{one("dst", rankedMemRef), one("src", rankedMemRef)},
		Interfaces: copying("src", "dst"),
		Verify:     verifyMemcpy,
	}, &ir.Def{
		Name:       "gpu.memset",
		Summary:    "Fills a buffer of the device with one value.",
		Format:     "$dst `,` $value `:` type($dst) `,` type($value) attr-dict",
		Operands:   valueDefs{one("dst", rankedMemRef), one("value", anyType)},
		Interfaces: affecting(writes("dst")),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkElementsMatch(c, op, "value", "dst") },
	})
	for _, def := range ops {
		makeAsync(def)
	}
	ops.addFamily("gpu", ir.Def{
		Format:     "$value attr-dict `:` type($value)",
		Operands:   valueDefs{one("value", kindOf("an unranked memref", ir.IsA[*ir.UnrankedMemRef]{}))},
		Interfaces: ir.Interfaces{OnHost: true, Effects: effects{captures("value")}},
	}, summaries{
		"host_register":   "Lets the device reach a buffer of the host.",
		"host_unregister": "Ends the device's access to a buffer of the host.",
	})
	ops.add(&ir.Def{
		Name:       "gpu.set_default_device",
		Summary:    "Chooses the device that later ops use, by its number.",
		Format:     "attr-dict $devIndex",
		Operands:   valueDefs{one("devIndex", exactly(ir.I32))},
		Interfaces: ir.Interfaces{OnHost: true},
	})
	return ops
}

var (
	tokenType         = ir.DialectType{Name: "!gpu.async.token"}
	asyncDependencies = variadic("asyncDependencies", exactly(tokenType))
	asyncToken        = optional("asyncToken", exactly(tokenType))
)

// makeAsync lets an op of the host wait for tokens, and give one.
func makeAsync(def *ir.Def) {
	def.Format = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) " + def.Format
	def.Operands = slices.Concat(valueDefs{asyncDependencies}, def.Operands)
	def.Results = slices.Concat(def.Results, valueDefs{asyncToken})
	def.OnHost = true
	verifyOwn := def.Verify
	def.Verify = func(c *ir.Checker, op *ir.Op) {
		checkTokenNamed(c, op)
		if verifyOwn != nil {
			verifyOwn(c, op)
		}
	}
}

// readAsync reads "async [%tokens]", of which both parts may be left out.
func readAsync(r *parser.Reader) {
	word := r.Peek()
	if r.Accept("async") {
		r.Add(parser.Type, "asyncToken", word.Span(), tokenType.Name)
	}
	if r.At("[") {
		r.OperandList("[", "]", "asyncDependencies")
	}
}

func checkTokenNamed(c *ir.Checker, op *ir.Op) {
	token := op.ResultGroup("asyncToken")
	if len(token) > 0 && token[0].Name() == "" && op.Node.Form == parser.Custom {
		c.Errorf(op.TypeSpan("asyncToken"), ir.CodeResultCount, "an async op gives a token, which needs a name")
	}
}

func verifyMemcpy(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "src", "dst")
	dst, src := op.MemRef("dst"), op.MemRef("src")
	if !slices.EqualFunc(dst.Shape, src.Shape, ir.Extent.MayEqual) {
		c.Errorf(op.TypeSpan("src"), ir.CodeType, "a copy needs one shape on both sides, but has %s and %s", dst, src)
	}
}
