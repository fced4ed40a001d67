package littest

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Refusal says why a RUN line is not run.
type Refusal struct{ What string }

func (r *Refusal) Error() string {
	return "memref-lsp does not run " + r.What + "; use lit for this test"
}

// command is one program of a pipeline, as it is written.
type command struct {
	words         []string
	stdin, stdout string // files, if any
	mergeStderr   bool
}

// parse reads pipelines that follow each other. No shell ever sees the script.
func parse(script string) (pipelines [][]command, err error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, &Refusal{"a line that it cannot read as a pipeline (" + err.Error() + ")"}
	}
	if len(file.Stmts) != 1 {
		return nil, &Refusal{"a line that is not one pipeline, or several with && between them"}
	}
	return sequence(file.Stmts[0])
}

func isPlain(statement *syntax.Stmt) bool {
	return !statement.Negated && !statement.Background && !statement.Coprocess
}

func sequence(statement *syntax.Stmt) ([][]command, error) {
	both, ok := statement.Cmd.(*syntax.BinaryCmd)
	if !ok || both.Op != syntax.AndStmt || !isPlain(statement) {
		commands, err := pipeline(statement)
		return [][]command{commands}, err
	}
	first, err := sequence(both.X)
	if err != nil {
		return nil, err
	}
	second, err := sequence(both.Y)
	return append(first, second...), err
}

func pipeline(statement *syntax.Stmt) ([]command, error) {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	pipe, isBinary := statement.Cmd.(*syntax.BinaryCmd)
	switch {
	case !isPlain(statement):
	case isCall && len(call.Assigns) == 0:
		c, err := commandOf(call.Args, statement.Redirs)
		return []command{c}, err
	case isBinary && (pipe.Op == syntax.Pipe || pipe.Op == syntax.PipeAll):
		first, err := pipeline(pipe.X)
		if err != nil {
			return nil, err
		}
		last := &first[len(first)-1]
		last.mergeStderr = last.mergeStderr || pipe.Op == syntax.PipeAll
		second, err := pipeline(pipe.Y)
		return append(first, second...), err
	}
	return nil, &Refusal{"anything but plain pipelines"}
}

func commandOf(words []*syntax.Word, redirects []*syntax.Redirect) (c command, err error) {
	for _, word := range words {
		text, err := literal(word)
		if err != nil {
			return c, err
		}
		c.words = append(c.words, text)
	}
	for _, redirect := range redirects {
		if err := c.redirect(redirect); err != nil {
			return c, err
		}
	}
	return c, nil
}

const nullDevice = "/dev/null"

func (c *command) redirect(r *syntax.Redirect) error {
	target, err := literal(r.Word)
	if err != nil {
		return err
	}
	stream := ""
	if r.N != nil {
		stream = r.N.Value
	}
	switch {
	case r.Op == syntax.RdrIn && stream == "":
		c.stdin = target
	case r.Op == syntax.RdrOut && (stream == "" || stream == "1") && !c.mergeStderr:
		c.stdout = target
	case r.Op == syntax.RdrOut && stream == "2" && target == nullDevice: // it is never passed on anyway
	case r.Op == syntax.DplOut && stream == "2" && target == "1":
		c.mergeStderr = true
	default:
		return &Refusal{"the redirection " + source.Quote(stream+r.Op.String()+target)}
	}
	return nil
}

var (
	escaped         = lazyregexp.New(`\\(.)`)
	escapedInQuotes = lazyregexp.New("\\\\([\"\\\\$`])")
)

// literal takes away a word's quotes, and refuses one that a shell would compute.
func literal(word *syntax.Word) (string, error) {
	return joinParts(word.Parts, escaped)
}

func joinParts(parts []syntax.WordPart, escape *lazyregexp.Regexp) (string, error) {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(escape.ReplaceAllString(part.Value, "$1"))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			inner, err := joinParts(part.Parts, escapedInQuotes)
			if err != nil {
				return "", err
			}
			text.WriteString(inner)
		default:
			return "", &Refusal{"variables or commands inside a word"}
		}
	}
	return text.String(), nil
}

// Words splits flags that the user has typed, as a shell would.
func Words(flags string) ([]string, error) {
	pipelines, err := parse("flags " + flags)
	if err != nil || len(pipelines) > 1 || len(pipelines[0]) > 1 {
		return nil, fmt.Errorf("%s are not plain flags", source.Quote(flags))
	}
	return pipelines[0][0].words[1:], nil
}
