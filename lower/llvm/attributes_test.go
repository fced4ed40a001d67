package llvm_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/marktest"
)

var (
	numberedLine = regexp.MustCompile(`(?m)^(?:attributes )?([#!]\d+) = (.*)`)
	numbered     = regexp.MustCompile(`[#!]\d+`)
	localName    = regexp.MustCompile(` %[\w.]+`)
	// hasAttributes matches the lines of LLVM IR on which an attribute of the source can show.
	hasAttributes = regexp.MustCompile(
		`^(define|declare|target|module|@|!llvm\.)|\b(call|br i1|fdiv|fadd|fsub|select|trunc) `)
)

// attributesIn returns the lines that have attributes as LLVM prints them, without the names of values.
func attributesIn(t *testing.T, ir string) (lines []string) {
	ir = oracle.Run(t, ir, "opt-22", "-S")
	definitions := map[string]string{}
	for _, match := range numberedLine.FindAllStringSubmatch(ir, -1) {
		definitions[match[1]] = match[2]
	}
	for line := range strings.Lines(ir) {
		if !hasAttributes.MatchString(line) || strings.HasPrefix(line, "!llvm.module.flags") {
			continue
		}
		line = numbered.ReplaceAllStringFunc(line, func(name string) string { return definitions[name] })
		line = strings.TrimSpace(localName.ReplaceAllString(line, ""))
		lines = append(lines, strings.TrimPrefix(line, "= "))
	}
	slices.Sort(lines)
	return lines
}

func attributeCases(t *testing.T) string {
	return marktest.Cases(t, "../../testdata/llvm/attributes/as-upstream.mlir")["as-upstream.mlir"]
}

func TestAttributesAndLinkageAreUpstreams(t *testing.T) {
	sections := strings.Split(attributeCases(t), "// -----\n")
	var inDialect []string
	for _, text := range sections {
		inDialect = append(inDialect, lowered(t, text, lower.Request{Emit: "mlir"}).Text())
	}
	translated := oracle.TranslateEach(t, inDialect)
	upstream := oracle.UpstreamLLVMOfEach(t, sections, nil)
	for n, text := range sections {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			out := lowered(t, text, lower.Request{})
			marktest.CheckNotes(t, text, out.Notes, nil, marktest.Marks(text, "note"))
			want := attributesIn(t, upstream[n])
			if len(want) == 0 {
				t.Fatal("there is nothing to compare")
			}
			for form, ir := range map[string]string{"ir": out.Text(), "mlir": translated[n]} {
				if diff := cmp.Diff(want, attributesIn(t, ir)); diff != "" {
					t.Errorf("--emit %s (-upstream +ours):\n%s", form, diff)
				}
			}
		})
	}
}

// The cases must try all that an llvm.func can have, as upstream passes on each attribute of a func.func.
func TestEveryAttributeOfAFunctionHasACase(t *testing.T) {
	folder := strings.TrimSpace(oracle.Run(t, "", "llvm-config-22", "--includedir"))
	definitions, err := os.ReadFile(folder + "/mlir/Dialect/LLVMIR/LLVMOps.td")
	if err != nil {
		oracle.Missing(t, "libmlir-22-dev")
	}
	arguments := regexp.MustCompile(`(?s)def LLVM_LLVMFuncOp.*?let arguments(.*?)\);`).FindSubmatch(definitions)[1]
	tried := attributeCases(t) + cases(t)["attributes.mlir"]
	inSignature := []string{"sym_name", "sym_visibility", "function_type"}
	for _, match := range regexp.MustCompile(`\$(\w+)`).FindAllSubmatch(arguments, -1) {
		name := string(match[1])
		if !slices.Contains(inSignature, name) && !regexp.MustCompile(`[{ ]`+name+`\b`).MatchString(tried) {
			t.Errorf("no case has %s", name)
		}
	}
}

// copyingFunction takes bare pointers, so that upstream too knows the sizes.
const copyingFunction = `func.func @f%d(%%a: %s, %%b: %[2]s) attributes {llvm.bareptr} {
  memref.copy %%a, %%b : %[2]s to %[2]s
  return
}
`

func TestSizesFollowTheDataLayout(t *testing.T) {
	elements := []string{
		"i1", "i24", "i64", "i96", "i128", "f16", "f64", "f80", "complex<f32>", "complex<i24>", "vector<3xf32>",
		"vector<3xi1>", "vector<2x3xi16>", "vector<6xi32>", "memref<2xf32>", "memref<f32, 3>", "memref<*xf32>",
	}
	layouts := []string{"e-p:32:32", "e-p:32:32-i64:64-f80:32-v96:32", "E-p:16:8-p3:24:8-i32:8-i64:8-i128:128-a:32"}
	constantSize := regexp.MustCompile(`memcpy.*i64 (\d+), i1 false`)
	for _, layout := range layouts {
		var functions strings.Builder
		for i, element := range elements {
			fmt.Fprintf(&functions, copyingFunction, i, "memref<101x"+element+">")
		}
		text := fmt.Sprintf("module attributes {llvm.data_layout = %q} {\n%s}\n", layout, &functions)
		sizes := func(ir string) (found []string) {
			folded := oracle.Run(t, ir, "opt-22", "-S", "-passes=instcombine<no-verify-fixpoint>")
			for _, match := range constantSize.FindAllStringSubmatch(folded, -1) {
				found = append(found, match[1])
			}
			return found
		}
		want, got := sizes(oracle.UpstreamLLVM(t, text, nil)), sizes(lowered(t, text, lower.Request{}).Text())
		if len(want) != len(elements) || !slices.Equal(want, got) {
			t.Errorf("with %s, %v take\n%v bytes, not\n%v", layout, elements, got, want)
		}
	}
}

func TestOneFunctionIsLoweredForItsOwnModule(t *testing.T) {
	out := lowered(t, cases(t)["modules.mlir"], lower.Request{Func: "narrow"}).Text()
	if !strings.Contains(out, "define i16 @narrow(i16 %i)") || strings.Contains(out, "target triple") {
		t.Errorf("got\n%s", out)
	}
}
