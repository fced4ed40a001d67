package grammar

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"memref-lsp/parser/lex"
)

// Most texts of a file differ from an earlier one only in numbers and names,
// which the grammar never looks into. So participle reads a text with blanks
// in their place, and its tree then serves every text of that form.

// blank starts the text of a token that is left open, and its number follows. That is also its position.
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
		form = append(form, byte(token.Type))
		if !isBlanked(token) {
			form = append(form, token.Value...)
			form = append(form, ' ')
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
	token.Pos.Offset = b.next
	if isBlanked(token) {
		token.Value = blank + strconv.Itoa(b.next)
	} else {
		token.Value = strings.Clone(token.Value) // or the template would keep the whole file alive
	}
	b.next++
	return token, nil
}

// template is the tree of a form.
type template[Production any] struct {
	tree   *Production
	copies sync.Pool // of *instance, which nobody uses now
}

// instance is a copy of a template's tree that knows where its blanks are, so that it can be filled again and again.
type instance[Production any] struct {
	tree *Production
	holes
}

type holes struct {
	texts     []hole[string]
	positions []hole[lexer.Position]
}

type hole[T any] struct {
	at    *T
	token int
	sign  string // what stands before the token's text
}

func (t *template[Production]) instantiate(tokens []lexer.Token) *instance[Production] {
	own, _ := t.copies.Get().(*instance[Production])
	if own == nil {
		own = &instance[Production]{tree: t.tree}
		own.copyTree(reflect.ValueOf(&own.tree).Elem())
	}
	for _, hole := range own.texts {
		*hole.at = hole.sign + tokens[hole.token].Value
	}
	for _, hole := range own.positions {
		*hole.at = tokens[hole.token].Pos
	}
	return own
}

var positionType = reflect.TypeFor[lexer.Position]()

// copyTree turns a shallow copy of a template into a deep one, and notes its holes.
func (h *holes) copyTree(node reflect.Value) {
	switch node.Kind() {
	case reflect.Pointer:
		if !node.IsNil() {
			own := reflect.New(node.Type().Elem())
			own.Elem().Set(node.Elem())
			node.Set(own)
			h.copyTree(own.Elem())
		}
	case reflect.Slice:
		if node.Len() > 0 {
			own := reflect.MakeSlice(node.Type(), node.Len(), node.Len())
			reflect.Copy(own, node)
			node.Set(own)
			for i := range own.Len() {
				h.copyTree(own.Index(i))
			}
		}
	case reflect.Struct:
		if node.Type() == positionType {
			position := node.Addr().Interface().(*lexer.Position)
			h.positions = append(h.positions, hole[lexer.Position]{at: position, token: position.Offset})
			return
		}
		for i := range node.NumField() { //nolint:modernize // Fields describes each field anew, which is slow
			h.copyTree(node.Field(i))
		}
	case reflect.String:
		if sign, number, found := strings.Cut(node.String(), blank); found {
			token, _ := strconv.Atoi(number) // blanks wrote it
			h.texts = append(h.texts, hole[string]{node.Addr().Interface().(*string), token, sign})
		}
	}
}

// templates are those of the forms read lately.
type templates[Production any] struct {
	mu     sync.RWMutex
	byForm map[string]*template[Production]
}

const mostTemplates, longestForm = 1000, 400

func (t *templates[Production]) load(form []byte) *template[Production] {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.byForm[string(form)]
}

func (t *templates[Production]) store(form []byte, fresh *template[Production]) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byForm == nil || len(t.byForm) == mostTemplates {
		t.byForm = map[string]*template[Production]{}
	}
	if len(form) <= longestForm {
		t.byForm[string(form)] = fresh
	}
}
