package workspace

import (
	"os"
	"strings"
	"time"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/tablegen"
)

// largestSource is the size in bytes of the largest .td file that is read.
const largestSource = 16 << 20

// stamp tells one version of a file from another. It is zero for a file that cannot be read.
type stamp struct {
	size     int64
	modified time.Time
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largestSource {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

// readSmall returns the text of a regular file within the limit, and else "".
func readSmall(path string) string {
	text, _ := readStamped(path)
	return text
}

func readStamped(path string) (string, stamp) {
	now := stampOf(path)
	if now == (stamp{}) {
		return "", now
	}
	text, _ := ReadText(path) // what cannot be read defines nothing
	return text, now
}

// tdFile is a .td file, with what a glance at its text shows. Only evaluation is certain.
type tdFile struct {
	tablegen.File
	stamp    stamp
	includes []string
	declares []declaration

	isGlancedAt bool
}

// declaration is a def that seems to be a dialect.
type declaration struct{ record, dialect string }

func readTD(path string) *tdFile {
	f := &tdFile{File: tablegen.File{Path: path}}
	f.Text, f.stamp = readStamped(path)
	return f
}

// glance finds the includes and the dialects, far faster than the lexer could.
func (f *tdFile) glance() {
	if f.isGlancedAt {
		return
	}
	f.isGlancedAt = true
	isTest := strings.HasPrefix(f.Text, "// RUN:") || strings.Contains(f.Text, "\n// RUN:")
	for text := f.Text; len(text) > 0; {
		text = strings.TrimLeft(text, " \t")
		line, rest, _ := strings.Cut(text, "\n")
		switch {
		case strings.HasPrefix(line, "include"):
			if _, quoted, ok := strings.Cut(line, `"`); ok {
				name, _, _ := strings.Cut(quoted, `"`)
				f.includes = append(f.includes, name)
			}
		case strings.HasPrefix(line, "def ") && !isTest:
			f.noteDialect(text)
		}
		text = rest
	}
}

var (
	dialectHeader = lazyregexp.New(`^def\s+(\w+)\s*:\s*\w*Dialect(?:Base)?\s*(?:\{|<\s*"(\w+)")`)
	dialectName   = lazyregexp.New(`\blet\s+name\s*=\s*"(\w+)"`)
)

func (f *tdFile) noteDialect(def string) {
	const longestHeader = 160
	header := def[:min(len(def), longestHeader)]
	_, parent, _ := strings.Cut(header, ":")
	if end := strings.IndexAny(parent, "<{;"); end < 0 || !strings.Contains(parent[:end], "Dialect") {
		return
	}
	match := dialectHeader.FindStringSubmatch(header)
	if match == nil {
		return
	}
	body, _, _ := strings.Cut(def, "\ndef ")
	if name := dialectName.FindStringSubmatch(body); name != nil {
		match[2] = name[1]
	}
	if match[2] != "" {
		f.declares = append(f.declares, declaration{match[1], match[2]})
	}
}
