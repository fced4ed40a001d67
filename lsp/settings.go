package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// settingsSection is the name under which editors keep the settings.
const settingsSection = "memref"

// settings are documented in docs/settings.md. JSON matches the names whatever their case.
type settings struct {
	Preview struct{ Target, Engine string }
	LLVM    struct {
		BarePointers, AlignedAlloc bool
		IndexWidth                 int
	}
	SPIRV struct {
		Client       string
		Capabilities []string
	}
	AMDGPU      struct{ Chip string }
	TableGen    struct{ Folders []string }
	Diagnostics struct{ Disabled []source.Code }
	InlayHints  ide.InlayChoice
	CodeLens    struct{ Enabled bool }

	// No client sets these. See [state.forFile].
	projects    *projects
	excluded    bool
	projectChip string
}

func defaultSettings() (s settings) {
	s.InlayHints = ide.InlayChoice{Bytes: true, Owners: true, Lanes: true}
	s.CodeLens.Enabled = true
	s.projects = new(projects)
	return s
}

// readSettings lays each source over the defaults. It may be the section, or an object that holds it.
func (s *server) readSettings(sources ...json.RawMessage) settings {
	read := defaultSettings()
	read.projects = s.state.Load().settings.projects
	for _, raw := range sources {
		var outer map[string]json.RawMessage
		if json.Unmarshal(raw, &outer) != nil {
			continue // no settings at all, which editors write as null or []
		}
		if section := outer[settingsSection]; section != nil {
			raw = section
		}
		if err := json.Unmarshal(raw, &read); err != nil {
			s.warn("a setting is ignored: " + err.Error())
		}
	}
	return read
}

// request returns the lowering that the settings ask for.
func (s *server) request(from settings) lower.Request {
	return lower.Request{
		Target: from.Preview.Target, Engine: from.Preview.Engine,
		BarePointers: from.LLVM.BarePointers, AlignedAlloc: from.LLVM.AlignedAlloc, IndexWidth: from.LLVM.IndexWidth,
		Client: from.SPIRV.Client, Capabilities: from.SPIRV.Capabilities,
		Chip: from.AMDGPU.Chip, ProjectChip: from.projectChip,
		Tools: s.Programs, InEditor: true,
	}
}

// A notification that waits for the client's answer would wait for ever, hence the goroutines below.

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	go s.survive(s.followProjects)
	go s.survive(func() {
		if s.state.Load().editor.watchesConfiguration {
			method := protocol.MethodWorkspaceDidChangeConfiguration
			params := &protocol.RegistrationParams{Registrations: []protocol.Registration{{ID: method, Method: method}}}
			s.sent(s.client.RegisterCapability(s.life, params))
		}
		s.pullSettings()
	})
	return nil
}

func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	pushed := json.RawMessage(params.Settings)
	var sections map[string]json.RawMessage
	_ = json.Unmarshal(pushed, &sections) // any other shape has no sections
	switch {
	case len(sections) == 0:
		go s.survive(s.pullSettings)
	case slices.ContainsFunc(slices.Collect(maps.Keys(sections)), isOurs):
		// Some editors push every tool's settings to all.
		s.configure(pushed)
	}
	return nil
}

// isOurs reports whether a name is that of our section, or of a group of settings in it.
func isOurs(name string) bool {
	hasName := func(group string) bool { return strings.EqualFold(group, name) }
	_, isGroup := reflect.TypeFor[settings]().FieldByNameFunc(hasName)
	return isGroup || name == settingsSection
}

func (s *server) pullSettings() {
	if !s.state.Load().editor.configuration {
		return
	}
	params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(settingsSection)}}}
	answers, err := s.client.Configuration(s.life, params)
	s.sent(err)
	if len(answers) == 1 {
		s.configure(json.RawMessage(answers[0]))
	}
}

// configure takes new settings, and has all that depends on them shown anew.
func (s *server) configure(raw json.RawMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.state.Load()
	read := s.readSettings(old.editor.options, raw)
	s.update(func(next *state) { next.settings = read })
	changesChip := read.AMDGPU != old.settings.AMDGPU
	for _, d := range old.documents {
		if changesChip {
			s.diagnose(d)
		} else if !reflect.DeepEqual(read.Diagnostics, old.settings.Diagnostics) {
			s.publish(d)
		}
	}
	if old.editor.refreshesInlays && (changesChip || read.InlayHints != old.settings.InlayHints) {
		go func() { s.sent(s.client.InlayHintRefresh(s.life)) }()
	}
	if old.editor.refreshesLenses && read.CodeLens != old.settings.CodeLens {
		go func() { s.sent(s.client.CodeLensRefresh(s.life)) }()
	}
}
