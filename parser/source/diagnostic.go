package source

import "fmt"

// Severity ranks a diagnostic. The numbers are those of LSP.
type Severity uint8

// The severities, gravest first.
const (
	Error       Severity = iota + 1 // MLIR 22 rejects this, whichever dialects are loaded
	Warning                         // accepted but provably wrong, or an older spelling
	Information                     // worth knowing
	Hint                            // worth knowing, quietly
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Information: "note", Hint: "hint"}[s]
}

// Code names a kind of diagnostic. Users filter by it, so it never changes once released.
type Code string

// Diagnostic is one message about one place.
type Diagnostic struct {
	Span     Span
	Severity Severity
	Code     Code
	Message  string
	Related  []Related
	Fixes    []Fix
	Data     string // what a fix that is worked out later must know, beside the text
	Moved    bool   // from the text at fault, which is then the first related place, to the line of its op
}

// Culprit returns the place of the text at fault.
func (d *Diagnostic) Culprit() Span {
	if d.Moved {
		return d.Related[0].Span
	}
	return d.Span
}

// Related is another place that explains a diagnostic.
type Related struct {
	Span    Span
	Message string
}

// Fix is a set of disjoint edits that mends a diagnostic.
type Fix struct {
	Title string
	Edits []Edit
}

// Errorf makes an error.
func Errorf(span Span, code Code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Span: span, Severity: Error, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Note adds a related place.
func (d *Diagnostic) Note(span Span, message string) *Diagnostic {
	d.Related = append(d.Related, Related{span, message})
	return d
}

// Fix adds a fix that replaces one span.
func (d *Diagnostic) Fix(title string, span Span, text string) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{title, []Edit{{span, text}}})
	return d
}

// Shift returns a copy with all its places moved by delta bytes.
func (d *Diagnostic) Shift(delta int) *Diagnostic {
	moved := &Diagnostic{Span: d.Span.Shift(delta), Severity: d.Severity, Code: d.Code, Message: d.Message}
	moved.Moved, moved.Data = d.Moved, d.Data
	for _, related := range d.Related {
		moved.Note(related.Span.Shift(delta), related.Message)
	}
	for _, fix := range d.Fixes {
		edits := make([]Edit, len(fix.Edits))
		for i, edit := range fix.Edits {
			edits[i] = Edit{edit.Span.Shift(delta), edit.Text}
		}
		moved.Fixes = append(moved.Fixes, Fix{fix.Title, edits})
	}
	return moved
}
