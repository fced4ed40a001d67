package tablegen

import "strings"

type kind uint8

const (
	invalidToken kind = iota
	punctToken
	keywordToken
	nameToken
	intToken
	stringToken    // with its quotes
	codeToken      // [{ ... }]
	variableToken  // $name
	operatorToken  // !name
	directiveToken // #ifdef, or include
	bitsToken      // a '{' that opens a list of bits, and no body
	deferredToken  // all the tokens of a value that is parsed later
)

type token struct {
	file       *File
	start, end int32
	kind       kind
	punct      byte // the character of a punctToken
}

func (t token) text() string { return t.file.Text[t.start:t.end] }
func (t token) place() Place { return Place{t.file, int(t.start)} }

// lex cuts the file into tokens, once. Text that is no token is an error only if it is parsed.
func (f *File) lex() {
	if f.tokens != nil {
		return
	}
	const bytesPerToken = 10
	f.tokens = make([]token, 0, len(f.Text)/bytesPerToken)
	s := scanner{text: f.Text}
	for s.skipBlanks(); s.at < len(s.text); s.skipBlanks() {
		next := token{file: f, start: int32(s.at)}
		next.kind = s.scan()
		next.end = int32(s.at)
		switch next.kind {
		case punctToken:
			next.punct = s.text[next.start]
		case directiveToken:
			f.directives = append(f.directives, len(f.tokens))
		}
		f.tokens = append(f.tokens, next)
	}
}

type scanner struct {
	text string
	at   int
}

func (s *scanner) skipBlanks() {
	const byteOrderMark = "\uFEFF"
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			s.at++
		case c == '/' && s.accept("//"):
			s.skipPast("\n")
		case c == '/' && s.accept("/*"):
			s.skipComment()
		case !s.accept(byteOrderMark):
			return
		}
	}
}

// skipComment moves past the rest of a /* comment */, which may hold others.
func (s *scanner) skipComment() {
	for depth := 1; depth > 0 && s.at < len(s.text); {
		switch {
		case s.accept("*/"):
			depth--
		case s.accept("/*"):
			depth++
		default:
			s.at++
		}
	}
}

func (s *scanner) scan() kind {
	start, first := s.at, s.text[s.at]
	s.at++
	switch {
	case isWordPart[first]:
		s.skipWord()
		return kindOfWord(s.text[start:s.at])
	case (first == '-' || first == '+') && s.at < len(s.text) && isDigit(s.text[s.at]):
		s.skipWord()
		return intToken
	case first == '"':
		return s.closeString()
	case first == '$':
		s.skipWord()
		return variableToken
	case first == '!':
		s.skipWord()
		return operatorToken
	case first == '[' && s.accept("{"):
		if !s.skipPast("}]") {
			return invalidToken
		}
		return codeToken
	case first == '#' && s.acceptDirective(start):
		return directiveToken
	case first == '.':
		s.accept("..")
	case strings.IndexByte("()[]{}<>,;:=?#-+", first) < 0:
		return invalidToken
	}
	return punctToken
}

func kindOfWord(word string) kind {
	switch word {
	case "assert", "class", "def", "defm", "defset", "deftype", "defvar", "dump",
		"else", "field", "foreach", "if", "in", "let", "multiclass", "then":
		return keywordToken
	case "include":
		return directiveToken
	case "true", "false":
		return intToken
	}
	if isDigit(word[0]) && isNumber(word) {
		return intToken
	}
	return nameToken
}

// isNumber tells 12, 0x1F and 0b10 from a name such as 2D.
func isNumber(word string) bool {
	digits := "0123456789"
	if len(word) > 2 && word[:2] == "0x" {
		word, digits = word[2:], digits+"abcdefABCDEF"
	} else if len(word) > 2 && word[:2] == "0b" {
		word, digits = word[2:], "01"
	}
	return strings.Trim(word, digits) == ""
}

func (s *scanner) closeString() kind {
	for ; s.at < len(s.text) && s.text[s.at] != '\n'; s.at++ {
		switch s.text[s.at] {
		case '\\':
			s.at++
		case '"':
			s.at++
			return stringToken
		}
	}
	s.at = min(s.at, len(s.text))
	return invalidToken
}

// acceptDirective tells a '#' that starts a directive from one that pastes.
func (s *scanner) acceptDirective(hash int) bool {
	ahead := *s
	ahead.skipWord()
	switch s.text[s.at:ahead.at] {
	case "ifdef", "ifndef", "else", "endif", "define":
		before := strings.TrimRight(s.text[:hash], " \t\uFEFF")
		if before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "*/") {
			*s = ahead
			return true
		}
	}
	return false
}

func (s *scanner) skipWord() {
	for s.at < len(s.text) && isWordPart[s.text[s.at]] {
		s.at++
	}
}

func (s *scanner) accept(text string) bool {
	found := strings.HasPrefix(s.text[s.at:], text)
	if found {
		s.at += len(text)
	}
	return found
}

func (s *scanner) skipPast(end string) (found bool) {
	length := strings.Index(s.text[s.at:], end)
	if length < 0 {
		s.at = len(s.text)
		return false
	}
	s.at += length + len(end)
	return true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

var isWordPart = func() (table [256]bool) {
	for _, c := range []byte("_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		table[c] = true
	}
	return table
}()

var escapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\t`, "\t", `\n`, "\n")

// unquote returns what a string or a code token stands for.
func unquote(text string) string {
	if text[0] == '[' {
		return strings.ReplaceAll(text[2:len(text)-2], "\r\n", "\n")
	}
	text = text[1 : len(text)-1]
	if strings.Contains(text, `\`) {
		return escapes.Replace(text)
	}
	return text
}
