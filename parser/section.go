package parser

import (
	"sync"

	"memref-lsp/parser/source"
)

// Parse reads a whole document.
func Parse(text *source.Text, table Table) *File {
	src := text.String()
	file := &File{Text: text, table: table}
	sections := banners(src)
	for i, section := range sections {
		end := len(src)
		if i+1 < len(sections) {
			end = sections[i+1].Banner.Start
		}
		file.Sections = append(file.Sections, section.parse(src[section.Banner.End:end], table, braces{}, nil))
	}
	return file
}

// parse returns the section with body as its text. If braces do not match, it is read again to place
// them by indentation. Given a guess of how many, that reading runs beside one that only checks the guess.
func (s Section) parse(body string, table Table, guess braces, leaves []leaf) Section {
	if s.NotIR {
		s.Body = new(Region).seal(len(body))
		return s
	}
	placing := func(count braces) *Region {
		r := newReader(body, table)
		r.toPlace, r.leaves = count, leaves
		return r.sectionBody()
	}
	first := newReader(body, table)
	first.leaves = leaves
	guessed := sync.OnceValue(func() *Region { return placing(guess) })
	if first.onlyCounts = guess != (braces{}); first.onlyCounts {
		go func() {
			defer func() { _ = recover() }() // a panic comes again where the value is used
			guessed()
		}()
	}
	s.Body = first.sectionBody()
	if s.unmatched = first.unmatched; s.unmatched != guess {
		s.Body = placing(s.unmatched)
	} else if first.onlyCounts {
		s.Body = guessed()
	}
	return s
}
