package lex

// MaxDepth is how deeply brackets, and regions, may nest.
const MaxDepth = 1000

// GroupEnd says how a bracketed group ended.
type GroupEnd uint8

// The ways in which a group ends.
const (
	Closed GroupEnd = iota
	Unclosed
	TooDeep
)

// Group is what a bracketed group may hold, which tells when its closing bracket is missing.
type Group uint8

// The kinds of group.
const (
	Builtin     Group = iota // builtin types and attributes, which never hold a value
	DialectBody              // the <...> of a dialect's type or attribute, which holds anything
	WithValues               // a list of operands or arguments
)

// SkipGroup moves past the bracketed group that opens at Pos, without making
// tokens. If the group is not closed, it stops where that became clear.
func (l *Lexer) SkipGroup(group Group) GroupEnd {
	var small [32]byte
	open, src := small[:0], l.Src
	for ; l.Pos < len(src); l.Pos++ {
		l.skip(inert)
		switch c := l.peek(0); c {
		case '(', '[', '{', '<':
			if c == '<' && l.isComparison(open) {
				continue
			}
			open = append(open, c)
			if len(open) > MaxDepth {
				return TooDeep
			}
		case ')', ']', '}', '>':
			if c == '>' && (src[l.Pos-1] == '-' || open[len(open)-1] != '<') {
				continue
			}
			if open[len(open)-1] != opener[c] {
				return Unclosed
			}
			open = open[:len(open)-1]
			if len(open) == 0 {
				l.Pos++
				return Closed
			}
		case '"':
			end, closed := stringEnd(src, l.Pos+1)
			l.Pos = end - 1
			if !closed {
				return Unclosed
			}
		case '/':
			if l.peek(1) == '/' && group != DialectBody {
				l.Pos = lineEnd(src, l.Pos) - 1
			}
		case '%':
			if group == Builtin && len(open) == 1 || group != WithValues && l.atIndent() {
				return Unclosed
			}
		}
	}
	l.Pos = len(src)
	return Unclosed
}

var opener = [256]byte{')': '(', ']': '[', '}': '{', '>': '<'}

// isComparison recognises the <= of an integer set's constraint.
func (l *Lexer) isComparison(open []byte) bool {
	return len(open) > 0 && open[len(open)-1] == '(' && l.peek(1) == '='
}

// atIndent reports whether only blanks stand before Pos on its line.
func (l *Lexer) atIndent() bool {
	pos := l.Pos - 1
	for l.Src[pos] == ' ' || l.Src[pos] == '\t' {
		pos--
	}
	return l.Src[pos] == '\n'
}
