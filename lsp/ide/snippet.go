package ide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
)

// attributeSamples are by the start of the noun that an attribute's kind has in messages.
var attributeSamples = []struct{ noun, sample string }{
	{"an affine map", "#map"},
	{"an integer of type i32 that is a power", "16"},
	{"an integer", "0"},
	{"a number", "0 : index"},
	{"a list of lists", "[[0, 1]]"},
	{"a list", "[0]"},
	{"an array", "[0]"},
	{"an attribute", "0 : i32"},
	{"a string", `"text"`},
	{"a type", "f32"},
}

// attributeBlank returns how a usage names an attribute, and what may be typed for it.
func attributeBlank(def *ir.Def, name string) (text string, b blank) {
	b.variable = name
	noun := def.Attrs[slices.IndexFunc(def.Attrs, func(a ir.AttrDef) bool { return a.Name == name })].Noun
	_, flags, hasFlags := strings.Cut(noun, "<...> with any of ")
	_, cases, hasCases := strings.Cut(noun, "<...> with one of ")
	switch {
	case name == "sym_name":
		return "@name", b
	case strings.HasPrefix(noun, "a symbol"):
		return "@" + name, b
	case strings.HasPrefix(noun, "one of "):
		b.choices = strings.Split(strings.TrimPrefix(noun, "one of "), ", ")
	case noun == "true or false":
		b.choices = []string{"true", "false"}
	case hasFlags, hasCases:
		for word := range strings.SplitSeq(flags+cases, ", ") {
			b.choices = append(b.choices, "<"+word+">")
		}
		return "<" + strings.Replace(name, "fastmath", "flags", 1) + ">", b
	}
	for _, known := range attributeSamples {
		if strings.HasPrefix(noun, known.noun) {
			b.sample = known.sample
			break
		}
	}
	return name, b
}

var snippetSyntax = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

// snippetWriter numbers the tab stops of a snippet.
type snippetWriter struct {
	strings.Builder
	stops int
}

func (w *snippetWriter) text(text string) { w.WriteString(snippetSyntax.Replace(text)) }

func (w *snippetWriter) stop(placeholder string) {
	w.stops++
	if placeholder == "" {
		fmt.Fprintf(w, "$%d", w.stops)
	} else {
		fmt.Fprintf(w, "${%d:%s}", w.stops, snippetSyntax.Replace(placeholder))
	}
}

func (w *snippetWriter) choice(choices []string) {
	w.stops++
	fmt.Fprintf(w, "${%d|%s|}", w.stops, strings.Join(choices, ","))
}

// usage writes a usage from an offset on, with a tab stop for each blank.
func (w *snippetWriter) usage(u usage, at int) {
	for _, b := range u.blanks {
		before, own := u.text[at:b.span.Start], u.text[b.span.Start:b.span.End]
		at = b.span.End
		switch {
		case own == regionBlank && strings.HasPrefix(u.text[at:], " }"):
			w.text(strings.TrimSuffix(before, " ") + "\n\t")
			w.stop("")
			w.text("\n")
			at++
		case own == "^bb0":
			w.text(strings.TrimSuffix(before, " ") + "\n" + own)
		case own == regionBlank:
			w.text(before)
			w.stop("")
		case b.choices != nil:
			w.text(before)
			w.choice(b.choices)
		default:
			w.text(before)
			w.stop(cmp.Or(b.sample, own))
		}
	}
	w.text(u.text[at:])
}
