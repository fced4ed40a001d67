package grammar

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// CodeSyntax marks text that cannot be read.
const CodeSyntax source.Code = "syntax"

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
	return func(text string) (*Production, *source.Diagnostic) {
		production, err := parser().ParseString("", text)
		if err != nil {
			return nil, explain(err, text, noun)
		}
		return production, nil
	}
}

// expectation finds the first thing that participle says it expected, which it prints as EBNF.
var expectation = regexp.MustCompile(`\(expected (?:"([^"]+)"|(Type|WrittenType|Attribute|Product|Factor|Sum)\b)`)

var productionNouns = map[string]string{
	"Type": "a type", "WrittenType": "a type", "Attribute": "an attribute",
	"Product": "an expression", "Factor": "an expression", "Sum": "an expression",
}

func explain(err error, text, noun string) *source.Diagnostic {
	at := lex.Lexer{Src: text}
	if located, ok := errors.AsType[participle.Error](err); ok {
		at.Pos = located.Position().Offset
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
