package passes

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"memref-lsp/analysis/lit"
	"memref-lsp/internal/toolchain"
	"memref-lsp/internal/toolchain/littest"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// stagesFor returns what to run, and the place of the RUN line if that decides it.
func stagesFor(ctx context.Context, session *littest.Session, request Request) ([]stage, source.Span, error) {
	if request.Tool != "" {
		path, err := exec.LookPath(toolchain.ExpandHome(request.Tool))
		if err != nil {
			return nil, source.Span{}, err
		}
		session.Opt, _ = filepath.Abs(path)
	}
	runs := lit.Runs(session.Text)
	from := session.Text.Line(request.Line).Start
	i := slices.IndexFunc(runs, func(run lit.Run) bool { return run.Span.Start >= from })
	if i < 0 {
		s, err := withoutRunLine(ctx, session, request)
		return []stage{s}, source.Span{}, err
	}

	written, err := session.OptStages(ctx, runs[i])
	if err != nil && request.Pipeline != "" {
		s, err := withoutRunLine(ctx, session, request) // the line would only have lent its tool
		return []stage{s}, source.Span{}, err
	}
	if err != nil {
		return nil, source.Span{}, err
	}
	var stages []stage
	for _, w := range written {
		s, err := newStage(ctx, session, w.Path, w.Args)
		if err != nil {
			return nil, source.Span{}, err
		}
		stages = append(stages, s)
	}
	if request.Pipeline == "" {
		return stages, runs[i].Span, nil
	}
	s, err := withPipeline(ctx, session, stages[0].path, stages[0].flags, request.Pipeline)
	return []stage{s}, runs[i].Span, err
}

func withoutRunLine(ctx context.Context, session *littest.Session, request Request) (stage, error) {
	path, err := session.Find(ctx, tool.MLIROpt.Name)
	if err != nil {
		return stage{}, err
	}
	flags := []string{"--allow-unregistered-dialect"}
	if strings.Contains(session.Text.String(), "// -----") {
		flags = append(flags, "--split-input-file")
	}
	if request.Pipeline != "" {
		return withPipeline(ctx, session, path, flags, request.Pipeline)
	}
	args, err := request.Default()
	if err != nil {
		return stage{}, err
	}
	args = slices.DeleteFunc(args, func(arg string) bool { return slices.Contains(flags, arg) })
	return newStage(ctx, session, path, append(flags, args...))
}

func withPipeline(
	ctx context.Context, session *littest.Session, path string, flags []string, pipeline string,
) (stage, error) {
	if !strings.HasPrefix(strings.TrimSpace(pipeline), "-") {
		return newStage(ctx, session, path, append(flags, pipelineFlag+anchored(pipeline)))
	}
	args, err := littest.Words(pipeline)
	if err == nil {
		err = session.CheckArguments(path, args)
	}
	if err != nil {
		return stage{}, err
	}
	return newStage(ctx, session, path, append(flags, args...))
}
