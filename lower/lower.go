// Package lower shows what code becomes on each target. The command line and
// the editors both call [Lower].
package lower

import (
	"context"
	"fmt"

	"memref-lsp/analysis"
	"memref-lsp/lower/listing"
)

// Target is a machine, or a family of them, that code can be lowered for.
type Target struct {
	Name  string
	Title string
	Forms []string // what it can emit, the default first
}

// Targets lists all targets.
var Targets = []Target{
	{Name: "llvm", Title: "LLVM", Forms: []string{"ir", "mlir"}},
	{Name: "spirv", Title: "SPIR-V", Forms: []string{"asm", "binary", "mlir"}},
	{Name: "amdgpu", Title: "AMDGPU", Forms: []string{"access", "ir", "isa"}},
}

// Lower lowers a snapshot. Gaps and notes are in the listing; an op with an
// error is a gap. The error is for a wrong request, cancellation, and failure to run a tool.
func Lower(_ context.Context, _ *analysis.Snapshot, request Request) (*listing.Listing, error) {
	return nil, fmt.Errorf("there is no lowering for %s", request.Target)
}
