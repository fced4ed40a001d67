package lower

import (
	"context"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/upstream"
	"memref-lsp/parser/source"
)

// The engines that can make a listing.
const (
	Native   = "native"
	Upstream = "upstream" // the user's own mlir-opt and mlir-translate
)

func (r Request) forUpstream() upstream.Options {
	return upstream.Options{
		Target: r.Target, Form: r.Emit,
		BarePointers: r.BarePointers, AlignedAlloc: r.AlignedAlloc, IndexWidth: r.IndexWidth,
		Client: r.Client, Capabilities: r.Capabilities, Chip: r.Chip,
		Tools: r.Tools, Pipeline: r.Pipeline,
	}
}

func throughUpstream(ctx context.Context, job flat.Job, r Request) error {
	return upstream.Lower(ctx, job, r.forUpstream())
}

// UpstreamPasses returns the arguments with which mlir-opt applies the upstream engine's passes to a whole file.
func UpstreamPasses(ctx context.Context, snapshot *analysis.Snapshot, request Request) ([]string, error) {
	request.Engine = Upstream
	request = request.withDefaults()
	if _, err := request.check(snapshot); err != nil {
		return nil, err
	}
	request.Chip, _ = request.ChooseChip(snapshot)
	return upstream.Arguments(ctx, snapshot, request.forUpstream())
}

// offerUpstream points to the other engine once, at the first gap that is not an error in the source.
func offerUpstream(snapshot *analysis.Snapshot, r Request, out *listing.Listing) {
	first := slices.IndexFunc(out.Notes, func(d *source.Diagnostic) bool {
		return analysis.IsError(d) && !snapshot.Invalid(snapshot.OpAt(d.Span.Start))
	})
	if first < 0 || r.Tools == nil || !upstream.Installed(r.Tools) {
		return
	}
	way := "--engine upstream"
	if r.InEditor {
		way = "the upstream engine (the setting memref.preview.engine)"
	}
	out.Notes[first].Message += ". mlir-opt is installed, so " + way + " can show what it does with this"
}
