package amdgpu

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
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
		message := placeInIR.ReplaceAllString(failure.Error(), "")
		out.Gapf(at, "%s; the ir form shows its input, which is written for LLVM 22", message)
		return nil
	} else if err != nil {
		return err
	}
	appendFigures(out, assembly, module)
	appendAssembly(out, assembly, code)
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
			fmt.Fprintf(&metadata, "!%d = distinct !DISubprogram(file: !1, line: %d, scopeLine: %[2]d, "+
				"type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)\n", scope, i+1)
		case strings.HasPrefix(line.Text, "  "):
			fmt.Fprintf(&text, "%s, !dbg !DILocation(line: %d, scope: !%d)\n", line.Text, i+1, scope)
		default:
			text.WriteString(line.Text + "\n")
		}
	}
	return text.String() + metadata.String()
}

var (
	placeInIR     = lazyregexp.New(`error: ir:\d+:\d+: `)
	location      = lazyregexp.New(`^\s*\.loc\s+\d+ (\d+)`)
	isInstruction = lazyregexp.New(`^\t[a-z]`)
	onlyForDebug  = lazyregexp.New(
		`^\s*(\.file\s|\.cfi_|\.Ltmp\d+:$|\.Lfunc_begin\d+:$|\.section\s+\.debug_|\.Lline_table_start)`)
)

// appendFigures gives each function that is defined a line with its registers, memory and occupancy.
func appendFigures(out *listing.Listing, assembly string, module *flat.Module) {
	summaries := llc.Summaries(assembly)
	for _, f := range module.Functions {
		if len(f.Body.Blocks) > 0 && len(summaries) > 0 {
			out.Add(f.Source.NameSpan(), "; "+lex.SymbolToken(f.Name)+": "+summaries[0].String())
			summaries = summaries[1:]
		}
	}
	out.Add(source.Span{}, "")
}

// appendAssembly gives each instruction the op of its line of IR.
func appendAssembly(out *listing.Listing, assembly string, code *listing.Listing) {
	var from source.Span
	for line := range strings.Lines(assembly) {
		line = strings.TrimRight(line, "\r\n")
		switch m := location.FindStringSubmatch(line); {
		case m != nil:
			from = sourceOfLine(code, m[1])
		case isInstruction.MatchString(line):
			out.Lines = append(out.Lines, listing.Line{Text: line, From: from})
		case !onlyForDebug.MatchString(line):
			out.Lines = append(out.Lines, listing.Line{Text: line})
		}
		if strings.HasPrefix(line, ".Lfunc_end") {
			from = source.Span{}
		}
	}
}

// sourceOfLine takes the number of a line of IR, which is 0 for an instruction that llc made up.
func sourceOfLine(code *listing.Listing, number string) source.Span {
	if n, _ := strconv.Atoi(number); n > 0 && n <= len(code.Lines) {
		return code.Lines[n-1].From
	}
	return source.Span{}
}
