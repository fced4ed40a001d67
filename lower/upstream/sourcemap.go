package upstream

import (
	"regexp"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// The exact text of LLVM IR, SPIR-V assembly and ISA has no locations. Each
// borrows them from a twin that has: the dialect, or a run with debug information.

// origins lists where the instructions of each kind come from, in order.
type origins map[string][]source.Span

// lend gives the n-th instruction of each kind in text the n-th origin, unless
// their numbers differ. kindOf returns "" for a line that is no instruction.
func (o origins) lend(text string, kindOf func(line string) string) (lines []listing.Line) {
	places := map[string][]int{}
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		places[kindOf(line)] = append(places[kindOf(line)], len(lines))
		lines = append(lines, listing.Line{Text: line})
	}
	for kind, spans := range o {
		if kind != "" && len(spans) == len(places[kind]) {
			for i, at := range places[kind] {
				lines[at].From = spans[i]
			}
		}
	}
	return lines
}

// kindBy names a line's kind by the groups of a pattern.
func kindBy(pattern string) func(string) string {
	compiled := regexp.MustCompile(pattern)
	return func(line string) string {
		if match := compiled.FindStringSubmatch(line); match != nil {
			return strings.Join(match[1:], "")
		}
		return ""
	}
}

var (
	irKind  = kindBy(`^(?:(define) |  (?:%\S+ = )?([a-z_]+))`)
	isaKind = kindBy(`^\s+([a-z]\w*_\w+)(?:\s|$)`)
	asmKind = kindBy(`^\s*(?:%\S+ = )?Op(?:ExtInst \S+ \S+ )?(\w+)`)

	debugNode = lazyregexp.New(`(?m)^(!\d+) = (?:distinct )?!DI` +
		`(?:Location\(line: (\d+), column: (\d+)|Subprogram\(.*?, line: (\d+),)`)
	debugReference = lazyregexp.New(`!dbg (!\d+)`)
	locDirective   = lazyregexp.New(`^\s+\.loc\s+\d+ (\d+) (\d+)`)
)

func (r *run) irOrigins(debug string) origins {
	spans, found := map[string]source.Span{}, origins{}
	for _, node := range debugNode.FindAllStringSubmatch(debug, -1) {
		if node[4] == "" {
			spans[node[1]] = r.spanAt(node[2], node[3])
		} else {
			spans[node[1]] = r.functionOn(node[4])
		}
	}
	for line := range strings.Lines(debug) {
		var from source.Span
		if match := debugReference.FindStringSubmatch(line); match != nil {
			from = spans[match[1]]
		}
		found[irKind(line)] = append(found[irKind(line)], from)
	}
	return found
}

func (r *run) isaOrigins(debug string) origins {
	found := origins{}
	var from source.Span
	for line := range strings.Lines(debug) {
		if match := locDirective.FindStringSubmatch(line); match != nil {
			from = r.spanAt(match[1], match[2])
		}
		found[isaKind(line)] = append(found[isaKind(line)], from)
	}
	return found
}

// spirvOrigins goes by the last word of an op's name, which is that of its instruction.
func spirvOrigins(dialect []listing.Line) origins {
	found := origins{}
	for _, line := range dialect {
		name := nameOn(line.Text)
		name = name[strings.LastIndexByte(name, '.')+1:]
		if name == "func" {
			name = "Function"
		} else if name == "Variable" || name == "Constant" { // these move to the top
			continue
		}
		found[name] = append(found[name], line.From)
	}
	return found
}
