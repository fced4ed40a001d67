package analysis

import (
	"errors"
	"fmt"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// Dense returns a constant of an op in a form whose numbers can be read.
// Those of a dense_resource are in a blob at the end of the op's section.
func (s *Snapshot) Dense(at *ir.Op, constant *ir.Elements) (*ir.Elements, error) {
	if constant.Values != nil {
		return constant, nil
	}
	if constant.Kind != "dense_resource" {
		return nil, errors.New("only numbers in a dense<...> or a dense_resource<...> are read")
	}
	section := s.SectionAt(at.Section().Span().Start)
	name := strings.TrimSpace(constant.Body)
	blob, found := ir.Fact(section.Root, s.readBlobs)[strings.Trim(name, `"`)]
	if !found {
		return nil, fmt.Errorf("the file does not hold the resource %s", name)
	}
	const header = len(`"0x`) + 8 // four bytes give the alignment
	attr, _ := section.Terms.Attr(`dense<"0x`+blob[min(header, len(blob)):]+"> : "+constant.Type.String(), 0)
	dense, _ := attr.(*ir.Elements)
	if dense == nil || dense.Values == nil {
		return nil, fmt.Errorf("the resource %s does not hold the bytes of a %s", name, constant.Type)
	}
	return dense, nil
}

// blobs are string tokens, by the names of their resources.
type blobs map[string]string

func (s *Snapshot) readBlobs(root *ir.Op) blobs {
	found, top := blobs{}, root.Section().Body()
	for i, node := range top.Node.All() {
		if node.Form != parser.Metadata {
			continue
		}
		lexer := lex.Lexer{Src: strings.TrimPrefix(s.Text.Slice(top.NodeSpan(i)), "{-#")}
		var key, colon lex.Token
		for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
			if token.Kind == lex.String && colon.Text == ":" {
				found[strings.Trim(key.Text, `"`)] = token.Text
			}
			key, colon = colon, token
		}
	}
	return found
}
