package cli

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// standardStream stands for standard input or output in place of a path.
const standardStream = "-"

// input is a file that has been read and checked.
type input struct {
	name string
	*analysis.Snapshot
}

func readInput(path string) (in input, err error) {
	file, name := os.Stdin, "<stdin>"
	if path != standardStream {
		if file, err = os.Open(path); err != nil {
			return input{}, err
		}
		defer file.Close()
		name = path
	}
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, analysis.MaxSize+1))
	if err != nil {
		return input{}, err
	}
	return input{name, analysis.New(source.WithoutLoneCR(string(text)))}, nil
}
