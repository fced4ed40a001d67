package lsp

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	project "memref-lsp/internal/workspace"
	"memref-lsp/parser/source"
)

const (
	// tableGenInterval is how often the .td files in use are looked at again. Few clients can watch files for us.
	tableGenInterval = time.Second
	// searchInterval is how often a project is searched again for new ones, if the user is at work.
	searchInterval = 5 * time.Second
)

// dialects loads the TableGen of the open documents in the background.
type dialects struct {
	loader project.Loader
	start  sync.Once
	wake   chan struct{}

	// Only the goroutine of followDialects touches the rest.
	needs      map[uri.URI]documentNeeds
	isActive   bool // a document has changed since the last search
	searchedAt time.Time
	hasWarned  bool
}

// documentNeeds only grow while a file is open, so that an edit does not make the registry come and go.
type documentNeeds struct {
	project.Needs
	text *source.Text // that was last looked at
}

// findDialects has the dialects of a document's new version looked for. It does not wait for them.
func (s *server) findDialects() {
	d := &s.workspace.dialects
	d.start.Do(func() {
		d.wake, d.needs = make(chan struct{}, 1), map[uri.URI]documentNeeds{}
		d.searchedAt = time.Now()
		go s.followDialects(d)
	})
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// DidChangeWatchedFiles serves the clients that watch files without being asked.
func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	go s.survive(func() {
		s.workspace.dialects.loader.Refresh(true)
		s.findDialects()
	})
	return nil
}

func (s *server) followDialects(d *dialects) {
	ticker := time.NewTicker(tableGenInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.life.Done():
			return
		case <-d.wake:
			d.isActive = true
			s.survive(func() { s.updateDialects(d, false) })
		case <-ticker.C:
			s.survive(func() {
				d.refresh()
				s.updateDialects(d, true)
			})
		}
	}
}

func (d *dialects) refresh() {
	search := d.isActive && time.Since(d.searchedAt) > searchInterval
	d.loader.Refresh(search)
	if search {
		d.isActive, d.searchedAt = false, time.Now()
	}
}

// updateDialects gives each document the registry that it needs. The edits of a large one wait for the ticker.
func (s *server) updateDialects(d *dialects, isTick bool) {
	st := s.state.Load()
	for file := range d.needs {
		if st.documents[file] == nil {
			delete(d.needs, file)
		}
	}
	for file, open := range st.documents {
		needs := d.needs[file]
		if needs.text != open.Text && (isTick || needs.text == nil || open.Text.Len() <= checkedAtOnce) {
			needs = documentNeeds{needs.With(project.NeedsOf(open.Snapshot)), open.Text}
			d.needs[file] = needs
		} else if !isTick {
			continue
		}
		registry, err := d.loader.Registry(s.tableGenRequest(st, file), needs.Needs)
		if err != nil && !d.hasWarned {
			d.hasWarned = true
			s.warn(project.MissingMLIR)
		}
		if registry != open.Registry {
			s.useRegistry(open, registry)
		}
	}
}

func (s *server) tableGenRequest(st *state, file uri.URI) project.Request {
	request := project.Request{Folders: slices.Clone(st.forFile(file).settings.TableGen.Folders)}
	if file.IsFile() {
		request.File = file.FsPath()
	}
	request.Fallback = s.workspace.folderOf(request.File)
	for i, folder := range request.Folders {
		request.Folders[i] = project.ExpandFolder(folder, request.Fallback)
	}
	return request
}

// useRegistry reads a document again, outside the lock so that no edit waits for it.
// If the document has changed meanwhile, the next tick tries again.
func (s *server) useRegistry(old *document, registry *dialect.Registry) {
	next := *old
	read := func() *analysis.Snapshot { return analysis.Read(old.Text, registry) }
	if panicked := s.survive(func() { next.Snapshot = read() }); panicked != nil {
		next.Snapshot = analysis.Unread(old.Text, registry, notChecked("internal error: %v", panicked))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	st := s.state.Load()
	if st.documents[old.uri] != old {
		return
	}
	s.forgetCheck(old.uri)
	s.keep(&next)
	if st.editor.refreshesInlays {
		go func() { s.sent(s.client.InlayHintRefresh(s.life)) }()
	}
}
