package tablegen

import (
	"fmt"
	"slices"
)

// Includer finds the file that an include line names, or returns nil.
type Includer func(from *File, name string) *File

// preprocessor follows includes and leaves out what a false #ifdef guards.
type preprocessor struct {
	find    Includer
	defined map[string]bool
	open    []inclusion // the files being read, outermost first

	runs   [][]token // the output
	size   int
	files  []*File
	faults []error
}

// inclusion is a file being read. To meet it again with no new macro is to loop for ever.
type inclusion struct {
	file   *File
	macros int
}

// conditions holds, for each open #ifdef, whether its present branch is taken.
type conditions []bool

func (c conditions) hold() bool { return !slices.Contains(c, false) }

func (p *preprocessor) read(file *File) {
	file.lex()
	if !slices.Contains(p.files, file) {
		p.files = append(p.files, file)
	}
	p.open = append(p.open, inclusion{file, len(p.defined)})
	var open conditions
	next := 0
	for _, at := range file.directives {
		if at < next {
			continue
		}
		if open.hold() {
			p.emit(file.tokens[next:at])
		}
		next = at + p.directive(file.tokens[at:], &open)
	}
	if len(open) > 0 {
		p.failf(Place{file, len(file.Text)}, "an #endif is missing")
	}
	p.emit(file.tokens[next:])
	p.open = p.open[:len(p.open)-1]
}

func (p *preprocessor) emit(run []token) {
	p.size += len(run) + 1 // an empty run counts too, as files may do nothing but include each other
	if len(run) > 0 {
		p.runs = append(p.runs, run)
	}
}

// directive carries out the directive that the tokens start with, and returns how many it has.
func (p *preprocessor) directive(tokens []token, open *conditions) int {
	directive, last := tokens[0], len(*open)-1
	name := directive.text()
	if name == "#else" || name == "#endif" {
		switch {
		case last < 0:
			p.failf(directive.place(), "this %s has no #ifdef", name)
		case name == "#else":
			(*open)[last] = !(*open)[last]
		default:
			*open = (*open)[:last]
		}
		return 1
	}
	if len(tokens) < 2 || name == "include" && tokens[1].kind != stringToken {
		if open.hold() {
			p.failf(directive.place(), "%s needs a name after it", name)
		}
		return 1
	}
	switch argument := tokens[1].text(); {
	case name == "#ifdef" || name == "#ifndef":
		*open = append(*open, p.defined[argument] == (name == "#ifdef"))
	case !open.hold():
	case name == "#define":
		p.defined[argument] = true
	default:
		p.include(directive.place(), unquote(argument))
	}
	return 2
}

func (p *preprocessor) include(at Place, name string) {
	switch file := p.find(at.File, name); {
	case file == nil:
		p.faults = append(p.faults, &MissingInclude{at, name})
	case slices.Contains(p.open, inclusion{file, len(p.defined)}):
		p.failf(at, "%q includes itself", name)
	case len(p.open) >= maxDepth:
		p.failf(at, "includes nest more than %d deep, which is the limit", maxDepth)
	case p.size > maxTokens:
		p.failf(at, "the included files have more than %d tokens, which is the limit", maxTokens)
	default:
		p.read(file)
	}
}

func (p *preprocessor) failf(at Place, format string, args ...any) {
	p.faults = append(p.faults, &Error{at, fmt.Sprintf(format, args...)})
}

// MissingInclude is the error of an include line whose file was not found.
type MissingInclude struct {
	Place Place
	Name  string
}

func (e *MissingInclude) Error() string {
	return (&Error{e.Place, fmt.Sprintf("the included file %q was not found", e.Name)}).Error()
}
