package ide

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// usage is how an op is written, with a blank for each part that the user fills in.
type usage struct {
	text   string
	blanks []blank

	def      *ir.Def
	optional bool
}

type blank struct {
	span     source.Span // in the text
	variable string      // "" where the syntax is no format
	isType   bool
	sample   string   // valid text, where the blank's own is only a name
	choices  []string // all that may stand here
}

// regionBlank stands for the ops of a region.
const regionBlank = "..."

// usageOf spells out how an op is written; its optional parts, as (...)?, only if asked.
func usageOf(def *ir.Def, optional bool) usage {
	u := usage{text: def.Name, def: def, optional: optional}
	if def.Read == nil {
		u.format(def.Compiled())
	} else {
		u.example(def.Example())
	}
	return u
}

var exampleBlank = lazyregexp.New(`[%@^#]\w+|\b(\w+-)?types?\b|\.\.\.`)

// example finds the blanks in the example that an irregular op has in place of a format.
func (u *usage) example(text string) {
	if !u.optional {
		text = withoutOptionalParts(text)
	}
	u.text = text
	text = strings.TrimPrefix(text, u.def.Name)
	for _, at := range exampleBlank.FindAllStringIndex(text, -1) {
		span := source.Span{Start: at[0], End: at[1]}.Shift(len(u.def.Name))
		u.blanks = append(u.blanks, blank{span: span, isType: strings.Contains(text[at[0]:at[1]], "type")})
	}
}

func withoutOptionalParts(text string) string {
	for end := strings.Index(text, ")?"); end >= 0; end = strings.Index(text, ")?") {
		start := strings.LastIndexByte(text[:end], '(')
		for strings.Count(text[start:end], "(") <= strings.Count(text[start:end], ")") {
			start = strings.LastIndexByte(text[:start], '(')
		}
		text = text[:start] + text[end+len(")?"):]
	}
	return strings.Join(strings.Fields(text), " ")
}

func (u *usage) format(format parser.Format) {
	for _, e := range format {
		switch e.Kind {
		case parser.LiteralElement:
			u.word(e.Text)
		case parser.VarElement:
			u.variable(e.Vars[0])
		case parser.TypeElement:
			u.typeOf(e.Vars[0])
		case parser.FunctionalTypeElement:
			u.word("(")
			u.inputTypes(e.Vars[0])
			u.word(")")
			u.word("->")
			u.typeOf(e.Vars[1])
		case parser.CustomElement:
			u.custom(e)
		case parser.OptionalElement, parser.ClausesElement:
			for i, branch := range e.Branches {
				u.branch(branch, i > 0 && e.Kind == parser.OptionalElement)
			}
		}
	}
}

func (u *usage) branch(branch parser.Format, isElse bool) {
	first := branch[0].Text
	if u.def.Loaded != nil && first != ":" {
		first = "" // its optional parts are just that
	}
	isResultType := first != "" && slices.ContainsFunc(branch, typesRequiredResult)
	switch {
	case first == "output_shape", first == "from", isResultType: // optional only so that older spellings can be read
		u.format(branch)
	case first == ":" && u.def.Has(ir.Terminator): // optional only along with the values
		u.format(branch)
	case first == "offsets": // a newer spelling
		u.strideLists(branch)
	case u.optional && !isElse:
		u.text += " ("
		u.format(branch)
		u.text += ")?"
	case !u.optional && isElse:
		u.format(branch)
	}
}

func typesRequiredResult(e parser.Element) bool {
	return e.Kind == parser.TypeElement && e.Vars[0].Kind == parser.ResultVar && e.Vars[0].Arity == parser.One
}

// strideLists writes the lists of a strided slice as MLIR 22 does, in a dictionary.
func (u *usage) strideLists(lists parser.Format) {
	u.text += " {"
	u.format(lists)
	u.text += "}"
}

