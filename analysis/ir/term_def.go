package ir

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir/params"
)

// TermDef defines an attribute or a type of a dialect, as [Def] does an op.
type TermDef struct {
	Name    string // with its '#' or '!'
	Summary string
	Params  []ParamDef
	Format  string // what follows the name, in MLIR's declarative notation
	Role    Role
	Loaded  *Loaded // nil for a built-in one

	IsStrict bool // the format is all there is to its syntax, so a term that does not follow it is wrong
}

// ParamDef declares a parameter of an attribute or a type.
type ParamDef struct {
	Name     string
	Variadic bool     // it is a list with commas, whose brackets belong to the format
	Default  string   // as it would be written
	Cases    []string // the words of an enumeration
}

// Role says what an attribute means in a memref type.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	MemorySpaceRole
	LayoutRole
)

// Params are those of an attribute or a type, by name. One that is absent is "".
type Params map[string]Param

// Read returns the parameters of a term, if it is one of this definition and follows its format.
func (d *TermDef) Read(term Term) (Params, bool) {
	name, body := nameAndBody(term)
	if name != d.Name {
		return nil, false
	}
	declared := make([]params.Var, len(d.Params))
	for i, param := range d.Params {
		declared[i] = params.Var{Name: param.Name, Variadic: param.Variadic}
	}
	texts, ok := params.Read(d.Format, declared, body)
	if !ok {
		return nil, false
	}
	read := Params{}
	for _, param := range d.Params {
		text, given := texts[param.Name]
		if !given {
			text = param.Default
		} else if param.Cases != nil && !slices.Contains(param.Cases, params.Unquote(text)) {
			return nil, false
		}
		read[param.Name] = Param(text)
	}
	return read, true
}

// Allows reports whether a term of this name may be right.
func (d *TermDef) Allows(term Term) bool {
	if !d.IsStrict {
		return true
	}
	_, follows := d.Read(term)
	return follows
}

var formatNotation = strings.NewReplacer("`<` ", "<", " `>`", ">", " `,`", ",", "`", "", "$", "", "^", "")

// Usage returns how a term is written, as in !ring.buffer<size, element>.
func (d *TermDef) Usage() string {
	body := formatNotation.Replace(strings.Join(strings.Fields(d.Format), " "))
	if len(d.Params) == 1 && d.Params[0].Cases != nil {
		body = strings.Replace(body, d.Params[0].Name, strings.Join(d.Params[0].Cases, " | "), 1)
	}
	if body == "" || strings.HasPrefix(strings.TrimLeft(body, "( "), "<") {
		return d.Name + body
	}
	return d.Name + "<" + body + ">"
}

// Get returns one parameter of a term, or "" if the term is not one of this definition.
func (d *TermDef) Get(term Term, name string) Param {
	read, _ := d.Read(term)
	return read[name]
}

func nameAndBody(term Term) (name, body string) {
	switch term := term.(type) {
	case DialectAttr:
		return term.Name, term.Body
	case DialectType:
		return term.Name, term.Body
	}
	return "", ""
}

// Param is the text of a parameter. Its methods read it as one kind of value or another.
type Param string

// Int reads an integer, which may be followed by its type.
func (p Param) Int() (int64, bool) {
	digits, _, _ := strings.Cut(string(p), ":")
	base := 10 // leading zeros do not make it octal
	if strings.Contains(digits, "0x") {
		base = 0
	}
	n, err := strconv.ParseInt(digits, base, 64)
	return n, err == nil
}

// Text reads a string or a word.
func (p Param) Text() string { return params.Unquote(string(p)) }

// Items reads a list or a dictionary, with or without its brackets.
func (p Param) Items() (items []Param) {
	for _, item := range params.Items(string(p)) {
		items = append(items, Param(item))
	}
	return items
}

// Entry reads "key = value". The value is "" if there is only a key.
func (p Param) Entry() (key, value Param) {
	k, v := params.Entry(string(p))
	return Param(k), Param(v)
}

// Attr reads an attribute of a dialect, for its own definition to read.
func (p Param) Attr() DialectAttr {
	name, body, _ := strings.Cut(string(p), "<")
	return DialectAttr{Name: name, Body: strings.TrimSuffix(body, ">")}
}
