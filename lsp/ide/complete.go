package ide

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Completion is one thing that could be typed.
type Completion struct {
	Label, Detail string
	Kind          Kind
	Snippet       string // to insert in place of the label, with tab stops; may be ""
	Summary       string
}

// MaxCompletions is how many are offered at once. Typing on narrows them.
const MaxCompletions = 300

var beforeOpName = regexp.MustCompile(`(^|[{}])\s*(%[^=(\[]*=\s*)?$`)

// Complete returns what could stand at offset, the likeliest first, and the span that it would replace.
func Complete(s *analysis.Snapshot, offset int) ([]Completion, source.Span) {
	t := typingAt(s, offset)
	if inside := tokenAt(s, offset); inside.Start < offset && (inside.Kind == lex.Comment || strings.HasPrefix(inside.Text, `"`)) {
		return nil, t.word
	}
	var all []Completion
	switch word := s.Text.Slice(t.word) + " "; {
	case word[0] == '%':
		all = t.values(word[:len(word)-1])
	case word[0] == '@':
		all = t.symbols()
	case word[0] == '^':
		all = t.blocks()
	case word[0] == '#':
		all = append(t.aliases('#'), spaces...)
	case beforeOpName.MatchString(t.line) && (t.def == nil || strings.TrimSpace(t.line) == ""):
		all = t.ops()
	default:
		all = t.types()
	}
	return all[:min(len(all), MaxCompletions)], t.word
}

func (t typing) ops() (all []Completion) {
	short := ""
	if outer := regionAt(t.op, t.word.Start).Op; dialect.Lookup(outer.Name()) != nil {
		short = dialect.Lookup(outer.Name()).DefaultDialect + "."
	}
	namesResults := strings.Contains(t.line, "=")
	for def := range dialect.All() {
		if namesResults && len(def.Results) == 0 {
			continue
		}
		u := usageOf(def, false)
		c := Completion{Label: def.Name, Detail: strings.TrimPrefix(u.text, def.Name), Kind: OpKind, Snippet: u.snippet(), Summary: def.Summary}
		if bare, ok := strings.CutPrefix(def.Name, short); ok && short != "" && bare != "func" {
			c.Label, c.Snippet = bare, strings.TrimPrefix(c.Snippet, short)
		}
		all = append(all, c)
	}
	return all
}

// values returns those in scope whose names contain the word: first the ones that fit, and of those the nearest.
func (t typing) values(word string) []Completion {
	fits := t.wantedType()
	var fitting, others []Completion
	for v := range t.op.Visible {
		if !strings.Contains(v.Name(), word[1:]) {
			continue
		}
		c := Completion{Label: v.Ref(), Kind: ValueKind}
		if v.Type != nil {
			c.Detail = v.Type.String()
		}
		if v.Type != nil && fits(v.Type) {
			fitting = append(fitting, c)
		} else if len(others) < MaxCompletions {
			others = append(others, c)
		}
		if len(fitting) == MaxCompletions {
			break
		}
	}
	return append(fitting, others...)
}

// wantedType returns a test for the type of the operand that is being typed.
func (t typing) wantedType() func(ir.Type) bool {
	before, own := t.piecesWith("%_")
	if own == nil || own.Role != parser.Operand {
		return func(ir.Type) bool { return true }
	}
	// If the rest of the op is there, it says so exactly.
	whole := t.s.Edit(source.Edit{Span: t.word.Union(tokenAt(t.s, t.word.Start+1).Span()), Text: "%_"}).OpAt(t.word.Start)
	if i := slices.IndexFunc(whole.Uses, func(u ir.Use) bool { return u.Ref() == "%_" }); i >= 0 && whole.Def != nil {
		return func(candidate ir.Type) bool { return candidate == whole.Uses[i].Type }
	}
	var port ir.Port
	if int(own.Slot) < len(t.def.Operands) {
		port = t.def.Operands[own.Slot]
	}
	earlier := t.operandTypes(before, func(parser.Piece) bool { return true })
	return func(candidate ir.Type) bool {
		switch {
		case port.Derive == nil:
			return port.Allows == nil || port.Allows(candidate)
		case port.Allows == nil && port.Noun != "":
			return candidate.String() == port.Noun
		case len(earlier) > 0:
			return candidate == earlier[len(earlier)-1]
		case len(t.def.Results) > 0 && t.def.Results[0].Allows != nil:
			return t.def.Results[0].Allows(candidate)
		}
		return !ir.IsMemRef(candidate)
	}
}

func (t typing) symbols() []Completion {
	var fitting, others []Completion
	for op := range t.op.VisibleSymbols {
		c := Completion{Label: lex.SymbolToken(op.SymbolName()), Detail: symbolDetail(op), Kind: symbolKind(op)}
		if (c.Kind == GlobalKind) == (t.op.Name() == "memref.get_global") {
			fitting = append(fitting, c)
		} else {
			others = append(others, c)
		}
	}
	word := t.s.Text.Slice(t.word)[1:]
	return slices.DeleteFunc(append(fitting, others...), func(c Completion) bool { return !strings.Contains(c.Label, word) })
}

func (t typing) blocks() (all []Completion) {
	for _, block := range regionAt(t.op, t.word.Start).Blocks {
		if block.Index() > 0 {
			all = append(all, Completion{Label: block.Label.Name, Detail: ir.Join(ir.ValueTypes(block.Args)), Kind: BlockKind})
		}
	}
	return all
}

func (t typing) aliases(sigil byte) (all []Completion) {
	aliases := t.s.SectionAt(t.word.Start).Terms.Aliases()
	for _, name := range slices.Sorted(maps.Keys(aliases)) {
		if term, ok := aliases[name].Term.(interface{ String() string }); ok && name[0] == sigil && term != ir.Location {
			all = append(all, Completion{Label: name, Detail: term.String(), Kind: aliasKind(name)})
		}
	}
	return all
}
