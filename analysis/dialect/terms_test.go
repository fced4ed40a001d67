package dialect_test

import (
	"maps"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

func attribute(t *testing.T, text string) ir.Attr {
	t.Helper()
	for op := range analysis.New("module attributes {x.y = " + text + "} {}").Sections[0].Body().Ops() {
		return op.Attr("x.y")
	}
	t.Fatal("no op")
	return nil
}

func TestATermIsReadByItsDefinition(t *testing.T) {
	tile := &ir.TermDef{
		Name:   "#acme.tile",
		Params: []ir.ParamDef{{Name: "sizes", Variadic: true}, {Name: "unit"}, {Name: "pad", Default: "0"}},
		Format: "`<` `[` $sizes `]` `of` qualified($unit) (`padded` $pad^)? `>`",
	}
	bare := &ir.TermDef{Name: "#acme.axis", Params: []ir.ParamDef{{Name: "value"}}, Format: "$value"}
	custom := &ir.TermDef{Name: "#acme.axis", Params: bare.Params, Format: "`<` custom<Axis>($value) `>`"}
	for _, c := range []struct {
		def  *ir.TermDef
		text string
		want ir.Params // nil if it is not read
	}{
		{tile, "#acme.tile<[4,8] of tuple<i8, f32>>", ir.Params{"sizes": "4, 8", "unit": "tuple<i8, f32>", "pad": "0"}},
		{tile, "#acme<tile<[] of i8 padded 2>>", ir.Params{"unit": "i8", "pad": "2"}},
		{tile, "#acme.tile<4 of i8>", nil},
		{tile, "#acme.other<[4] of i8>", nil},
		{bare, "#acme<axis x>", ir.Params{"value": "x"}},
		{custom, "#acme.axis<x>", nil},
		{dialect.GPUAddressSpace, "#gpu.address_space<workgroup>", ir.Params{"value": "workgroup"}},
		{dialect.GPUAddressSpace, "#gpu.address_space<shared>", nil},
		{dialect.ROCDLTarget, "#rocdl.target", ir.Params{}},
		{
			dialect.ROCDLTarget, `#rocdl.target<link = ["chip = \"a\", >"], later = 1,` + "\r\n\t" + `chip = "gfx90a">`,
			ir.Params{"chip": `"gfx90a"`, "link": `["chip = \"a\", >"]`},
		},
		{dialect.InterfaceVarABI, "#spirv.interface_var_abi<(1, 0x10)>",
			ir.Params{"descriptor_set": "1", "binding": "0x10"}},
		{dialect.EntryPointABI, "#spirv.entry_point_abi<>", ir.Params{}},
	} {
		got, ok := c.def.Read(attribute(t, c.text))
		maps.DeleteFunc(got, func(_ string, param ir.Param) bool { return param == "" })
		if ok != (c.want != nil) || !maps.Equal(got, c.want) {
			t.Errorf("%s: got %q, %t", c.text, got, ok)
		}
	}
}

func TestADataLayoutIsReadInBothSpellings(t *testing.T) {
	for text, want := range map[string]int64{
		"#dlti.dl_spec<index = 16 : i32>": 16,
		`#dlti.dl_spec<"a index" = 32, #dlti.dl_entry<i8, dense<[8, 8]> : vector<2xi64>>,
#dlti.dl_entry<index, 0x20>>`: 32,
		"#dlti.dl_spec<>": 0,
	} {
		value, _ := dialect.DataLayoutEntry(attribute(t, text), "index")
		if got, _ := value.Int(); got != want {
			t.Errorf("%s: got %q", text, value)
		}
	}
}
