package ide

import (
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lsp/ide/describe"
)

// Page is the content of a hover. The user's text stays text in it.
type Page struct{ blocks []block }

// block is a paragraph, in both of the forms that editors take.
type block struct{ markdown, plain string }

// IsEmpty reports whether there is nothing to say.
func (p *Page) IsEmpty() bool { return len(p.blocks) == 0 }

// Markdown returns the page as Markdown.
func (p *Page) Markdown() string { return p.join(func(b block) string { return b.markdown }) }

// PlainText returns the page without markup.
func (p *Page) PlainText() string { return p.join(func(b block) string { return b.plain }) }

func (p *Page) join(form func(block) string) string {
	texts := make([]string, len(p.blocks))
	for i, b := range p.blocks {
		texts[i] = form(b)
	}
	return strings.Join(texts, "\n\n")
}

// heading starts a new part of the page.
func (p *Page) heading(text string) {
	p.blocks = append(p.blocks, block{"---\n\n**" + escaped(text) + "**", text + ":"})
}

func (p *Page) text(text string) { p.blocks = append(p.blocks, block{escaped(text), text}) }

var markup = lazyregexp.New("[\\\\`*_\\[\\]<>&~|#$]")

func escaped(text string) string {
	return markup.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

func (p *Page) code(language, text string) {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	p.blocks = append(p.blocks, block{fence + language + "\n" + text + "\n" + fence, text})
}

// layout keeps formulas and the picture in one block of fixed width.
func (p *Page) layout(d describe.Description) {
	lines := append(d.Facts, d.Picture...)
	if len(lines) == 0 {
		return
	}
	for i, line := range lines {
		lines[i] = brief(line)
	}
	p.code("text", strings.Join(lines, "\n"))
}
