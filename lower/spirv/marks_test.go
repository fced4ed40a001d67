package spirv

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// markedCase is one section of a file in testdata/spirv, whose README explains the marks.
type markedCase struct{ name, text string }

func markedCases(t testing.TB) (cases []markedCase) {
	paths, err := filepath.Glob(filepath.Join(testdata, "*.mlir"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for section := range strings.SplitSeq(string(text), "\n// -----\n") {
			cases = append(cases, markedCase{filepath.Base(path), section})
		}
	}
	return cases
}

// marks returns what follows each "// kind: " in a text.
func marks(text, kind string) (found []string) {
	for line := range strings.Lines(text) {
		for comment := range strings.SplitSeq(line, "// ") {
			if rest, ok := strings.CutPrefix(comment, kind+": "); ok {
				found = append(found, strings.TrimSpace(rest))
			}
		}
	}
	return found
}

func optionsOf(text string) (options Options) {
	for word := range strings.FieldsSeq(strings.Join(marks(text, "options"), " ")) {
		switch word {
		case "opencl":
			options.Client = word
		case "index64":
			options.IndexWidth = 64
		default:
			options.Capabilities = append(options.Capabilities, word)
		}
	}
	return options
}

func TestMarkedCases(t *testing.T) {
	for _, c := range markedCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			options := optionsOf(c.text)
			out := lowerText(t, c.text, options, FormAssembly)
			checkLines(t, c.text, out)
			checkModule(t, c.text, out.Text())
			if t.Failed() {
				t.Log(out.Text())
				return
			}
			if out.HasGaps() {
				oracle.Run(t, out.Text(), "spirv-as", "-o", "-", "-") // the rest is still shown, and well formed
				return
			}
			checkedBinary(t, c.text, options)
			wantsGaps := marks(c.text, "not in the dialect") != nil
			if dialect := lowerText(t, c.text, options, FormDialect); dialect.HasGaps() != wantsGaps {
				t.Errorf("the dialect form has %d gaps: %v", dialect.Gaps(), dialect.Notes)
			}
		})
	}
}

// TestMLIRSerializesTheDialect validates what one run of mlir-translate makes of all cases.
func TestMLIRSerializesTheDialect(t *testing.T) {
	const marker = "// next module"
	var modules, clients []string
	for _, c := range markedCases(t) {
		options := optionsOf(c.text)
		if dialect := lowerText(t, c.text, options, FormDialect); !dialect.HasGaps() {
			modules = append(modules, dialect.Text())
			clients = append(clients, clientOf(lowerText(t, c.text, options, FormAssembly).Text()))
		}
	}
	output := oracle.Run(t, strings.Join(modules, "// -----\n"), "mlir-translate-22",
		"--no-implicit-module", "--serialize-spirv", "--split-input-file", "--output-split-marker="+marker)
	binaries := strings.Split(output, marker+"\n")
	if len(binaries) != len(modules) {
		t.Fatalf("%d modules give %d binaries", len(modules), len(binaries))
	}
	for i, binary := range binaries {
		validate(t, binary, clients[i])
	}
}

// TestMLIRAcceptsCasesAndDialect has mlir-opt read all inputs in one run, and all outputs in another.
func TestMLIRAcceptsCasesAndDialect(t *testing.T) {
	var inputs, outputs []string
	for _, c := range markedCases(t) {
		if marks(c.text, "broken") == nil {
			inputs = append(inputs, c.text)
		}
		outputs = append(outputs, lowerText(t, c.text, optionsOf(c.text), FormDialect).Text())
	}
	for _, sections := range [][]string{inputs, outputs} {
		oracle.Run(t, strings.Join(sections, "\n// -----\n"), "mlir-opt-22", "--split-input-file",
			"--allow-unregistered-dialect")
	}
}

var opcodePattern = regexp.MustCompile(`^\s*(?:%\w+ = )?Op(\w+)`)

