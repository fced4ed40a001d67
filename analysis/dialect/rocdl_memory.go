package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// The rocdl ops that access memory, through a buffer resource or a pointer.

var (
	resourcePointer  = exactly(ir.DialectType{Name: "!llvm.ptr", Body: "8"})
	workgroupPointer = exactly(ir.DialectType{Name: "!llvm.ptr", Body: "3"})
)

func rocdlMemoryOps() defs { return slices.Concat(rocdlBufferOps(), rocdlLDSOps()) }

func rocdlBufferOps() (ops defs) {
	ops.addIntrinsic("base stride numRecords flags", &ir.Def{
		Name:    "rocdl.make.buffer.rsrc",
		Summary: "Makes a buffer resource of an address, a stride, a count of records and flags.",
		Usage:   "%base, %stride, %records, %flags : !llvm.ptr to !llvm.ptr<8>",
		Read:    readMakeResource,
		Operands: valueDefs{
			one("base", anyPointer), one("stride", exactly(ir.I16)), one("numRecords", exactly(ir.I64)),
			one("flags", i32Value),
		},
		Results: valueDefs{one("res", anyPointer)},
		Traits:  ir.Pure,
	})
	resources := map[string]ir.Constraint{
		"raw.ptr.buffer.": resourcePointer, "raw.buffer.": exactly(ir.NewVector([]int64{4}, nil, ir.I32)),
	}
	for _, prefix := range []string{"raw.ptr.buffer.", "raw.buffer."} {
		place := slices.Concat(eachOne("rsrc", resources[prefix]), eachOne("offset soffset aux", i32Value))
		load := rawAccess("res", place)
		load.Results = eachOne("res", anyLLVMValue)
		ops.addIntrinsics("rsrc offset soffset aux", load, summaries{
			prefix + "load": "Reads at a byte offset in a buffer resource.",
		})
		update := rawAccess("vdata", slices.Concat(eachOne("vdata", anyLLVMValue), place))
		ops.addIntrinsics("vdata rsrc offset soffset aux", update, summaries{
			prefix + "store":       "Writes at a byte offset in a buffer resource.",
			prefix + "atomic.fadd": "Atomically adds a float at a byte offset in a buffer resource.",
			prefix + "atomic.fmax": "Atomically raises a float at a byte offset in a buffer resource.",
			prefix + "atomic.smax": "Atomically raises a signed integer at a byte offset in a buffer resource.",
			prefix + "atomic.umin": "Atomically lowers an unsigned integer at a byte offset in a buffer resource.",
		})
	}
	swap := rawAccess("res", slices.Concat(
		eachOne("src cmp", sameAs("res")), eachOne("rsrc", resourcePointer), eachOne("offset soffset aux", i32Value)))
	swap.Results = eachOne("res", anyLLVMValue)
	ops.addIntrinsics("src cmp rsrc offset soffset aux", swap, summaries{
		"raw.ptr.buffer.atomic.cmpswap": "Atomically replaces a value in a buffer resource if it equals the second.",
	})
	toLDS := rawAccess("", slices.Concat(
		eachOne("rsrc", resourcePointer), eachOne("ldsPtr", workgroupPointer),
		eachOne("size voffset soffset offset aux", i32Value)))
	ops.addIntrinsics("rsrc ldsPtr size voffset soffset offset aux", toLDS, summaries{
		"raw.ptr.buffer.load.lds": "Copies from a buffer resource straight into workgroup memory.",
	})
	return ops
}

// rawAccess returns an op that lists its operands, and then the type of one value, if typed names one.
func rawAccess(typed string, operands valueDefs) ir.Def {
	var names []string
	for _, operand := range operands {
		names = append(names, operand.Name)
	}
	usage := "%" + strings.Join(names, ", %")
	if typed != "" {
		usage += " : type"
	}
	read := func(r *parser.Reader) {
		readOperandsOrImmediates(r, names...)
		r.AttrDict()
		if typed != "" {
			r.Expect(":")
			r.Type(typed)
		}
	}
	return ir.Def{Usage: usage, Read: read, Operands: operands, Respell: giveUpOnLaterAccess}
}

// giveUpOnLaterAccess also knows the generic form after MLIR 22, in which aux is a property.
func giveUpOnLaterAccess(b *ir.Builder) {
	giveUpOnImmediates(b)
	if b.Op.Attr("aux") != nil {
		b.GiveUp()
	}
}

func rocdlLDSOps() (ops defs) {
	ops.addIntrinsics("ptr", ir.Def{
		Usage:    "%ptr : !llvm.ptr<3> -> type",
		Read:     readTransposedRead,
		Operands: eachOne("ptr", workgroupPointer),
		Results:  eachOne("res", anyLLVMValue),
	}, summaries{
		"ds.read.tr4.b64":  "Reads rows of 4-bit elements from workgroup memory; each lane gets a part of a column.",
		"ds.read.tr6.b96":  "Reads rows of 6-bit elements from workgroup memory; each lane gets a part of a column.",
		"ds.read.tr8.b64":  "Reads rows of 8-bit elements from workgroup memory; each lane gets a part of a column.",
		"ds.read.tr16.b64": "Reads rows of 16-bit elements from workgroup memory; each lane gets a part of a column.",
	})
	return ops
}

func readTransposedRead(r *parser.Reader) {
	r.Operand("ptr")
	r.AttrDict()
	r.Expect(":")
	readPointerType(r, "ptr")
	r.Expect("->")
	r.Type("res")
}

func readMakeResource(r *parser.Reader) {
	r.Operand("base")
	for _, name := range []string{"stride", "numRecords", "flags"} {
		r.Expect(",")
		r.Operand(name)
	}
	r.AttrDict()
	r.Expect(":")
	readPointerType(r, "base")
	r.Expect("to")
	readPointerType(r, "res")
}

// readPointerType reads !llvm.ptr<3>, which MLIR prints as just <3> where only a pointer can stand.
func readPointerType(r *parser.Reader, name string) {
	open := r.Peek()
	if !r.Accept("<") {
		r.Type(name)
		return
	}
	space := r.Skip()
	r.Expect(">")
	r.Add(parser.Type, name, r.Since(open), "!llvm.ptr<"+space.Text+">")
}
