package lsp

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/uri"

	project "memref-lsp/internal/workspace"
)

// projectInterval is how often memref-lsp.toml is looked at again. Few clients can watch a file for us.
const projectInterval = time.Second

// projects remembers what its project says of each open file, so that an edit reads nothing from disk.
type projects struct{ byFile sync.Map }

// membership is what its project says of one file.
type membership struct {
	config   project.Config
	excluded bool
	fault    string
}

func membershipOf(file uri.URI) (m membership) {
	if !file.IsFile() {
		return m
	}
	config, err := project.ConfigOf(file.FsPath())
	if err != nil {
		m.fault = err.Error()
	}
	m.config = config
	m.excluded = config.Excludes(file.FsPath())
	return m
}

func (p *projects) of(file uri.URI) membership {
	known, ok := p.byFile.Load(file)
	if !ok {
		known, _ = p.byFile.LoadOrStore(file, membershipOf(file))
	}
	return known.(membership)
}

// forFile returns the state with the user's settings laid over those of a file's project.
func (st *state) forFile(file uri.URI) *state {
	if file == "" {
		return st
	}
	m := st.settings.projects.of(file)
	merged := *st
	merged.settings.excluded = m.excluded
	merged.settings.projectChip = m.config.Chip
	merged.settings.Diagnostics.Disabled = slices.Concat(st.settings.Diagnostics.Disabled, m.config.Disable)
	if len(st.settings.TableGen.Folders) == 0 {
		merged.settings.TableGen.Folders = m.config.TableGen
	}
	return &merged
}

// followProjects shows the diagnostics of a file anew when its project's configuration changes.
func (s *server) followProjects() {
	ticker := time.NewTicker(projectInterval)
	defer ticker.Stop()
	var told []string
	for {
		select {
		case <-s.life.Done():
			return
		case <-ticker.C:
		}
		faults := s.refreshProjects()
		for _, fault := range faults {
			if !slices.Contains(told, fault) {
				s.warn(fault + "; the file is not used")
			}
		}
		told = faults
	}
}

// refreshProjects returns the distinct faults of the configurations.
func (s *server) refreshProjects() (faults []string) {
	st := s.state.Load()
	known := &st.settings.projects.byFile
	for key, old := range known.Range {
		file := key.(uri.URI)
		if st.documents[file] == nil {
			known.Delete(file)
			continue
		}
		now := membershipOf(file)
		if now.fault != "" && !slices.Contains(faults, now.fault) {
			faults = append(faults, now.fault)
		}
		if !reflect.DeepEqual(now, old) {
			known.Store(file, now)
			s.diagnoseAgain(file)
		}
	}
	return faults
}

func (s *server) diagnoseAgain(file uri.URI) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.state.Load().documents[file]; d != nil {
		s.diagnose(d)
	}
}
