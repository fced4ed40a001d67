package upstream

import (
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// What mlir-opt prints has one op to a line, and indents its regions.

var (
	opName = lazyregexp.New(`^\s*(?:%[^=]*= )?"?([A-Za-z_][\w.$]*)`)
	place  = lazyregexp.New(`"<stdin>":(\d+):(\d+)`)
)

// nameOn returns the name of the op that starts on a line, or "".
func nameOn(line string) string {
	if match := opName.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return ""
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// cutResources splits off the blobs that follow the top op.
func cutResources(printed string) (ops, resources string) {
	if at := strings.Index(printed, "\n{-#\n"); at >= 0 {
		return printed[:at+1], printed[at:]
	}
	return printed, ""
}

// cutOut returns each op of a name that has a region, as a file of its own.
func cutOut(printed, name string) (found []string) {
	ops, resources := cutResources(printed)
	var op strings.Builder
	var indent string
	for line := range strings.Lines(ops) {
		if op.Len() == 0 {
			indent = indentOf(line)
			if nameOn(line) != name {
				continue
			}
		}
		line = strings.TrimPrefix(line, indent)
		op.WriteString(line)
		if strings.HasPrefix(line, "}") {
			found = append(found, op.String()+resources)
			op.Reset()
		}
	}
	return found
}

// withHead replaces the first line of a module, up to its brace.
func withHead(head, module string) string {
	_, body, _ := strings.Cut(module, "\n")
	return head + " {\n" + body
}

// dialectLines takes the locations out of printed ops, and makes them the source map.
func (r *run) dialectLines(printed string) (lines []listing.Line) {
	opened := map[string]int{} // the last op at each indentation; one with regions has its location at their end
	for line := range strings.Lines(strings.TrimRight(printed, "\n")) {
		line = strings.TrimRight(line, "\r\n")
		var from source.Span
		for _, span := range slices.Backward(locationsIn(line)) {
			match := place.FindStringSubmatch(line[span.Start:span.End])
			if match != nil && span.End == len(line) && from.Len() == 0 {
				from = r.spanAt(match[1], match[2])
			}
			line = strings.TrimSuffix(line[:span.Start], " ") + line[span.End:]
		}
		indent := indentOf(line)
		if first, ok := opened[indent]; ok && strings.HasPrefix(line[len(indent):], "}") {
			lines[first].From = from
		} else if nameOn(line) != "" {
			opened[indent] = len(lines)
		}
		lines = append(lines, listing.Line{Text: line, From: from})
	}
	return lines
}

// converted checks that only ops of the given dialects are left, which exit status 0 does not promise.
// If not, it shows the module as far as it got.
func (r *run) converted(printed string, dialects ...string) error {
	ops, _ := cutResources(printed)
	lines := r.dialectLines(ops)
	left := slices.DeleteFunc(slices.Clone(lines), func(line listing.Line) bool {
		dialect, _, _ := strings.Cut(nameOn(line.Text), ".")
		return dialect == "" || dialect == "module" || dialect == "default" || slices.Contains(dialects, dialect)
	})
	if len(left) == 0 {
		return nil
	}
	// A cast stays behind beside any op that does, and is worth a message only alone.
	isCast := func(line listing.Line) bool {
		return strings.HasSuffix(nameOn(line.Text), "unrealized_conversion_cast")
	}
	if causes := slices.DeleteFunc(slices.Clone(left), isCast); len(causes) > 0 {
		left = causes
	}
	for _, line := range left {
		r.Out.Gapf(r.orStart(line.From), "upstream's passes leave %s unconverted, although mlir-opt exits with 0",
			nameOn(line.Text))
	}
	if r.Form != "binary" {
		r.emit("mlir", lines)
	}
	return errUnconverted
}
