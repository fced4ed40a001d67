// Package analysis gives a document its meaning and its errors. A [Snapshot] is
// one immutable version; an edit makes the next, and checks again only the ops
// whose verdict it could have changed.
package analysis

import (
	"cmp"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/parallel"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Snapshot is one version of a document. It is safe for concurrent use.
type Snapshot struct {
	Text     *source.Text
	Sections []*Section
	Registry *dialect.Registry

	// Memo holds what later passes keep from one version to the next, each under a key of its own type.
	Memo *sync.Map

	refusal *source.Diagnostic
	file    *parser.File
	cache   *resolve.Cache
}

// Section is one independent part of a document.
type Section struct {
	*ir.Section
	Terms *resolve.Resolver

	// AliasVersion stays the same from one version to the next while no alias can have changed its meaning.
	AliasVersion uint64

	findings    []finding // in the order of the text
	checked     int       // how many ops and aliases had to be checked for this version
	beforeBreak *baseline // from before the header of a wide op broke, if it may still be broken
}

// New reads and checks a document with the built-in dialects.
func New(text string) *Snapshot { return Read(source.NewText(text), dialect.Builtin()) }

// Read reads and checks a document with the dialects of a registry, which its later versions keep.
func Read(text *source.Text, registry *dialect.Registry) *Snapshot {
	if why := refusal(text); why != nil {
		return Unread(text, registry, why)
	}
	text = text.InOnePiece()
	s := newSnapshot(parser.ParseInParts(text, registry, parallel.Each), registry, new(resolve.Cache))
	s.Memo = new(sync.Map)
	parallel.Each(len(s.Sections), func(i int) { s.Sections[i] = checkAll(s.newSection(i), text) })
	return s
}

// newSnapshot leaves the sections to be filled in.
func newSnapshot(file *parser.File, registry *dialect.Registry, cache *resolve.Cache) *Snapshot {
	sections := make([]*Section, len(file.Sections))
	return &Snapshot{Text: file.Text, Sections: sections, Registry: registry, file: file, cache: cache}
}

var aliasVersions atomic.Uint64

func (s *Snapshot) newSection(i int) *Section {
	syntax := s.file.Sections[i]
	terms := resolve.New(syntax, s.cache)
	typed := ir.NewSection(syntax, s.Registry, terms)
	return &Section{Section: typed, Terms: terms, AliasVersion: aliasVersions.Add(1)}
}

// Edit returns the next version. Its diagnostics equal those of [New] on its text.
func (s *Snapshot) Edit(e source.Edit) *Snapshot {
	text := s.Text.Edit(e)
	if s.refusal != nil || refusal(text) != nil {
		return Read(text, s.Registry)
	}
	next := newSnapshot(s.file.Edit(e, text), s.Registry, s.cache)
	next.Memo = s.Memo
	const slack = 1 << 20
	s.cache.Limit(2*text.Len() + slack) // or it would fill with constants that the text no longer has
	for i, syntax := range next.file.Sections {
		old := s.sectionBefore(syntax, e)
		switch {
		case old.Pass != syntax.Pass:
			next.Sections[i] = checkAll(next.newSection(i), text)
		case old.Body().Node == syntax.Body:
			next.Sections[i] = old.movedTo(next, i)
		case old.Banner == syntax.Banner:
			next.Sections[i] = old.after(e, next.newSection(i), text)
		default:
			next.Sections[i] = checkAll(next.newSection(i), text)
		}
	}
	return next
}

// sectionBefore returns the section in which the body of one after an edit used to start.
func (s *Snapshot) sectionBefore(syntax parser.Section, e source.Edit) *Section {
	start := syntax.Banner.End
	if start > e.Span.Start {
		start = max(start-e.Growth(), e.Span.Start)
	}
	return s.SectionAt(start)
}

// movedTo returns the section, whose text is unchanged, as the i-th of the next version.
func (s *Section) movedTo(next *Snapshot, i int) *Section {
	syntax := next.file.Sections[i]
	if syntax.Banner == s.Banner {
		return s
	}
	moved := &Section{
		Section: ir.NewSection(syntax, s.Defs, s.Terms), Terms: s.Terms, AliasVersion: s.AliasVersion,
		findings: make([]finding, len(s.findings)), beforeBreak: s.beforeBreak,
	}
	for n, f := range s.findings {
		moved.findings[n].place = f.place
		for _, d := range f.diagnostics {
			shifted := d.Shift(syntax.Banner.End - s.Banner.End)
			moved.findings[n].diagnostics = append(moved.findings[n].diagnostics, shifted)
		}
	}
	return moved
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
	for _, f := range section.findings {
		all = append(all, f.diagnostics...)
	}
	slices.SortStableFunc(all, func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return all
}

// SectionAt returns the section that holds offset.
func (s *Snapshot) SectionAt(offset int) *Section {
	endsAfter := func(i int) bool { return s.Sections[i+1].Banner.Start > offset }
	return s.Sections[sort.Search(len(s.Sections)-1, endsAfter)]
}

// OpAt returns the innermost op at offset, which may be the root of its section.
func (s *Snapshot) OpAt(offset int) *ir.Op { return s.SectionAt(offset).Body().Innermost(offset) }

// Invalid reports whether op itself has an error, even one that a lit test expects.
func (s *Snapshot) Invalid(op *ir.Op) bool {
	section := s.SectionAt(op.Section().Banner.End)
	byPlace := func(f finding, place int) int { return cmp.Compare(f.place, place) }
	i, found := slices.BinarySearchFunc(section.findings, section.placeOf(op), byPlace)
	return found && slices.ContainsFunc(section.findings[i].diagnostics, IsError)
}

// IsError reports whether d is an error.
func IsError(d *source.Diagnostic) bool { return d.Severity == source.Error }
