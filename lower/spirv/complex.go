package spirv

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// A complex number is a struct in flat code. In SPIR-V it is a vector of two, as upstream has it.

// asVector returns the vector that holds a complex number, and any other type itself.
func asVector(t flat.Type) flat.Type {
	pair, ok := t.(*flat.Struct)
	if !ok || len(pair.Fields) != 2 || flat.Width(pair.Fields[0]) == 0 || pair.Fields[0] != pair.Fields[1] {
		return t
	}
	return ir.NewVector([]int64{2}, nil, pair.Fields[0].(ir.Type))
}

// scalarsOf returns the type of the parts of a complex number or a vector, and any other type itself.
func scalarsOf(t flat.Type) flat.Type { return flat.ScalarOf(asVector(t)) }

// replaceComplexByVectors rewrites a module in place.
func replaceComplexByVectors(code *flat.Module) {
	for _, f := range code.Functions {
		retype(f.Params)
		for i, result := range f.Results {
			f.Results[i] = asVector(result)
		}
		retypeBlocks(&f.Body)
		for in := range f.Body.Instrs {
			replaceInInstruction(in)
		}
	}
}

func replaceInInstruction(in *flat.Instr) {
	retype(in.Args)
	retype(in.Results)
	in.Type = asVector(in.Type)
	for _, edge := range in.Edges {
		retype(edge.Args)
	}
	for _, region := range in.Regions {
		retypeBlocks(region)
	}
	isMemberAccess := in.Op == flat.ExtractValue || in.Op == flat.InsertValue
	if !isMemberAccess || !ir.Is[*ir.Vector](in.Args[0].Type) {
		return
	}
	if in.Op == flat.ExtractValue {
		in.Op = flat.ExtractElement
	} else {
		in.Op = flat.InsertElement
	}
	in.Args = append(in.Args, flat.Int(ir.I32, in.Indices[0]))
}

func retypeBlocks(region *flat.Region) {
	for _, block := range region.Blocks {
		retype(block.Params)
	}
}

func retype(values []*flat.Value) {
	for _, v := range values {
		if ir.Is[*flat.Struct](v.Type) { // other constants may be shared
			v.Type = asVector(v.Type)
		}
	}
}