func checkLines(t *testing.T, text string, out *listing.Listing) {
	start := 0
	for line := range strings.Lines(text) {
		here := source.Span{Start: start, End: start + len(line)}
		start = here.End
		for kind, code := range map[string]source.Code{"note": listing.CodeNote, "gap": listing.CodeGap} {
			var said []string
			for _, note := range out.Notes {
				if note.Code == code && here.Overlaps(note.Span) {
					said = append(said, note.Message)
				}
			}
			if want := marks(line, kind); !slices.EqualFunc(said, want, strings.Contains) {
				t.Errorf("%s  has the %ss %q", line, kind, said)
			}
		}
		var emitted []string
		for _, l := range out.Lines {
			if match := opcodePattern.FindStringSubmatch(l.Text); match != nil && here.Overlaps(l.From) {
				emitted = append(emitted, match[1])
			}
		}
		want := marks(line, "emits")
		if want != nil && strings.Join(emitted, " ") != strings.TrimPrefix(want[0], "nothing") {
			t.Errorf("%s  emits %s", line, strings.Join(emitted, " "))
		}
	}
}

var declarationPattern = regexp.MustCompile(`Op(?:Capability|Extension) "?(\w+)`)

func checkModule(t *testing.T, text, assembly string) {
	for _, want := range marks(text, "has") {
		if !strings.Contains(assembly, want) {
			t.Errorf("the module lacks %s", want)
		}
	}
	var declared []string
	for _, match := range declarationPattern.FindAllStringSubmatch(assembly, -1) {
		declared = append(declared, match[1])
	}
	if want := marks(text, "declares"); want != nil && want[0] != strings.Join(declared, " ") {
		t.Errorf("the module declares %s", strings.Join(declared, " "))
	}
}

func lowerFocus(t testing.TB, snapshot *analysis.Snapshot, op *ir.Op, options Options) *listing.Listing {
	out := &listing.Listing{}
	job := flat.Job{Snapshot: snapshot, Section: snapshot.SectionAt(op.NameSpan().Start), Focus: op.NameSpan(),
		Out: out}
	if err := Lower(t.Context(), job, options); err != nil {
		t.Fatal(err)
	}
	out.Narrow(op.NameSpan())
	return out
}

// TestOneOpAlone checks that a hover on an access says what the whole listing says of it.
func TestOneOpAlone(t *testing.T) {
	for _, c := range markedCases(t) {
		snapshot, options := analysis.New(c.text), optionsOf(c.text)
		whole := lowerText(t, c.text, options, FormAssembly)
		for op := range snapshot.Sections[0].Root.Walk() {
			alone := lowerFocus(t, snapshot, op, options)
			if !op.Is("memref.load") && !op.Is("memref.store") || marks(c.text, "differs alone") != nil {
				continue
			}
			part := &listing.Listing{Lines: slices.Clone(whole.Lines), Notes: slices.Clone(whole.Notes)}
			part.Narrow(op.NameSpan())
			sameMessage := func(a, b *source.Diagnostic) bool { return a.Message == b.Message }
			if !slices.EqualFunc(alone.Notes, part.Notes, sameMessage) ||
				len(alone.Lines) < len(part.Lines) {
				t.Errorf("%s: %s alone is\n%s%v\nand in the whole\n%s%v",
					c.name, c.text[op.Span().Start:op.Span().End], alone.Text(), alone.Notes, part.Text(), part.Notes)
			}
		}
	}
}

func TestSavedAsUsersSaveIt(t *testing.T) {
	text := readKernel(t, "matmul.mlir")
	saved := "\uFEFF// Größe\r\n" + strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(strings.TrimSpace(text))
	if lowerWhole(t, saved, plain, FormAssembly).Text() != lowerWhole(t, text, plain, FormAssembly).Text() {
		t.Error("the listings differ")
	}
}

func FuzzLower(f *testing.F) {
	for _, c := range markedCases(f) {
		f.Add(c.text, uint8(0), uint16(len(c.text)/2))
	}
	for i, name := range []string{"matmul.mlir", "transpose.mlir", "histogram.mlir", "control.mlir", "long.mlir"} {
		f.Add(readKernel(f, name), uint8(i), uint16(900))
	}
	targets := []Options{plain, native, {Client: "opencl"}, {Client: "opencl", IndexWidth: 64}, {IndexWidth: 64}}
	f.Fuzz(func(t *testing.T, text string, target uint8, offset uint16) {
		options := targets[int(target)%len(targets)]
		for _, form := range []string{FormAssembly, FormBinary, FormDialect} {
			lowerText(t, text, options, form)
		}
		snapshot := analysis.New(text)
		if op := snapshot.OpAt(int(offset) % (len(text) + 1)); op.NameSpan().Len() > 0 {
			lowerFocus(t, snapshot, op, options)
		}
	})
}
