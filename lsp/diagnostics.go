package lsp

import (
	"context"
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lint"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

const (
	// checkedAtOnce is the size in bytes up to which the slow checks are part of the first message.
	checkedAtOnce = 64 << 10
	// typingPause is how long a larger file, or one with a costly kernel, rests before they run.
	// Errors never wait for it.
	typingPause = 400 * time.Millisecond
)

// check is the slow findings of a document. While newer ones are on their way,
// the old ones move with the text, so that they do not flicker. The server's mu guards it.
type check struct {
	found  []*source.Diagnostic
	run    []*source.Diagnostic // what the last run of this version stopped at
	cancel context.CancelFunc
}

// follow moves the findings past an edit, and drops those that it touches. The check may be nil.
func (c *check) follow(edit source.Edit) {
	if c == nil {
		return
	}
	var kept []*source.Diagnostic
	for _, d := range c.found {
		moved := &source.Diagnostic{Span: d.Span, Severity: d.Severity, Code: d.Code, Message: d.Message, Data: d.Data}
		if d.Span.Start > edit.Span.End {
			moved.Span = d.Span.Shift(edit.Growth())
		} else if d.Span.End >= edit.Span.Start {
			continue
		}
		kept = append(kept, moved)
	}
	c.found = kept
}

func (s *server) forgetCheck(file uri.URI) {
	if c := s.checks[file]; c != nil {
		c.cancel()
		delete(s.checks, file)
	}
}

// diagnose publishes what is known of a new version, and sees to the rest. The caller holds mu.
func (s *server) diagnose(d *document) {
	ctx, cancel := context.WithCancel(s.life)
	c := &check{cancel: cancel}
	if old := s.checks[d.uri]; old != nil {
		old.cancel()
		c.found = old.found
	}
	s.checks[d.uri] = c
	if d.Text.Len() <= checkedAtOnce && !lanes.IsCostly(d.Snapshot) {
		c.found = s.slowChecks(ctx, d)
		s.publish(d)
		return
	}
	s.publish(d)
	timer := time.AfterFunc(typingPause, func() {
		found := s.slowChecks(ctx, d)
		s.mu.Lock()
		defer s.mu.Unlock()
		if ctx.Err() == nil && len(found)+len(c.found) > 0 {
			c.found = found
			s.publish(d)
		}
	})
	c.cancel = func() { timer.Stop(); cancel() }
}

func (s *server) slowChecks(ctx context.Context, d *document) (found []*source.Diagnostic) {
	from := s.state.Load().view(d).settings
	chips := lanes.Options{Chip: from.AMDGPU.Chip, ProjectChip: from.projectChip}
	s.survive(func() { found, _ = report.Slow(ctx, d.Snapshot, chips) }) // it fails only when no one waits for it
	return found
}

// diagnostics returns what the user sees of a document. The caller holds mu.
func (s *server) diagnostics(v view) []*source.Diagnostic {
	if v.settings.excluded {
		return nil
	}
	if v.lost != nil {
		const why = "the editor sent an edit that cannot be applied (%v); close the file and open it again"
		return []*source.Diagnostic{notChecked(why, v.lost)}
	}
	var slow []*source.Diagnostic
	if s.state.Load().documents[v.uri] == v.document {
		slow = slices.Concat(s.checks[v.uri].found, s.checks[v.uri].run)
	}
	return report.With(v.Snapshot, slow, report.Options{Disabled: v.settings.Diagnostics.Disabled})
}

func (s *server) publish(d *document) {
	v := s.state.Load().view(d)
	s.sent(s.client.PublishDiagnostics(s.life, &protocol.PublishDiagnosticsParams{
		URI: d.uriAsSent, Version: protocol.NewOptional(d.version),
		Diagnostics: convert(s.diagnostics(v), v.diagnostic),
	}))
}

func (v view) diagnostic(d *source.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: v.rangeOf(d.Span), Severity: protocol.DiagnosticSeverity(d.Severity),
		Code: protocol.String(d.Code), Source: protocol.NewOptional("memref"), Message: protocol.String(d.Message),
	}
	for _, related := range d.Related {
		converted.RelatedInformation = append(converted.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: v.location(related.Span), Message: related.Message})
	}
	if d.Code == lint.CodeUnused {
		converted.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	return converted
}
