package amdgpu_test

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
	"memref-lsp/lower/amdgpu"
)

func attributeCases(t *testing.T) string { return comparedCase(t, "attributes.mlir") }

func TestKernelAttributesAndMetadataAreUpstreams(t *testing.T) {
	text := attributeCases(t)
	for _, bare := range []bool{false, true} {
		t.Run(fmt.Sprint("bare=", bare), func(t *testing.T) {
			t.Parallel()
			ours := lowered(t, text, lower.Request{Emit: "ir", BarePointers: bare})
			theirs := upstreamIR(t, text, amdgpu.DefaultChip, fmt.Sprint("use-bare-ptr-memref-call-conv=", bare))
			if diff := cmp.Diff(attributesIn(t, theirs), attributesIn(t, ours.Text())); diff != "" {
				t.Errorf("attributes (-upstream +ours):\n%s", diff)
			}
			if diff := cmp.Diff(kernelMetadata(t, theirs), kernelMetadata(t, ours.Text())); diff != "" {
				t.Errorf("metadata (-upstream +ours):\n%s", diff)
			}
		})
	}
}

func TestLaunchesHaveTheKernelsOfOutlining(t *testing.T) {
	text := comparedCase(t, "launch.mlir")
	want := kernelMetadata(t, upstreamIR(t, text, amdgpu.DefaultChip))
	if diff := cmp.Diff(want, kernelMetadata(t, whole(t, text, amdgpu.DefaultChip, "ir").Text())); diff != "" {
		t.Errorf("(-upstream +ours):\n%s", diff)
	}
}

var (
	numberedLine = regexp.MustCompile(`(?m)^(?:attributes )?([#!]\d+) = (.*)`)
	numbered     = regexp.MustCompile(`[#!]\d+`)
	// hasAttributes matches the lines of LLVM IR on which an attribute of the source can show.
	hasAttributes = regexp.MustCompile(`^(define|@)|\b(load|store|atomicrmw|alloca) |\.id\.`)
	// incidental matches the names of values and of local buffers, and the chip, which upstream gives to llc.
	incidental = regexp.MustCompile(`^@\S+ = (private|internal)| %[\w.]+| "target-cpu"="\w+"`)
)

// attributesIn returns the lines that have attributes as LLVM prints them, by the function that they are in.
func attributesIn(t *testing.T, code string) map[string][]string {
	code = oracle.Run(t, code, "opt-22", "-S", "-mtriple="+amdgpu.Triple)
	definitions := map[string]string{}
	for _, match := range numberedLine.FindAllStringSubmatch(code, -1) {
		definitions[match[1]] = match[2]
	}
	pieces := map[string]string{"globals": irFunction.ReplaceAllString(code, "")}
	for _, match := range irFunction.FindAllStringSubmatch(code, -1) {
		if !strings.HasPrefix(match[1], "_mlir_ciface_") { // upstream wraps each func.func
			pieces[match[1]] = match[0]
		}
	}
	all := map[string][]string{}
	for name, text := range pieces {
		for line := range strings.Lines(text) {
			if hasAttributes.MatchString(line) && !strings.HasPrefix(line, "declare") {
				line = numbered.ReplaceAllStringFunc(line, func(name string) string { return definitions[name] })
				line = strings.ReplaceAll(incidental.ReplaceAllString(line, ""), " { }", "")
				all[name] = append(all[name], strings.TrimSpace(line))
			}
		}
	}
	return all
}

// kernelMetadata returns what the assembly tells the runtime of each kernel, but for names and counts of registers.
func kernelMetadata(t *testing.T, code string) []string {
	_, metadata, _ := strings.Cut(llc(t, code, amdgpu.DefaultChip), ".amdgpu_metadata")
	if !strings.Contains(metadata, ".max_flat_workgroup_size") {
		t.Fatal("there is no metadata")
	}
	entries := regexp.MustCompile(`\.\w+:.*|- \d+`).FindAllString(metadata, -1)
	return slices.DeleteFunc(entries, regexp.MustCompile(`\.name:|gpr_count:`).MatchString)
}

// The dialects list the attributes that they put on other ops, which are those that upstream's pipeline acts on.
func TestEveryAttributeOfTheDialectsHasACase(t *testing.T) {
	folder := strings.TrimSpace(oracle.Run(t, "", "llvm-config-22", "--includedir")) + "/mlir/Dialect/"
	declared := regexp.MustCompile(`(?s)let discardableAttrs(.*?)\);`)
	for dialect, file := range map[string]string{"rocdl": "LLVMIR/ROCDLOps.td", "gpu": "GPU/IR/GPUBase.td"} {
		definitions, err := os.ReadFile(folder + file)
		if err != nil {
			oracle.Missing(t, "libmlir-22-dev")
		}
		for _, match := range regexp.MustCompile(`\$(\w+)`).FindAllSubmatch(declared.Find(definitions), -1) {
			name := dialect + "." + string(match[1])
			if name != "rocdl.kernel" && !strings.Contains(attributeCases(t), name) { // that is for an llvm.func alone
				t.Errorf("no case has %s", name)
			}
		}
	}
}
