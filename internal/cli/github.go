package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"memref-lsp/parser/source"
)

// GitHub Actions reads commands from a job's output, so the user's text must not end one or start another.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// printGitHub prints the workflow commands that annotate the lines of a pull request.
func printGitHub(out io.Writer, all []placed) {
	for _, p := range all {
		level := p.Severity
		if level != source.Error.String() && level != source.Warning.String() {
			level = "notice"
		}
		at := fmt.Sprintf("line=%d,endLine=%d", p.Line, p.EndLine)
		if p.Line == p.EndLine { // GitHub takes columns only within one line
			at = fmt.Sprintf("line=%d,col=%d,endLine=%d,endColumn=%d", p.Line, p.Column, p.EndLine, p.EndColumn)
		}
		file := githubProperty.Replace(filepath.ToSlash(p.File))
		fmt.Fprintf(out, "::%s file=%s,%s,title=%s::%s\n", level, file, at, p.Code, githubMessage.Replace(p.Message))
	}
}
