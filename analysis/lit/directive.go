package lit

import (
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Checks is all that FileCheck reads in a test.
type Checks struct {
	Checkers   []Checker
	Directives []Directive

	text     *source.Text
	prefixes []string
	others   []source.Span // the comments that hold no directive
}

// Directive is one line for FileCheck, such as "CHECK-NEXT: pattern".
type Directive struct {
	Prefix   string
	Kind     string      // "" or one of kinds
	Span     source.Span // up to and with the colon
	Pattern  source.Span
	Captures []Capture
}

// Capture is the name in [[NAME:regex]], which defines it, or in [[NAME]].
type Capture struct {
	Name    string
	Span    source.Span
	Defines bool
}

// The kinds of directive that need telling apart.
const (
	Label = "LABEL"
	Not   = "NOT"
)

var kinds = []string{"NEXT", "SAME", Not, "DAG", Label, "EMPTY"}

// Read returns the checks of a text, which has none unless a RUN line gives it to FileCheck.
func Read(text *source.Text) *Checks {
	c := &Checks{text: text}
	for _, run := range Runs(text) {
		for _, checker := range run.Checkers() {
			c.Checkers = append(c.Checkers, checker)
			c.prefixes = append(c.prefixes, checker.Prefixes...)
		}
	}
	c.prefixes = slices.Compact(slices.Sorted(slices.Values(c.prefixes)))
	if len(c.prefixes) == 0 {
		return c
	}
	start := 0
	for line := range strings.SplitSeq(text.String(), "\n") {
		c.readLine(strings.TrimRight(line, " \t\r"), start)
		start += len(line) + 1
	}
	return c
}

// beforeColon matches a word that FileCheck would look at.
var beforeColon = lazyregexp.New(`([\w-]+)(\{LITERAL\})?:`)

func (c *Checks) readLine(line string, start int) {
	comment := strings.Index(line, "//")
	if comment < 0 {
		return
	}
	start += comment
	line = line[comment:]
	for from := 0; ; {
		at := beforeColon.FindStringSubmatchIndex(line[from:])
		if at == nil {
			c.others = append(c.others, source.Span{Start: start, End: start + len(line)})
			return
		}
		word := line[from+at[2] : from+at[3]]
		if word == "RUN" || word == "COM" {
			return
		}
		d, ok := c.directiveNamed(word)
		if ok {
			d.Span = source.Span{Start: at[0], End: at[1]}.Shift(start + from)
			d.Pattern = source.Span{Start: d.Span.End, End: start + len(line)}
			if isLiteral := at[4] >= 0; !isLiteral {
				d.Captures = capturesIn(line[from+at[1]:], d.Pattern.Start)
			}
			c.Directives = append(c.Directives, d)
			return
		}
		from += at[1]
	}
}

var count = lazyregexp.New(`^COUNT-\d+$`)

func (c *Checks) directiveNamed(word string) (Directive, bool) {
	for _, prefix := range slices.Backward(c.prefixes) { // CHECK-A before CHECK
		if word == prefix {
			return Directive{Prefix: prefix}, true
		}
		kind, ok := strings.CutPrefix(word, prefix+"-")
		if ok && (slices.Contains(kinds, kind) || count.MatchString(kind)) {
			return Directive{Prefix: prefix, Kind: kind}, true
		}
	}
	return Directive{}, false
}

// capture matches a regular expression in {{ }}, where brackets mean something else, or the start of a capture.
var capture = lazyregexp.New(`\{\{.*?\}\}|\[\[(#\s*(?:%[^,\]]*,\s*)?)?(\$?[A-Za-z_]\w*)\s*(:|\]\]|[-+])`)

func capturesIn(pattern string, start int) (captures []Capture) {
	for _, at := range capture.FindAllStringSubmatchIndex(pattern, -1) {
		if at[4] < 0 {
			continue
		}
		isNumeric, after := at[2] >= 0, pattern[at[6]:at[7]]
		if after == ":" || after == "]]" || isNumeric {
			span := source.Span{Start: at[4], End: at[5]}.Shift(start)
			captures = append(captures, Capture{pattern[at[4]:at[5]], span, after == ":"})
		}
	}
	return captures
}

// DirectiveAt returns the directive whose pattern holds an offset, or nil.
func (c *Checks) DirectiveAt(offset int) *Directive {
	for i := range c.Directives {
		if d := &c.Directives[i]; d.Pattern.Start <= offset && offset <= c.text.LineAround(d.Span.Start).End {
			return d
		}
	}
	return nil
}

// together reports whether one run of FileCheck reads the directives of two prefixes.
func (c *Checks) together(a, b string) bool {
	return a == b || slices.ContainsFunc(c.Checkers, func(checker Checker) bool {
		return slices.Contains(checker.Prefixes, a) && slices.Contains(checker.Prefixes, b)
	})
}
