// Package tablegen reads TableGen text into records. It knows no MLIR, does no I/O and runs nothing.
//
// A dialect includes far more text than its ops need, and participle is slow, so all is lazy: a class or
// a def is parsed when something first asks for it, and a field is parsed and evaluated when it is read.
// A mistake in a part that nothing reads is therefore not found. Nothing here is safe for concurrent use.
package tablegen

import (
	"fmt"
	"sort"
	"strings"
)

// File is the text of one .td file. It keeps what has been parsed of it, for the next [Read] that includes it.
type File struct {
	Path string
	Text string

	tokens     []token
	directives []int // the tokens that the preprocessor acts on
	statements map[extent]*statement
	lineStarts []int
}

// extent identifies a run of tokens among those that start in one file.
type extent struct{ start, count int }

// Place is a position in a file.
type Place struct {
	File   *File
	Offset int
}

// Line returns the number of the place's line, from 0.
func (p Place) Line() int {
	file := p.File
	if file.lineStarts == nil {
		start := 0
		for line := range strings.Lines(file.Text) {
			file.lineStarts = append(file.lineStarts, start)
			start += len(line)
		}
	}
	return max(sort.SearchInts(file.lineStarts, p.Offset+1)-1, 0)
}

// Error is a mistake in TableGen text, or text past a limit.
type Error struct {
	Place   Place
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.Place.File.Path, e.Place.Line()+1, e.Message)
}

// The limits of one [Read], with all that is later asked of its records.
const (
	maxDepth  = 1000       // of includes, of brackets, and of values that need other values
	maxTokens = 5_000_000  // after the includes
	maxSteps  = 20_000_000 // of evaluation
	maxMemory = 256 << 20  // bytes of the strings, lists and records that evaluation makes
)
