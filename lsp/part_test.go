package lsp_test

import (
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lsp/lsptest"
)

// lensArgument returns what the n-th function's first lens asks for.
func (s *session) lensArgument(n int) object {
	lenses := lsptest.Decode[[]struct{ Command struct{ Arguments []object } }](s.t,
		s.Call("textDocument/codeLens", lsptest.In(file)))
	return lenses[n*len(lower.Targets)].Command.Arguments[0]
}

func lines(from, to int) lsptest.Range {
	return lsptest.Range{Start: lsptest.Position{Line: from}, End: lsptest.Position{Line: to}}
}

func TestAPreviewFollowsItsFunction(t *testing.T) {
	s := open(t, strings.Replace(kernel, "@get", "@first", 1)+kernel, nil)
	argument := s.lensArgument(1)
	s.Edit(file, lines(0, 5), "")
	s.Edit(file, lines(5, 5), strings.Replace(kernel, "@get", "@later", 1))
	lowered := s.lower(argument)
	contains(t, lowered.Text+lowered.Part, "define float @get", "}\n@get")
	lacks(t, lowered.Text, "@later")
	s.Edit(file, lines(0, 5), "")
	contains(t, s.refuses("workspace/executeCommand", command("memref.lower", argument), requestFailed),
		"@get is no longer")
}

func TestAPreviewTellsNamesakesApart(t *testing.T) {
	const split = "// -----\n"
	s := open(t, kernel+split+strings.ReplaceAll(kernel, "f32", "f64")+split+kernel, nil)
	argument := s.lensArgument(1)
	s.Edit(file, lines(0, 0), strings.Repeat("\n", 20))
	lowered := s.lower(argument)
	contains(t, lowered.Text+lowered.Part, "load double", "@get in the section at line 26")
	argument["range"] = lines(26, 26)
	s.Edit(file, lines(26, 31), "")
	s.refuses("workspace/executeCommand", command("memref.lower", argument), requestFailed)
}

func TestThePreviewOfADumpIsTheSectionAtTheCursor(t *testing.T) {
	banner := func(pass string) string { return "// -----// IR Dump After " + pass + " //----- //\n" }
	s := open(t, banner("CSE")+"#map = affine_map<(d0) -> (d0)>\n"+kernel+banner("SCCP")+strings.ReplaceAll(kernel,
		"f32", "f64"), nil)
	lowered := s.lower(object{"target": "llvm", "cursor": lsptest.Position{Line: 9}})
	contains(t, lowered.Text+lowered.Part, "define double", "section at line 8 (After SCCP)")
	lacks(t, lowered.Text, "float")
	lacks(t, s.Call("textDocument/documentSymbol", lsptest.In(file)), "#map")
}

func TestAnErrorOutsideThePartCountsIfItCausesAGap(t *testing.T) {
	s := open(t, "!row = memref<4xf32>\n!other = f32\n"+strings.ReplaceAll(kernel, "memref<4xf32>", "!row"), nil)
	argument := s.lensArgument(0)
	s.Edit(file, lsptest.On(1, 9, 12), "f3x")
	if s.lower(argument).Broken {
		t.Error("an alias that is not used breaks the function")
	}
	s.Edit(file, lsptest.On(0, 16, 19), "f3x")
	if !s.lower(argument).Broken {
		t.Error("an alias that is used does not")
	}
}

func TestAnEmptyListingSaysWhy(t *testing.T) {
	s := open(t, kernel, nil)
	contains(t, s.lower(object{"target": "llvm", "range": lines(1, 2)}).Empty, "no op")
	s.Change(file, object{"text": ""})
	contains(t, s.lower(object{"target": "spirv"}).Empty, "no op")
}

func TestAllLinesOfAnOpAreMapped(t *testing.T) {
	s := open(t, strings.Replace(kernel, "%m[%i] :", "%m[%i]\n :", 1), nil)
	contains(t, s.Call("workspace/executeCommand", command("memref.lower", object{"target": "llvm"})),
		`"op":{"start":{"line":2,"character":2},"end":{"line":3,`)
}

func TestUpstreamsPreviewOfAFunctionIsWholeAndRightlyNamed(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	s := open(t, example(t), nil)
	argument := s.lensArgument(0)
	argument["engine"] = "upstream"
	for _, form := range [][4]string{
		{"llvm", "ir", "ir", "}\n"}, {"llvm", "mlir", "mlir", "}\n"}, {"amdgpu", "access", "ir", "}\n"},
		{"amdgpu", "isa", "isa", ":\n"},
	} {
		argument["target"], argument["emit"] = form[0], form[1]
		lowered := s.lower(argument)
		hasLabel := strings.Contains(lowered.Text, "; preds") || strings.Contains(lowered.Text, "^bb1(") ||
			form[1] == "isa"
		if lowered.Emit != form[2] || !strings.HasSuffix(lowered.Text, form[3]) || !hasLabel {
			t.Errorf("%v gives the form %s:\n%s", form, lowered.Emit, lowered.Text)
		}
	}
}

func TestMessagesInAnEditorNameSettings(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	s := connect(t, toolchain.Toolchain{LLC: "no-such-llc"})
	s.Initialize(object{})
	s.Open(file, strings.Replace(kernel, "// the element", `"acme.op"() : () -> ()`, 1))
	contains(t, s.lower(object{"target": "llvm"}).Notes[0].Message, "memref.preview.engine")
	s.Change(file, object{"text": kernel})
	request := command("memref.lower", object{"target": "amdgpu", "emit": "isa"})
	contains(t, s.refuses("workspace/executeCommand", request, requestFailed), "memref.programs")
}
