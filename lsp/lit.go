package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"memref-lsp/analysis/lit"
	"memref-lsp/internal/toolchain/littest"
	project "memref-lsp/internal/workspace"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// toolArgument is that of the commands that run the user's tools. A client sends one only when the user has asked.
type toolArgument struct {
	URI  uri.URI `json:"uri"`
	Line int     `json:"line"` // of the RUN line, the function or the section, from 0

	Pipeline string   `json:"pipeline,omitempty"`
	ToolDirs []string `json:"toolDirs,omitempty"` // folders that the user has agreed to
	// Quiet is set by a client that shows the result itself.
	Quiet bool `json:"quiet,omitempty"`
}

// toolResult is the part of a result that all those commands share.
type toolResult struct {
	Commands []string              `json:"commands"`
	Failures []protocol.Diagnostic `json:"failures"`
	// NotRun says why there is no verdict. If Offer is set, agreeing to that folder would mend it.
	NotRun string `json:"notRun,omitempty"`
	Offer  string `json:"offer,omitempty"`
}

// withSession gives some work a session on a document, and shows its failures until the next edit.
func (s *server) withSession(
	ctx context.Context, argument toolArgument, work func(view, *littest.Session) (littest.Result, error),
) (toolResult, error) {
	v, err := viewOf(ctx, protocol.TextDocumentIdentifier{URI: argument.URI})
	if err != nil {
		return toolResult{}, err
	}
	test := littest.Test{Text: v.Text}
	if v.uri.IsFile() {
		test.Path = v.uri.FsPath()
		test.Root = project.Root(test.Path)
	}
	tools := littest.Tools{Toolchain: s.Programs, Folders: slices.Concat(s.ToolFolders, argument.ToolDirs)}
	session, err := littest.Open(test, tools)
	if err != nil {
		return toolResult{}, err
	}
	done, err := work(v, session)
	err = errors.Join(err, session.Close())
	if ctx.Err() != nil {
		return toolResult{}, ctx.Err()
	}
	s.showFailures(v.document, done.Failures)
	result := toolResult{Commands: done.Commands, Failures: convert(done.Failures, v.diagnostic)}
	if err != nil {
		result.NotRun = err.Error()
	}
	if missing, ok := errors.AsType[*littest.Missing](err); ok {
		result.Offer = missing.Offer
	}
	return result, nil
}

func (s *server) showFailures(d *document, failures []*source.Diagnostic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Load().documents[d.uri] == d {
		s.checks[d.uri].run = failures
		s.publish(d)
	}
}

func (s *server) test(ctx context.Context, argument toolArgument) (toolResult, error) {
	result, err := s.withSession(ctx, argument, func(_ view, session *littest.Session) (littest.Result, error) {
		return session.RunAll(ctx)
	})
	if err == nil && !argument.Quiet {
		message := &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: result.verdict()}
		s.sent(s.client.ShowMessage(s.life, message))
	}
	return result, err
}

func (r toolResult) verdict() string {
	if r.NotRun != "" {
		return "The test was not run: " + r.NotRun
	}
	last := r.Commands[len(r.Commands)-1]
	if len(r.Failures) > 0 {
		return fmt.Sprintf("The test fails on line %d: %s", r.Failures[0].Range.Start.Line+1, last)
	}
	return "The test passes: " + last
}

// writeChecks has the client make the edit, so that the user can undo it.
func (s *server) writeChecks(ctx context.Context, argument toolArgument) (toolResult, error) {
	return s.withSession(ctx, argument, func(v view, session *littest.Session) (littest.Result, error) {
		function := ide.FunctionAt(v.Snapshot, v.Text.Line(argument.Line).End)
		if function == nil {
			return littest.Result{}, errors.New("there is no function at the cursor")
		}
		checked, err := session.RunToChecker(ctx)
		if err != nil || len(checked.Failures) > 0 {
			return checked.Result, err
		}
		edits, err := lit.Write(v.Snapshot, function, checked.Output, checked.Prefix)
		if err != nil {
			return checked.Result, err
		}
		if now := s.state.Load().documents[v.uri]; now == nil || now.version != v.version {
			return checked.Result, errors.New("the file has changed meanwhile")
		}
		change := &protocol.ApplyWorkspaceEditParams{Label: new("Write CHECK lines"), Edit: *v.workspaceEdit(edits)}
		_, err = s.client.ApplyEdit(ctx, change)
		return checked.Result, err
	})
}

// toolCommand returns the client's own command if it has one, and else the server's.
func (v view) toolCommand(title, ofServer, ofClient string, line int) protocol.Command {
	command := protocol.Command{Title: title, Command: ofServer}
	if v.editor.ownTools {
		command.Command = ofClient
	}
	command.Arguments = []protocol.LSPAny{marshal(toolArgument{URI: v.uriAsSent, Line: line})}
	return command
}

// toolLenses returns those on RUN lines and on the sections of a dump.
func (v view) toolLenses() (lenses []protocol.CodeLens) {
	add := func(span source.Span, title, ofServer, ofClient string) {
		if len(lenses) < mostLenses && (v.editor.ownTools || ofServer != "") {
			at := v.rangeOf(span)
			lenses = append(lenses, protocol.CodeLens{
				Range: at, Command: v.toolCommand(title, ofServer, ofClient, int(at.Start.Line)),
			})
		}
	}
	for i, run := range lit.Runs(v.Text) {
		if i == 0 {
			add(run.Span, "Run test", commandTest, commandShowTest)
		}
		add(run.Span, "Step through passes", "", commandShowPasses)
	}
	for dump := range ide.Dumps(v.Snapshot) {
		if dump.Previous != nil && len(lenses) < mostLenses {
			title := "Show changes"
			if ide.DumpText(v.Snapshot, dump.Previous) == ide.DumpText(v.Snapshot, dump.Section) {
				title = "No change"
			}
			add(dump.Section.Banner, title, "", commandShowDumpDiff)
		}
	}
	return lenses
}
