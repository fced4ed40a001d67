package ir

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"sync"
	"weak"
)

// spelling is the canonical text of a composite type or attribute, which is also its identity.
type spelling struct{ text string }

func (s *spelling) String() string { return s.text }

// spell ends a long text with its hash, so that aliases which double at each
// step stay short, and distinct.
func spell(text string) spelling {
	const most = 2000
	if len(text) <= most {
		return spelling{text}
	}
	sum := sha256.Sum256([]byte(text))
	return spelling{fmt.Sprintf("%s…%x", strings.ToValidUTF8(text[:most/10], ""), sum[:12])}
}

// interner keeps one T per spelling, for as long as something else uses it.
type interner[T any] struct {
	mu     sync.Mutex
	byText map[string]weak.Pointer[T]
	live   int // how many it had after the last sweep
}

func (in *interner[T]) intern(text string, fresh *T) *T {
	in.mu.Lock()
	defer in.mu.Unlock()
	if known := in.byText[text].Value(); known != nil {
		return known
	}
	const leastSwept = 1000
	if in.byText == nil || len(in.byText) > 2*in.live+leastSwept {
		in.sweep()
	}
	in.byText[text] = weak.Make(fresh)
	return fresh
}

func (in *interner[T]) sweep() {
	if in.byText == nil {
		in.byText = map[string]weak.Pointer[T]{}
	}
	maps.DeleteFunc(in.byText, func(_ string, p weak.Pointer[T]) bool { return p.Value() == nil })
	in.live = len(in.byText)
}

// Join writes items with commas between them.
func Join[T any](items []T) string {
	var buffer [128]byte
	text := buffer[:0]
	for i := range items {
		if i > 0 {
			text = append(text, ", "...)
		}
		switch item := any(&items[i]).(type) {
		case *Extent: // these two are in the spelling of most types
			text = item.appendTo(text)
		case *int64:
			text = strconv.AppendInt(text, *item, 10)
		default:
			text = append(text, spellingOf(items[i])...)
		}
	}
	return string(text)
}

func spellingOf(item any) string {
	if s, ok := item.(fmt.Stringer); ok {
		return s.String()
	}
	return fmt.Sprint(item)
}
