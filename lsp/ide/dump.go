package ide

import (
	"iter"
	"strings"

	"memref-lsp/analysis"
)

// Dump is a section of a pass dump, with the last one before it that shows the same op.
type Dump struct {
	Section  *analysis.Section
	Previous *analysis.Section // nil for the first
}

// Dumps yields the sections of a file that a pass manager has printed.
func Dumps(s *analysis.Snapshot) iter.Seq[Dump] {
	return func(yield func(Dump) bool) {
		latest := map[[2]string]*analysis.Section{}
		for _, section := range s.Sections {
			if section.Pass == "" {
				continue
			}
			var subject [2]string
			for op := range section.Body().Ops() {
				subject = [2]string{op.Name(), op.SymbolName()}
				break
			}
			if !yield(Dump{section, latest[subject]}) {
				return
			}
			latest[subject] = section
		}
	}
}

// DumpText returns the IR of a section, without the blank lines round it. The section may be nil.
func DumpText(s *analysis.Snapshot, section *analysis.Section) string {
	if section == nil {
		return ""
	}
	return strings.ReplaceAll(strings.TrimSpace(s.Text.Slice(section.Span())), "\r\n", "\n") + "\n"
}
