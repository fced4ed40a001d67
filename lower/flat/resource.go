package flat

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// Dense returns a constant whose numbers can be read, which for a dense_resource are in a blob at the end of the section.
func (b *Builder) Dense(constant *ir.Elements) *ir.Elements {
	if constant.Values != nil {
		return constant
	} else if constant.Kind != "dense_resource" {
		b.Refuse("only numbers in a dense<...> or a dense_resource<...> are lowered")
	}
	name := strings.TrimSpace(constant.Body)
	blob, found := ir.Fact(b.Section.Root, b.readBlobs)[strings.Trim(name, `"`)]
	if !found {
		b.Refuse("the file does not hold the resource %s", name)
	}
	const header = len(`"0x`) + 8 // four bytes give the alignment
	attr, _ := b.Section.Terms.Attr(`dense<"0x`+blob[min(header, len(blob)):]+"> : "+constant.Type.String(), 0)
	dense, _ := attr.(*ir.Elements)
	if dense == nil || dense.Values == nil {
		b.Refuse("the resource %s does not hold the bytes of a %s", name, constant.Type)
	}
	return dense
}

// blobs are string tokens, by the names of their resources.
type blobs map[string]string

func (b *Builder) readBlobs(*ir.Op) blobs {
	found, top := blobs{}, b.Section.Body()
	for i, node := range top.Node.All() {
		if node.Form != parser.Metadata {
			continue
		}
		lexer := lex.Lexer{Src: strings.TrimPrefix(b.Snapshot.Text.Slice(top.NodeSpan(i)), "{-#")}
		var key, colon lex.Token
		for token := lexer.Next(); token.Kind != lex.EOF; key, colon, token = colon, token, lexer.Next() {
			if token.Kind == lex.String && colon.Text == ":" {
				found[strings.Trim(key.Text, `"`)] = token.Text
			}
		}
	}
	return found
}