func (u *usage) variable(v parser.Var) {
	switch name := strings.Trim(v.Name, "()"); {
	case v.Kind == parser.RegionVar:
		u.text += " { "
		u.blank(regionBlank, blank{variable: v.Name})
		u.word("}")
	case v.Kind == parser.SuccessorVar:
		u.blank("^"+name, blank{variable: v.Name})
	case v.Kind == parser.OperandVar && (u.optional || v.Arity != parser.Optional):
		u.blank("%"+name, blank{variable: v.Name})
	case v.Kind == parser.AttributeVar && !v.IsFlag():
		u.blank(attributeBlank(u.def, name))
	}
}

func (u *usage) custom(e parser.Element) {
	if len(e.Vars) == 0 {
		return
	}
	name := e.Vars[0].Name
	if e.IsUnknown() {
		u.blank(name, blank{variable: name})
		return
	}
	switch e.Text {
	case "DynamicIndexList", "OutputShape":
		label := strings.TrimPrefix(name, "dynamic_")
		u.enclosed("[", label, blank{variable: name, sample: "%" + label}, "]")
	case "Basis":
		u.enclosed("(", "basis", blank{variable: name, sample: "%basis"}, ")")
	case "Subscripts":
		u.enclosed("[", "%indices", blank{variable: e.Vars[1].Name}, "]")
	case "MapInputs":
		u.text += "("
		u.blank("%dims", blank{variable: e.Vars[1].Name})
		u.word(")")
		if u.optional {
			u.text += " ([%symbols])?"
		}
	case "MapPlace":
	case "BareMap":
		u.blank(name, blank{variable: name, sample: "(i, j) -> (j, i)"})
	case "AsyncDependencies":
		if u.optional {
			u.text += " (async"
			u.enclosed("[", "%tokens", blank{variable: e.Vars[1].Name}, "]")
			u.text += ")?"
		}
	default:
		u.blank(name, blank{variable: name})
	}
}

func (u *usage) typeOf(v parser.Var) {
	u.blank(strings.Trim(v.Name, "()")+"-type", blank{variable: v.Name, isType: true})
}

// inputTypes gives a blank to each operand of an op that has a fixed number of them.
func (u *usage) inputTypes(v parser.Var) {
	isGroup := func(operand ir.ValueDef) bool { return operand.Arity != parser.One }
	if v.Name != parser.EveryOperand || slices.ContainsFunc(u.def.Operands, isGroup) {
		u.typeOf(v)
		return
	}
	for i, operand := range u.def.Operands {
		if i > 0 {
			u.word(",")
		}
		u.blank(operand.Name+"-type", blank{variable: v.Name, isType: true})
	}
}

func (u *usage) enclosed(open, text string, b blank, closing string) {
	u.word(open)
	u.blank(text, b)
	u.word(closing)
}

func (u *usage) blank(text string, b blank) {
	u.word(text)
	b.span = source.Span{Start: len(u.text) - len(text), End: len(u.text)}
	u.blanks = append(u.blanks, b)
}

// Where MLIR prints no space between the text so far and a token.
var (
	joinsAny     = lazyregexp.New(`[(\[<{ ]$`)
	joinsBracket = lazyregexp.New(`^\S+$|[%@^]\w+$|\b(validBytes|cacheSwizzleStride|boundsCheck|weights|pred)$`)
	joinsColon   = lazyregexp.New(` (offset|sizes|strides)$`)
)

// word adds a token, with a space before it where MLIR prints one.
func (u *usage) word(text string) {
	switch {
	case joinsAny.MatchString(u.text), slices.Contains([]string{",", ")", "]", ">"}, text):
	case (text == "(" || text == "[") && joinsBracket.MatchString(u.text):
	case text == ":" && joinsColon.MatchString(u.text):
	case text[0] == '<' && u.text != u.def.Name && !strings.HasSuffix(u.text, ","):
	default:
		u.text += " "
	}
	u.text += text
}
