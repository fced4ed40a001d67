package ide

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lsp/ide/describe"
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
	Replaces      source.Span
}

// MaxCompletions is how many are offered at once. Typing on narrows them.
const MaxCompletions = 300

var (
	beforeOpName  = lazyregexp.New(`(^|\{)\s*(%[^=(\[]*=\s*)?$`)
	beforeSize    = lazyregexp.New(`^[\d?\[]`)
	beforeElement = lazyregexp.New(`\b(memref|vector|tensor)<((\d+|\?|\*|\[\d+\])x)+([a-z]\w*)?$`)
)

// Complete returns what could stand at offset, the likeliest first.
func Complete(s *analysis.Snapshot, offset int) []Completion {
	if inProse(s, offset) {
		return completeCapture(s, offset)
	}
	t := typingAt(s, offset)
	var all []Completion
	if element := beforeElement.FindStringSubmatch(t.line + t.typed()); element == nil {
		all = t.candidates()
	} else if !beforeSize.MatchString(t.rest()) || element[4] != "" {
		t.word.Start = offset - len(element[4])
		all = scalars()
	}
	typed := t.typed()
	all = slices.DeleteFunc(all, func(c Completion) bool { return !source.Matches(c.Label, typed) })
	all = all[:min(len(all), MaxCompletions)]
	t.fitIntoLine(all)
	return all
}

func (t typing) candidates() []Completion {
	if entry, ok := t.dictionaryEntry(); ok {
		return t.inDictionary(entry)
	}
	switch typed := t.typed(); {
	case strings.HasPrefix(typed, "%"):
		return t.values()
	case strings.HasPrefix(typed, "@"):
		return t.symbols()
	case strings.HasPrefix(typed, "^"):
		return t.blocks()
	case strings.HasPrefix(typed, "#"):
		return slices.Concat(t.aliases('#'), t.spaces(), t.loadedTerms('#', AttributeKind))
	case t.def == nil && !strings.HasPrefix(typed, "!") && t.startsOp():
		return t.ops()
	}
	return append(t.keywords(), t.types()...)
}

// fitIntoLine makes each completion replace the whole word, and drops the snippets if code follows it.
func (t typing) fitIntoLine(all []Completion) {
	word, term, endsLine := t.wholeWord(), t.wholeTerm(), t.endsLine()
	for i := range all {
		c := &all[i]
		c.Replaces = term
		if slices.Contains(compositeTypes, c.Label) {
			c.Replaces = word // it takes over the <...> that is there
		}
		if !endsLine {
			c.Snippet = ""
		}
	}
}

// startsOp reports whether the word is where the name of an op belongs.
func (t typing) startsOp() bool {
	return beforeOpName.MatchString(t.line) && (!t.isInHead() || strings.TrimSpace(t.line) == "")
}

// ops returns the ops that may stand here: first those whose name or last part starts with the word,
// and of those memref's.
func (t typing) ops() (all []Completion) {
	outer, word, prefix := regionAt(t.op, t.word.Start).Op, t.typed(), ""
	outerDef := outer.Definition()
	if outerDef != nil && outerDef.DefaultDialect != "" && !strings.Contains(word, ".") {
		prefix = outerDef.DefaultDialect + "."
	}
	namesResults := strings.Contains(t.line[strings.LastIndexByte(t.line, '{')+1:], "=")
	for def := range t.s.Registry.All() {
		misplaced := outerDef != nil && len(def.Parents) > 0 && !slices.Contains(def.Parents, outerDef.Name)
		if misplaced || namesResults && len(def.Results) == 0 || !source.Matches(def.Name, word) {
			continue
		}
		label, u := def.Name, usageOf(def, false)
		if !def.Has(ir.FunctionLike) {
			label = strings.TrimPrefix(label, prefix)
		}
		var snippet snippetWriter
		if !namesResults && len(def.Results) == 1 && def.Results[0].Arity == parser.One {
			snippet.stop("%result")
			snippet.text(" = ")
		}
		snippet.usage(u, len(def.Name)-len(label))
		all = append(all, Completion{
			Label: label, Detail: strings.TrimSpace(u.text[len(def.Name):]), Kind: OpKind,
			Snippet: snippet.String(), Summary: def.Summary,
		})
	}
	slices.SortStableFunc(all, func(a, b Completion) int { return opRank(a.Label, word) - opRank(b.Label, word) })
	return all
}

func opRank(name, word string) (rank int) {
	if !strings.Contains("."+name, "."+word) {
		rank += 2
	}
	if !strings.HasPrefix(name, "memref.") {
		rank++
	}
	return rank
}

