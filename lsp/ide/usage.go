package ide

import (
	"fmt"
	"regexp"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// usage is how an op is written, with a blank for each part that the user fills in.
type usage struct {
	text   string
	blanks []blank
}

type blank struct {
	span     source.Span // in the text
	variable string      // "" where the syntax is no format
	isType   bool
}

var usageBlank = regexp.MustCompile(`[%@^]\w+|\b[\w-]*types?\b|\.\.\.`)

// usageOf spells out an op's format; its optional parts, as (...)?, only if asked.
func usageOf(def *ir.Def, optional bool) usage {
	u := usage{text: def.Name}
	if def.Read == nil {
		u.format(def.Compiled, optional)
		return u
	}
	u.text = strings.TrimSpace(u.text + " " + def.Usage)
	for _, at := range usageBlank.FindAllStringIndex(def.Usage, -1) {
		span := source.Span{Start: at[0], End: at[1]}.Shift(len(def.Name) + 1)
		u.blanks = append(u.blanks, blank{span: span, isType: strings.Contains(def.Usage[at[0]:at[1]], "type")})
	}
	return u
}

func (u *usage) format(format parser.Format, optional bool) {
	for _, e := range format {
		switch e.Kind {
		case parser.LiteralElement:
			u.word(e.Text)
		case parser.VarElement:
			u.variable(e.Vars[0], optional)
		case parser.TypeElement:
			u.blank(typeName(e.Vars[0]), e.Vars[0].Name, true)
		case parser.FunctionalTypeElement:
			u.enclosed("(", typeName(e.Vars[0]), e.Vars[0].Name, ")")
			u.blanks[len(u.blanks)-1].isType = true
			u.word("->")
			u.blank(typeName(e.Vars[1]), e.Vars[1].Name, true)
		case parser.CustomElement:
			u.custom(e)
		case parser.OptionalElement, parser.ClausesElement:
			for i, branch := range e.Branches {
				if isElse := i > 0 && e.Kind == parser.OptionalElement; optional && !isElse {
					u.text += " ("
					u.format(branch, optional)
					u.text += ")?"
				} else if isElse && !optional {
					u.format(branch, optional)
				}
			}
		}
	}
}

func (u *usage) variable(v parser.Var, optional bool) {
	switch name := strings.Trim(v.Name, "()"); {
	case v.Kind == parser.RegionVar:
		u.word("{")
		u.blank("...", v.Name, false)
		u.word("}")
	case v.Kind == parser.SuccessorVar:
		u.blank("^"+name, v.Name, false)
	case v.Kind == parser.OperandVar && (optional || v.Arity != parser.Optional):
		u.blank("%"+name, v.Name, false)
	case v.Kind == parser.AttributeVar && v.Spelling.Read != nil && (optional || v.Arity == parser.One):
		u.blank(name, v.Name, false)
	}
}

func (u *usage) custom(e parser.Element) {
	switch name := e.Vars[0].Name; e.Text {
	case "DynamicIndexList", "OutputShape", "Subscripts":
		u.enclosed("[", name, name, "]")
	case "Basis":
		u.enclosed("(", name, name, ")")
	default:
		u.blank(name, name, false)
	}
}

func typeName(v parser.Var) string { return strings.Trim(v.Name, "()") + "-type" }

func (u *usage) enclosed(open, text, variable, closing string) {
	u.word(open)
	u.blank(text, variable, false)
	u.word(closing)
}

func (u *usage) blank(text, variable string, isType bool) {
	u.word(text)
	u.blanks = append(u.blanks, blank{source.Span{Start: len(u.text) - len(text), End: len(u.text)}, variable, isType})
}

// word adds a token, with a space before it where MLIR prints one.
func (u *usage) word(text string) {
	last := u.text[strings.LastIndexByte(u.text, ' ')+1:]
	follows := strings.Contains("([", text) && (last == u.text || strings.HasPrefix(last, "%")) && !strings.ContainsAny(last, "],)")
	if !follows && !strings.Contains(",)]>", text) && !strings.Contains("([<", last[len(last)-1:]) {
		u.text += " "
	}
	u.text += text
}

var snippetSyntax = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

// snippet returns the usage with a tab stop for each blank.
func (u usage) snippet() string {
	var out strings.Builder
	at := 0
	for n, b := range u.blanks {
		fmt.Fprintf(&out, "%s${%d:%s}", snippetSyntax.Replace(u.text[at:b.span.Start]), n+1, u.text[b.span.Start:b.span.End])
		at = b.span.End
	}
	return out.String() + snippetSyntax.Replace(u.text[at:])
}
