package grammar

import (
	"errors"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// The codes of text that cannot be read, and of text past a stated limit.
const (
	CodeSyntax source.Code = "syntax"
	CodeLimit  source.Code = "limit"
)

// maxTokens bounds the time that a text takes, and the depth of an affine sum. All of a dense<...> is one token.
const maxTokens = 500_000

// The entry points.
var (
	Types        = newRule[Type]("type")
	Attributes   = newRule[Attribute]("attribute")
	BlockHeaders = newRule[BlockHeader]("block header")
	GenericOps   = newRule[GenericOp]("op")
)

// Prepare builds the parsers that nearly every file needs, so that the first one does not wait for that.
func Prepare() {
	Types.parser()
	Attributes.parser()
}

// ParseAttribute returns a tree that the caller may keep, or else a fault.
func ParseAttribute(text string) (*Attribute, *source.Diagnostic) {
	_, own, fault := Attributes.instantiate(text)
	if fault != nil {
		return nil, fault
	}
	return own.tree, nil
}

// Rule reads texts that are each one production.
type Rule[Production any] struct {
	noun   string
	parser func() *participle.Parser[Production]
	known  templates[Production]
}

// entryPoints lets one parser serve them all, as building one takes longer than reading a small file.
type entryPoints struct {
	Type        *Type        `parser:"  @@"`
	Attribute   *Attribute   `parser:"| @@"`
	BlockHeader *BlockHeader `parser:"| @@"`
	GenericOp   *GenericOp   `parser:"| @@"`
}

var wholeGrammar = sync.OnceValue(func() *participle.Parser[entryPoints] {
	return participle.MustBuild[entryPoints](participle.Lexer(definition{}), participle.UseLookahead(0))
})

func newRule[Production any](noun string) *Rule[Production] {
	find := func() *participle.Parser[Production] {
		parser, err := participle.ParserForProduction[Production](wholeGrammar())
		if err != nil {
			panic(err)
		}
		return parser
	}
	return &Rule[Production]{noun: noun, parser: sync.OnceValue(find)}
}

// Read lends use the tree of a text, of which it may keep only the strings.
// Or else it returns a fault, whose span counts from the start of the text.
func (r *Rule[Production]) Read(text string, use func(*Production)) *source.Diagnostic {
	form, own, fault := r.instantiate(text)
	if fault != nil {
		return fault
	}
	use(own.tree)
	form.copies.Put(own)
	return nil
}

func (r *Rule[Production]) instantiate(text string) (*template[Production], *instance[Production], *source.Diagnostic) {
	s := scratches.Get().(*scratch)
	defer s.release()
	s.tokens = appendTokens(s.tokens[:0], text)
	if len(s.tokens) > maxTokens {
		const format = "this %s has more than %d tokens, which is the limit"
		return nil, nil, source.Errorf(source.Span{End: 1}, CodeLimit, format, r.noun, maxTokens)
	}
	s.form = appendForm(s.form[:0], s.tokens)
	form := r.known.load(s.form)
	if form == nil {
		tree, err := r.parseForm(s.tokens)
		if err != nil {
			return nil, nil, explain(err, text, s.tokens, r.noun)
		}
		form = &template[Production]{tree: tree}
		r.known.store(s.form, form)
	}
	return form, form.instantiate(s.tokens), nil
}

func (r *Rule[Production]) parseForm(tokens []lexer.Token) (*Production, error) {
	peeking, err := lexer.Upgrade(&blanks{tokens: tokens})
	if err != nil {
		return nil, err
	}
	return r.parser().ParseFromLexer(peeking)
}

// scratch is the memory that one parse needs and no result keeps.
type scratch struct {
	tokens []lexer.Token
	form   []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) release() {
	clear(s.tokens)
	scratches.Put(s)
}

// expectation finds the first thing that participle says it expected, which it prints as EBNF.
var expectation = lazyregexp.New(`\(expected (?:"([^"]+)"|(Type|WrittenType|Attribute|Product|Factor|Sum)\b)`)

var productionNouns = map[string]string{
	"Type": "a type", "WrittenType": "a type", "Attribute": "an attribute",
	"Product": "an expression", "Factor": "an expression", "Sum": "an expression",
}

func explain(err error, text string, tokens []lexer.Token, noun string) *source.Diagnostic {
	at := lex.Lexer{Src: text}
	if located, ok := errors.AsType[participle.Error](err); ok {
		at.Pos = tokens[located.Position().Offset].Pos.Offset
	}
	found := at.Next()
	span, what := found.Span(), found.Describe()
	before := strings.TrimRight(text[:found.Start], " \t\r\n")
	if found.Kind == lex.EOF {
		span, what = source.Span{End: len(text)}, "nothing more"
	} else if before != "" && strings.Contains(text[len(before):found.Start], "\n") {
		span, what = source.Span{Start: len(before) - 1, End: len(before)}, what+" on the next line"
	}
	match := expectation.FindStringSubmatch(err.Error())
	if match == nil {
		return source.Errorf(span, CodeSyntax, "cannot read this %s: found %s", noun, what)
	}
	wanted := productionNouns[match[2]]
	if wanted == "" {
		wanted = source.Quote(match[1])
	}
	return source.Errorf(span, CodeSyntax, "expected %s in this %s, found %s", wanted, noun, what)
}
