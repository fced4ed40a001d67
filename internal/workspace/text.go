package workspace

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// ReadText returns the text of a file, however an editor saved it.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Decode(file)
}

// Decode reads UTF-8, or UTF-16 with a byte order mark. It stops just past the longest text that is analysed.
func Decode(bytes io.Reader) (string, error) {
	decoded := transform.NewReader(bytes, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, analysis.MaxSize+1))
	return source.WithoutLoneCR(string(text)), err
}
