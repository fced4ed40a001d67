package ide

import (
	"strings"

	"memref-lsp/internal/lazyregexp"
)

// longestProse is how many bytes of a description a hover shows.
const longestProse = 4 << 10

// prose shows Markdown from the user's files. It keeps the paragraphs, the items of lists and the code.
// All else stays text, so that no link, image or HTML comes alive.
func (p *Page) prose(markdown string) {
	if len(markdown) > longestProse {
		markdown = strings.ToValidUTF8(markdown[:longestProse], "") + "…"
	}
	for i, part := range strings.Split(strings.ReplaceAll(markdown, "\r", ""), "```") {
		if isFenced := i%2 == 1; isFenced {
			_, code, _ := strings.Cut(part, "\n") // the first line names the language
			p.code("mlir", dedented(code))
			continue
		}
		for _, paragraph := range paragraphsOf(part) {
			p.blocks = append(p.blocks, block{withCodeSpans(paragraph), paragraph})
		}
	}
}

var listItem = lazyregexp.New(`^([-*+]|\d+\.) `)

func paragraphsOf(text string) (paragraphs []string) {
	isOpen := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case isOpen && !listItem.MatchString(line):
			paragraphs[len(paragraphs)-1] += " " + line
		default:
			paragraphs = append(paragraphs, strings.TrimLeft(line, "# "))
		}
		isOpen = line != "" && line[0] != '#'
	}
	return paragraphs
}

var codeSpanOrMarkup = lazyregexp.New("`[^`]+`|" + markup.String())

// withCodeSpans escapes a paragraph, but for its `code`.
func withCodeSpans(paragraph string) string {
	if strings.Contains(paragraph, "``") { // whose pairing an editor may see otherwise
		return escaped(paragraph)
	}
	return codeSpanOrMarkup.ReplaceAllStringFunc(paragraph, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
}

// dedented takes off the indentation that all lines share.
func dedented(code string) string {
	lines := strings.Split(strings.TrimRight(code, " \t\n"), "\n")
	margin := len(code)
	for _, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}
