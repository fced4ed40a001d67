package grammar

import (
	"errors"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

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

// The entry points. A fault's span counts from the start of the text given.
var (
	ParseType        = entry[Type]("type")
	ParseAttribute   = entry[Attribute]("attribute")
	ParseBlockHeader = entry[BlockHeader]("block header")
	ParseGenericOp   = entry[GenericOp]("op")
)

func entry[Production any](noun string) func(string) (*Production, *source.Diagnostic) {
	parser := sync.OnceValue(func() *participle.Parser[Production] {
		return participle.MustBuild[Production](participle.Lexer(definition{}), participle.UseLookahead(0))
	})
	var known templates[Production]
	return func(text string) (*Production, *source.Diagnostic) {
		s := scratches.Get().(*scratch)
		defer s.release()
		if s.tokens = appendTokens(s.tokens[:0], text); len(s.tokens) > maxTokens {
			return nil, source.Errorf(source.Span{End: 1}, CodeLimit, "this %s has more than %d tokens, which is the limit", noun, maxTokens)
		}
		s.form = appendForm(s.form[:0], s.tokens)
		production := known.load(s.form)
		if production == nil {
			peeking, err := lexer.Upgrade(&blanks{tokens: s.tokens})
			if err == nil {
				production, err = parser().ParseFromLexer(peeking)
			}
			if err != nil {
				return nil, explain(err, text, s.tokens, noun)
			}
			known.store(s.form, production)
		}
		fill(reflect.ValueOf(&production).Elem(), s.tokens)
		return production, nil
	}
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
var expectation = regexp.MustCompile(`\(expected (?:"([^"]+)"|(Type|WrittenType|Attribute|Product|Factor|Sum)\b)`)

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
	if found.Kind == lex.EOF {
		span, what = source.Span{End: len(text)}, "nothing more"
	} else if before := strings.TrimRight(text[:found.Start], " \t\r\n"); before != "" && strings.Contains(text[len(before):found.Start], "\n") {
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
