package grammar

import (
	"reflect"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"memref-lsp/parser/lex"
)

// Most texts of a file differ from an earlier one only in numbers and names,
// which the grammar never looks into. So participle reads a text with blanks
// in their place, and its tree then serves every text of that form.

// blank is the text of a token that is left open. Its position is its number.
const blank = "\x00"

func isBlanked(token lexer.Token) bool {
	switch token.Type {
	case lexer.EOF, lexer.TokenType(lex.Word), lexer.TokenType(lex.Punct), lexer.TokenType(lex.Invalid):
		return false
	}
	return true
}

// appendForm appends what the grammar can tell of some tokens.
func appendForm(form []byte, tokens []lexer.Token) []byte {
	for _, token := range tokens {
		if form = append(form, byte(token.Type)); !isBlanked(token) {
			form = append(append(form, token.Value...), ' ')
		}
	}
	return form
}

// blanks hands participle the form of some tokens.
type blanks struct {
	tokens []lexer.Token
	next   int
}

func (b *blanks) Next() (lexer.Token, error) {
	token := b.tokens[b.next]
	if token.Pos.Offset = b.next; isBlanked(token) {
		token.Value = blank + string([]byte{byte(b.next >> 24), byte(b.next >> 16), byte(b.next >> 8), byte(b.next)})
	} else {
		token.Value = strings.Clone(token.Value) // or the template would keep the whole file alive
	}
	b.next++
	return token, nil
}

// templates are the trees of the forms read lately.
type templates[Production any] struct {
	mu     sync.RWMutex
	byForm map[string]*Production
}

const mostTemplates, longestForm = 1000, 400

func (t *templates[Production]) load(form []byte) *Production {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.byForm[string(form)]
}

func (t *templates[Production]) store(form []byte, template *Production) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byForm == nil || len(t.byForm) == mostTemplates {
		t.byForm = map[string]*Production{}
	}
	if len(form) <= longestForm {
		t.byForm[string(form)] = template
	}
}

var positionType = reflect.TypeFor[lexer.Position]()

// fill turns a shallow copy of a template into the tree of the given tokens.
func fill(node reflect.Value, tokens []lexer.Token) {
	switch node.Kind() {
	case reflect.Pointer:
		if !node.IsNil() {
			own := reflect.New(node.Type().Elem())
			own.Elem().Set(node.Elem())
			node.Set(own)
			fill(own.Elem(), tokens)
		}
	case reflect.Slice:
		if node.Len() > 0 {
			own := reflect.MakeSlice(node.Type(), node.Len(), node.Len())
			reflect.Copy(own, node)
			node.Set(own)
			for i := range own.Len() {
				fill(own.Index(i), tokens)
			}
		}
	case reflect.Struct:
		if node.Type() == positionType {
			position := node.Addr().Interface().(*lexer.Position)
			*position = tokens[position.Offset].Pos
			return
		}
		for i := range node.NumField() { //nolint:modernize // Fields describes each field anew, which is slow
			fill(node.Field(i), tokens)
		}
	case reflect.String:
		if sign, n, found := strings.Cut(node.String(), blank); found {
			node.SetString(sign + tokens[int(n[0])<<24|int(n[1])<<16|int(n[2])<<8|int(n[3])].Value)
		}
	}
}
