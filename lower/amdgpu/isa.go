package amdgpu

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu/llc"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// compile appends the assembly that the user's llc makes of our IR. What llc
// says against the code is a gap; the error is for one that is missing or too slow.
func compile(ctx context.Context, job flat.Job, c *chip.Chip, options Options) error {
	compiler, err := llc.Find(ctx, options.Tools, c.Name)
	if err != nil {
		return fmt.Errorf("%w; the access and ir forms need no llc", err)
	}
	out, focus, code := job.Out, job.Focus, &listing.Listing{}
	job.Out, job.Focus, job.Elide = code, source.Span{}, false
	if focus.Len() > 0 { // llc needs whole functions
		job.Wants = func(op *ir.Op) bool { return op.Span().Overlaps(focus) }
	}
	module, err := build(ctx, job, Target(c, options))
	if err != nil {
		return err
	}
	out.Language, out.Notes = "amdgpu", append(out.Notes, code.Notes...)
	at := focus
	if len(module.Functions) > 0 && at.Len() == 0 {
		at = module.Functions[0].Source.NameSpan()
	}
	if code.HasGaps() {
		out.Add(at, "; llc was not run, as the code has gaps; the access and ir forms show the rest")
		if focus.Len() > 0 {
			out.Gapf(at, "llc needs whole functions, and this one has ops that are not lowered")
		}
		return nil
	}
	printIR(ctx, code, module)
	// LLVM 22 copies the debug information of a function with fat pointers, and its verifier
	// then rejects the copy. Input that has debug information is verified as it is read anyway.
	assembly, err := compiler.Compile(ctx, withLineNumbers(code), "-disable-verify")
	if failure, ok := tool.AgainstInput(err); ok {
		out.Gapf(at, "%s; the ir form shows its input, which is written for LLVM 22", placeInIR.ReplaceAllString(failure.Error(), ""))
		return nil
	} else if err != nil {
		return err
	}
	appendAssembly(out, assembly, code, module)
	return nil
}

// withLineNumbers returns IR in which each instruction's debug location is its own line, counted from 1.
func withLineNumbers(code *listing.Listing) string {
	var text, metadata strings.Builder
	metadata.WriteString(`!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: DebugDirectivesOnly)
!1 = !DIFile(filename: "ir", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
`)
	scope := 2
	for i, line := range code.Lines {
		switch {
		case strings.HasPrefix(line.Text, "define "):
			scope++
			fmt.Fprintf(&text, "%s!dbg !%d {\n", strings.TrimSuffix(line.Text, "{"), scope)
			fmt.Fprintf(&metadata, "!%d = distinct !DISubprogram(file: !1, line: %d, scopeLine: %[2]d, type: !DISubroutineType(types: !{}), "+
				"spFlags: DISPFlagDefinition, unit: !0)\n", scope, i+1)
		case strings.HasPrefix(line.Text, "  "):
			fmt.Fprintf(&text, "%s, !dbg !DILocation(line: %d, scope: !%d)\n", line.Text, i+1, scope)
		default:
			text.WriteString(line.Text + "\n")
		}
	}
	return text.String() + metadata.String()
}

var (
	placeInIR     = regexp.MustCompile(`error: ir:\d+:\d+: `)
	location      = regexp.MustCompile(`^\s*\.loc\s+\d+ (\d+)`)
	onlyForDebug  = regexp.MustCompile(`^\s*(\.file\s|\.cfi_|\.Ltmp\d+:$|\.Lfunc_begin\d+:$|\.section\s+\.debug_|\.Lline_table_start)`)
	isInstruction = regexp.MustCompile(`^\t[a-z]`)
	figure        = regexp.MustCompile(`^; (NumVgprs|NumAgprs|TotalNumSgprs|NumSgprs|LDSByteSize|ScratchSize|Occupancy): (.*?)( bytes/workgroup.*)?$`)
)

// appendAssembly puts each function's figures on top, and gives each instruction the op of its line of IR.
func appendAssembly(out *listing.Listing, assembly string, code *listing.Listing, module *flat.Module) {
	var lines []listing.Line
	var figures []map[string]string // of each function, in the order of the module
	var from source.Span
	for line := range strings.Lines(assembly) {
		line = strings.TrimRight(line, "\r\n")
		if m := location.FindStringSubmatch(line); m != nil {
			if n, _ := strconv.Atoi(m[1]); n > 0 && n <= len(code.Lines) {
				from = code.Lines[n-1].From
			} else {
				from = source.Span{}
			}
			continue
		}
		if strings.HasPrefix(line, ".Lfunc_end") {
			figures, from = append(figures, map[string]string{}), source.Span{}
		} else if m := figure.FindStringSubmatch(line); m != nil && figures != nil {
			figures[len(figures)-1][strings.TrimPrefix(m[1], "Total")] = m[2]
		}
		if isInstruction.MatchString(line) {
			lines = append(lines, listing.Line{Text: line, From: from})
		} else if !onlyForDebug.MatchString(line) {
			lines = append(lines, listing.Line{Text: line})
		}
	}
	for _, f := range module.Functions {
		if len(f.Body.Blocks) > 0 && len(figures) > 0 {
			out.Add(f.Source.NameSpan(), "; "+lex.SymbolToken(f.Name)+": "+summary(figures[0]))
			figures = figures[1:]
		}
	}
	out.Add(source.Span{}, "")
	out.Lines = append(out.Lines, lines...)
}

// summary words a function's figures. llc gives a formula for one that depends on a function that it has not seen.
func summary(figures map[string]string) string {
	var parts []string
	for _, kind := range [][2]string{
		{"NumVgprs", "VGPRs %s"}, {"NumAgprs", "AGPRs %s"}, {"NumSgprs", "SGPRs %s"},
		{"LDSByteSize", "LDS %s bytes"}, {"ScratchSize", "scratch %s bytes"}, {"Occupancy", "occupancy %s waves per SIMD"},
	} {
		value, given := figures[kind[0]]
		if _, err := strconv.Atoi(value); given && err != nil {
			parts = append(parts, strings.Fields(kind[1])[0]+" unknown until linked")
		} else if given && (value != "0" || kind[0] != "NumAgprs") {
			parts = append(parts, fmt.Sprintf(kind[1], value))
		}
	}
	return strings.Join(parts, ", ")
}
