package lsp

import (
	"context"
	"errors"
	"strings"

	"go.lsp.dev/protocol"

	"memref-lsp/analysis/report"
	"memref-lsp/internal/toolchain/littest"
	"memref-lsp/internal/toolchain/passes"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

type passesResult struct {
	toolResult
	Input  shownStep   `json:"input"`
	Steps  []shownStep `json:"steps"`
	Failed string      `json:"failed,omitempty"` // the pass after the last step
}

type shownStep struct {
	passes.Step
	Origins []passes.Origin `json:"origins"`
	Warning string          `json:"warning,omitempty"` // of a kind that no earlier step has
}

func (s *server) passes(ctx context.Context, argument toolArgument) (result passesResult, err error) {
	work := func(v view, session *littest.Session) (littest.Result, error) {
		request := passes.Request{Pipeline: argument.Pipeline, Line: argument.Line, Locate: true}
		request.Default = func() ([]string, error) {
			lowering := s.request(v.settings)
			lowering.Target = ide.ChooseTarget(v.Snapshot, lowering.Target, source.Span{End: v.Text.Len()})
			lowering.Pipeline = s.Pipelines[lowering.Target]
			return lower.UpstreamPasses(ctx, v.Snapshot, lowering)
		}
		ran, err := passes.Run(ctx, session, request)
		if err != nil {
			return littest.Result{}, err
		}
		result.Failed = ran.Failed
		result.Input = shownStep{Step: ran.Input, Origins: ran.Input.Origins(v.Registry)}
		warnings := ran.NewWarnings(ctx, v.Registry, report.Options{Disabled: v.settings.Diagnostics.Disabled})
		for i, step := range ran.Steps {
			result.Steps = append(result.Steps, shownStep{step, step.Origins(v.Registry), warnings[i]})
		}
		return littest.Result{Commands: []string{ran.Command}, Failures: ran.Failures}, nil
	}
	result.toolResult, err = s.withSession(ctx, argument, work)
	return result, err
}

type dumpDiff struct {
	Title  string `json:"title"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func (s *server) dumpDiff(ctx context.Context, argument toolArgument) (dumpDiff, error) {
	v, err := viewOf(ctx, protocol.TextDocumentIdentifier{URI: argument.URI})
	if err != nil {
		return dumpDiff{}, err
	}
	section := v.SectionAt(v.Text.Line(argument.Line).End)
	for dump := range ide.Dumps(v.Snapshot) {
		if dump.Section == section && dump.Previous != nil {
			// The banner says that a part of a module may lack its symbols and aliases.
			const banner = "// -----// IR Dump of one op //----- //\n"
			before, after := ide.DumpText(v.Snapshot, dump.Previous), ide.DumpText(v.Snapshot, section)
			return dumpDiff{strings.TrimSpace(section.Pass), banner + before, banner + after}, nil
		}
	}
	return dumpDiff{}, errors.New("there is no earlier dump of the op at the cursor")
}
