package lit

import (
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
)

// Checker is one run of FileCheck on the test itself.
type Checker struct {
	Prefixes []string
	Defined  []string // by -D
	// Uncertain marks one with a substitution of the project's own, which may hold any flags.
	Uncertain bool
}

var (
	fileCheck    = lazyregexp.New(`(?i)\bfilecheck[\w-]*\s([^|;&]*)`)
	prefixFlag   = lazyregexp.New(`(?:^|\s)--?check-prefix(?:es)?[= ]+["']?([\w,-]+)`)
	defineFlag   = lazyregexp.New(`(?:^|\s)["']?--?D[= ]*["']?(?:#(?:%[^,]*,)?)?\$?(\w+)\s*=`)
	itself       = lazyregexp.New(`(?:^|\s)["']?%s["']?(?:\s|$)`)
	substitution = lazyregexp.New(`%[\w{][\w-]*`)
)

// Checkers returns the runs of FileCheck in a command that take their directives from the test.
func (r Run) Checkers() (checkers []Checker) {
	for _, command := range fileCheck.FindAllStringSubmatch(r.Script, -1) {
		flags := command[1]
		if !itself.MatchString(flags) {
			continue
		}
		var c Checker
		for _, match := range prefixFlag.FindAllStringSubmatch(flags, -1) {
			c.Prefixes = append(c.Prefixes, strings.FieldsFunc(match[1], func(r rune) bool { return r == ',' })...)
		}
		if c.Prefixes == nil {
			c.Prefixes = []string{"CHECK"}
		}
		for _, match := range defineFlag.FindAllStringSubmatch(flags, -1) {
			c.Defined = append(c.Defined, match[1])
		}
		for _, found := range substitution.FindAllString(flags, -1) {
			c.Uncertain = c.Uncertain || !slices.Contains([]string{"%s", "%t", "%S", "%p", "%T"}, found)
		}
		checkers = append(checkers, c)
	}
	return checkers
}
