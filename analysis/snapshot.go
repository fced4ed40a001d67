// Package analysis gives a document its meaning and its errors. A [Snapshot] is
// one immutable version; an edit makes the next, and checks again only the ops
// whose verdict it could have changed.
package analysis

import (
	"cmp"
	"slices"
	"sort"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Snapshot is one version of a document. It is safe for concurrent use.
type Snapshot struct {
	Text     *source.Text
	Sections []*Section
	Registry *dialect.Registry

	refusal *source.Diagnostic
	file    *parser.File
	cache   *resolve.Cache
	// cacheBudget bounds the cache, which half-typed types would grow for ever.
	cacheBudget int
}

// Section is one independent part of a document.
type Section struct {
	*ir.Section
	Terms *resolve.Resolver

	findings []finding // in the order of the text
}

// finding is what the check of one op found.
type finding struct {
	op          *ir.Op
	diagnostics []*source.Diagnostic
}

// New reads and checks a document with the built-in dialects.
func New(text string) *Snapshot { return Read(source.NewText(text), dialect.Builtin()) }

// Read reads and checks a document with the dialects of a registry, which its later versions keep.
func Read(text *source.Text, registry *dialect.Registry) *Snapshot {
	if why := refusal(text); why != nil {
		return Unread(text, registry, why)
	}
	return analyse(parser.Parse(text, registry), registry, new(resolve.Cache))
}

func analyse(file *parser.File, registry *dialect.Registry, cache *resolve.Cache) *Snapshot {
	s := &Snapshot{Text: file.Text, Registry: registry, file: file, cache: cache}
	for _, syntax := range file.Sections {
		s.Sections = append(s.Sections, s.checkedSection(syntax))
	}
	return s
}

func newSection(syntax parser.Section, registry ir.Definitions, terms *resolve.Resolver) *Section {
	return &Section{Section: ir.NewSection(syntax, registry, terms), Terms: terms}
}

func (s *Snapshot) checkedSection(syntax parser.Section) *Section {
	section := newSection(syntax, s.Registry, resolve.New(syntax, s.cache))
	section.keep(checkTree(section.Root))
	return section
}

func (s *Section) keep(findings []finding) {
	slices.SortFunc(findings, func(a, b finding) int {
		return cmp.Or(a.op.Span().Start-b.op.Span().Start, b.op.Span().End-a.op.Span().End)
	})
	s.findings = slices.CompactFunc(findings, func(a, b finding) bool { return a.op == b.op })
}

// Edit returns the next version. Its diagnostics equal those of [New] on its text.
func (s *Snapshot) Edit(e source.Edit) *Snapshot {
	text := s.Text.Edit(e)
	if s.refusal != nil || refusal(text) != nil {
		return Read(text, s.Registry)
	}
	file, change := s.file.Edit(e, text)
	budget := cmp.Or(s.cacheBudget, 2*s.cached()+2000)
	if s.cached() > budget {
		return analyse(file, s.Registry, new(resolve.Cache))
	}
	next := &Snapshot{Text: file.Text, Registry: s.Registry, file: file, cache: s.cache, cacheBudget: budget}
	for i, syntax := range file.Sections {
		switch {
		case change.Section < 0, change.Section == i && changesDeclarations(change):
			next.Sections = append(next.Sections, next.checkedSection(syntax))
		case change.Section == i:
			next.Sections = append(next.Sections, s.Sections[i].after(syntax, change))
		default:
			next.Sections = append(next.Sections, s.Sections[i].movedTo(syntax))
		}
	}
	return next
}

// Apply returns the version after disjoint edits, which all refer to s.
func (s *Snapshot) Apply(edits []source.Edit) *Snapshot {
	const mostOneByOne = 16
	if len(edits) > mostOneByOne {
		return Read(source.NewText(s.Text.Apply(edits)), s.Registry)
	}
	for _, e := range slices.Backward(source.InOrder(edits)) {
		s = s.Edit(e)
	}
	return s
}

func (s *Snapshot) cached() int {
	count := s.cache.Len()
	for _, section := range s.Sections {
		count += section.Terms.Len()
	}
	return count
}

// Diagnostics returns the errors and older spellings, in the order of the text.
// The slower checks for valid but wrong code are in package lint.
func (s *Snapshot) Diagnostics() (all []*source.Diagnostic) {
	if s.refusal != nil {
		return []*source.Diagnostic{s.refusal}
	}
	for _, section := range s.Sections {
		all = append(all, s.DiagnosticsIn(section)...)
	}
	return all
}

// DiagnosticsIn returns one section's part of [Snapshot.Diagnostics].
func (s *Snapshot) DiagnosticsIn(section *Section) (all []*source.Diagnostic) {
	for node, fault := range section.Terms.Faults {
		all = append(all, fault.Shift(section.Body().NodeSpan(node).Start))
	}
	for _, f := range section.findings {
		for _, d := range f.diagnostics {
			all = append(all, anchored(s.Text, f.op, d))
		}
	}
	slices.SortStableFunc(all, func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return all
}

// SectionAt returns the section that holds offset.
func (s *Snapshot) SectionAt(offset int) *Section {
	return s.Sections[sort.Search(len(s.Sections)-1, func(i int) bool { return s.Sections[i+1].Banner.Start > offset })]
}

// OpAt returns the innermost op at offset, which may be the root of its section.
func (s *Snapshot) OpAt(offset int) *ir.Op { return s.SectionAt(offset).Body().Innermost(offset) }

// Invalid reports whether op itself has an error, even one that a lit test expects.
func (s *Snapshot) Invalid(op *ir.Op) bool {
	start := op.Span().Start
	findings := s.SectionAt(op.Section().Span().Start).findings
	i := sort.Search(len(findings), func(i int) bool { return findings[i].op.Span().Start >= start })
	for ; i < len(findings) && findings[i].op.Span().Start == start; i++ {
		if findings[i].op == op {
			return slices.ContainsFunc(findings[i].diagnostics, IsError)
		}
	}
	return false
}

// IsError reports whether d is an error.
func IsError(d *source.Diagnostic) bool { return d.Severity == source.Error }