// keywords returns the words that the op allows here, such as the predicates of a comparison.
func (t typing) keywords() (all []Completion) {
	if t.def == nil {
		return nil
	}
	for _, b := range usageOf(t.def, true).blanks {
		if b.choices == nil {
			continue
		}
		if _, own := t.piecesWith(b.choices[0]); own != nil && t.variableOf(own) == b.variable {
			for _, choice := range b.choices {
				all = append(all, Completion{Label: choice, Detail: b.variable, Kind: AttributeKind})
			}
		}
	}
	return all
}

// symbols returns the symbols in scope, or those of the module before a "::"; first the kind that the op takes.
func (t typing) symbols() []Completion {
	if _, own := t.piecesWith("@_"); own != nil && own.Role == parser.Definition {
		return nil
	}
	candidates, wanted := t.op.VisibleSymbols, FunctionKind
	if strings.HasSuffix(t.line, "::") {
		token := tokenAt(t.s, t.word.Start-len("::"))
		table := entityOf(t.s, token).symbol
		if token.Kind != lex.Symbol || table == nil || len(table.Regions) == 0 {
			return nil
		}
		candidates = table.Regions[0].Ops()
	} else if def := t.op.Definition(); def != nil {
		wanted = wantedSymbol(def)
	}
	var fitting, others []Completion
	for op := range candidates {
		if op.SymbolName() == "" || op == t.op {
			continue
		}
		c := Completion{Label: describe.Symbol(op), Detail: symbolDetail(op), Kind: symbolKind(op)}
		c.Snippet = t.restOfUse(op)
		if c.Kind == wanted {
			fitting = append(fitting, c)
		} else {
			others = append(others, c)
		}
	}
	return append(fitting, others...)
}

// wantedSymbol returns the kind of symbol that a reference in an op starts with.
func wantedSymbol(def *ir.Def) Kind {
	switch {
	case def.GetsGlobal != "":
		return GlobalKind
	case def.Call != nil && def.Call.Launch:
		return ModuleKind
	}
	return FunctionKind
}

func isPlainCall(def *ir.Def) bool { return def.Call != nil && !def.Call.Launch }

// restOfUse returns a snippet with the symbol and all that follows from it, if the op is still without that.
func (t typing) restOfUse(symbol *ir.Op) string {
	var snippet snippetWriter
	snippet.text(describe.Symbol(symbol))
	switch def := t.op.Definition(); {
	case def == nil:
		return ""
	case isPlainCall(def) && symbol.Has(ir.FunctionLike):
		snippet.text("(")
		for i := range dialect.Signature(symbol).Inputs {
			if i > 0 {
				snippet.text(", ")
			}
			name := ""
			if bound := symbol.Regions[0].Bound; i < len(bound) {
				name = bound[i].Name()
			}
			snippet.stop(cmp.Or(name, "%arg"))
		}
		snippet.text(") : " + dialect.Signature(symbol).String())
	case def.GetsGlobal != "" && symbol.Has(ir.GlobalLike):
		snippet.text(" : " + symbol.Attr("type").String())
	default:
		return ""
	}
	if isAbridged(snippet.String()) {
		return ""
	}
	return snippet.String()
}

func (t typing) blocks() (all []Completion) {
	if strings.TrimSpace(t.line) == "" && t.def == nil {
		return nil // a new label
	}
	for _, block := range regionAt(t.op, t.word.Start).Blocks {
		if block.Index() > 0 && !block.Span().Touches(t.word.End) && !slices.Contains(ir.ValueTypes(block.Args), nil) {
			types := brief(ir.Join(ir.ValueTypes(block.Args)))
			all = append(all, Completion{Label: block.Label.Name, Detail: types, Kind: BlockKind})
		}
	}
	return all
}

// aliases returns those defined before the cursor, but for locations.
func (t typing) aliases(sigil byte) (all []Completion) {
	section := t.s.SectionAt(t.word.Start)
	aliases := section.Terms.Aliases()
	for _, name := range slices.Sorted(maps.Keys(aliases)) {
		term, ok := aliases[name].Term.(interface{ String() string })
		isEarlier := section.Body().NodeSpan(aliases[name].Node).End < t.word.Start
		if ok && name[0] == sigil && term != ir.Location && isEarlier {
			all = append(all, Completion{Label: name, Detail: brief(term.String()), Kind: aliasKind(name)})
		}
	}
	return all
}
