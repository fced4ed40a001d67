package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// harmlessText keeps the user's text from driving the terminal.
func harmlessText(text string) string { return strings.Map(harmless, text) }

func harmless(r rune) rune {
	if r != '\t' && unicode.IsControl(r) {
		return utf8.RuneError
	}
	return r
}

// printText prints diagnostics as compilers do, in colour if out is a terminal.
func printText(out io.Writer, all []placed) {
	var colours palette
	if file, ok := out.(*os.File); ok {
		colours = paletteFor(file)
	}
	printPainted(out, all, colours)
}

func printPainted(out io.Writer, all []placed, colours palette) {
	for _, p := range all {
		say := func(at place, severity, text string) {
			kind := colours.paint(severity, severity+":")
			fmt.Fprintf(out, "%s:%d:%d: %s %s\n", harmlessText(p.File), at.Line, at.Column, kind, harmlessText(text))
		}
		say(p.place, p.Severity, fmt.Sprintf("%s [%s]", p.Message, p.Code))
		line, caret, _ := strings.Cut(p.excerpt, "\n")
		fmt.Fprintf(out, "%s\n%s\n", line, colours.paint(p.Severity, caret))
		for _, related := range p.Related {
			say(related.place, "note", related.Message)
		}
		for _, fix := range p.Fixes {
			fmt.Fprintln(out, "  fix:", harmlessText(fix.Title))
		}
	}
}

// printJSON prints an array, even of nothing.
func printJSON(out io.Writer, all []placed) error { return encodeJSON(out, append([]placed{}, all...)) }

func encodeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
