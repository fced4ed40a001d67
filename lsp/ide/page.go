package ide

import (
	"regexp"
	"strings"

	"memref-lsp/lsp/ide/describe"
)

// page builds Markdown in which the user's text stays text.
type page struct{ blocks []string }

func (p *page) String() string { return strings.Join(p.blocks, "\n\n") }

func (p *page) rule() { p.blocks = append(p.blocks, "---") }

func (p *page) strong(text string) { p.blocks = append(p.blocks, "**"+escaped(text)+"**") }

func (p *page) text(text string) { p.blocks = append(p.blocks, escaped(text)) }

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|#$]")

func escaped(text string) string {
	return markup.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

func (p *page) code(language, text string) {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	p.blocks = append(p.blocks, fence+language+"\n"+text+"\n"+fence)
}

// layout keeps formulas and the picture in one block of fixed width.
func (p *page) layout(d describe.Description) {
	if lines := append(d.Facts, d.Picture...); len(lines) > 0 {
		for i, line := range lines {
			lines[i] = brief(line)
		}
		p.code("text", strings.Join(lines, "\n"))
	}
}
