package ir

import (
	"crypto/sha256"
	"fmt"
	"runtime"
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
}

func (in *interner[T]) intern(text string, fresh *T) *T {
	in.mu.Lock()
	defer in.mu.Unlock()
	if known := in.byText[text].Value(); known != nil {
		return known
	}
	if in.byText == nil {
		in.byText = map[string]weak.Pointer[T]{}
	}
	in.byText[text] = weak.Make(fresh)
	runtime.AddCleanup(fresh, in.forget, text)
	return fresh
}

func (in *interner[T]) forget(text string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.byText[text].Value() == nil {
		delete(in.byText, text)
	}
}

// Join writes items with commas between them.
func Join[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		if s, ok := any(item).(fmt.Stringer); ok {
			texts[i] = s.String()
		} else {
			texts[i] = fmt.Sprint(item)
		}
	}
	return strings.Join(texts, ", ")
}
