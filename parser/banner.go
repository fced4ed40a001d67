package parser

import (
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// The lines that divide a file into sections.
var (
	splitMarker = lazyregexp.New(`^[ \t\x{FEFF}]*// -----\s*$`)
	dumpBanner  = lazyregexp.New(
		`^[ \t\x{FEFF}]*// (?:-----// |\*\*\* )IR Dump (.*?)(?: //----- //| \*\*\*)?\s*$`)

	// A test that runs split-file holds several files, each under a line with its name.
	runsSplitFile = lazyregexp.New(`RUN:.*\bsplit-file\b`)
	partBanner    = lazyregexp.New(`^\x{FEFF}?(?://|[#;])--- +(\S+)\s*$`)

	// A dump is the tool's standard error, so it also holds reports, diagnostics and stack traces.
	toolOutput = lazyregexp.New(`^(?:===-{20,}===|Operations encountered:|` +
		`PLEASE submit a bug report|Stack dump:|LLVM ERROR:|` +
		`(?:[^\s"%/][^"%]*?: |/[^/"%][^"%]*?: |loc\(.*\): )?(?:error|warning|remark|note): )`)
)

// mayBeBanner reports whether a line could change how a file is divided. It is cheap for a line of IR.
func mayBeBanner(line string) bool {
	if strings.Contains(line, "split-file") {
		return true
	}
	if strings.Contains(line, "// -----") || strings.Contains(line, "// ***") {
		return splitMarker.MatchString(line) || dumpBanner.MatchString(line)
	}
	if line == "" || line[0] == ' ' || line[0] == '\t' {
		return false
	}
	const longestStart = 1 << 10
	start := line[:min(len(line), longestStart)]
	return partBanner.MatchString(start) || toolOutput.MatchString(start)
}

// hasBanner reports whether any of some whole lines could change how a file is divided.
func hasBanner(lines string) bool {
	for line := range strings.SplitSeq(lines, "\n") {
		if mayBeBanner(line) {
			return true
		}
	}
	return false
}

// banners returns the sections of src, still without their bodies.
func banners(src string) []Section {
	isDump := strings.Contains(src, "IR Dump ")
	if !isDump && !strings.Contains(src, "---") {
		return []Section{{}}
	}
	d := divider{sections: []Section{{}}}
	start := 0
	for line := range strings.SplitSeq(src, "\n") {
		if isDump && mayBeBanner(line) || !isDump && mayDivideTest(line) {
			d.add(line, source.Span{Start: start, End: start + len(line)})
		}
		start += len(line) + 1
	}
	return d.sections
}

// mayDivideTest spares a file that is no dump the search for a tool's output.
func mayDivideTest(line string) bool {
	return (strings.Contains(line, "---") || strings.Contains(line, "split-file")) && mayBeBanner(line)
}

// divider collects the sections of a file, line by line.
type divider struct {
	sections  []Section
	splitFile bool // a RUN line has said so
	otherFile bool // in a part of such a test that is no MLIR file
	inDump    bool

	early []Section // a tool's output before the first banner of a dump, if that comes
}

func (d *divider) add(line string, at source.Span) {
	if runsSplitFile.MatchString(line) {
		d.splitFile = true
		return
	}
	if part := partBanner.FindStringSubmatch(line); part != nil && d.splitFile {
		d.otherFile = !strings.HasSuffix(part[1], ".mlir")
		d.sections = append(d.sections, Section{Banner: at, NotIR: d.otherFile})
		return
	}
	dump := dumpBanner.FindStringSubmatch(line)
	switch {
	case d.otherFile:
	case splitMarker.MatchString(line):
		d.sections = append(d.sections, Section{Banner: at})
	case dump != nil:
		d.startDump(at, dump[1])
	case toolOutput.MatchString(line):
		d.startOutput(at)
	}
}

func (d *divider) startDump(at source.Span, pass string) {
	if !d.inDump && len(d.sections) == 1 {
		d.sections = append(d.sections, d.early...)
	}
	d.inDump = true
	d.sections = append(d.sections, Section{Banner: at, Pass: pass})
}

// startOutput takes all up to the next banner, as a diagnostic may quote any text, and print whole ops.
func (d *divider) startOutput(at source.Span) {
	output := Section{Banner: at, NotIR: true}
	switch {
	case !d.inDump && d.early == nil:
		d.early = []Section{output}
	case d.inDump && !d.sections[len(d.sections)-1].NotIR:
		d.sections = append(d.sections, output)
	}
}
