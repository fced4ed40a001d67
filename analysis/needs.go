package analysis

import (
	"maps"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// What a document could learn from TableGen.

// ForeignDialects returns the dialects of the ops that are not built in, in order.
func (s *Snapshot) ForeignDialects() []string {
	const most = 100
	names := map[string]bool{}
	builtin := dialect.Builtin()
	add := func(node *parser.Node) {
		name, _, hasPrefix := strings.Cut(node.Name, ".")
		if hasPrefix && name != "builtin" && len(names) < most && builtin.Lookup(node.Name) == nil {
			names[name] = true
		}
	}
	for _, section := range s.Sections {
		if s.Registry != builtin {
			eachOp(section.Body().Node, add)
			continue
		}
		for _, node := range section.Body().Node.NotCustom() {
			add(node)
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func eachOp(region *parser.Region, visit func(*parser.Node)) {
	for _, node := range region.All() {
		if node.Form.IsOp() {
			visit(node)
		}
		for _, nested := range node.Regions {
			eachOp(nested.Region, visit)
		}
	}
}

// DisputedDialects returns, in order, the dialects of the built-in ops that are not written as MLIR 22 wants them.
func (s *Snapshot) DisputedDialects() []string {
	names := map[string]bool{}
	for _, section := range s.Sections {
		for _, f := range section.findings {
			op := section.Body().Innermost(section.Banner.End + max(f.place, 0))
			isMisspelt := op.Fault != nil || slices.ContainsFunc(f.diagnostics, isOldSpelling)
			if def := op.Definition(); isMisspelt && def != nil && def.Loaded == nil {
				name, _, _ := strings.Cut(writtenName(op), ".")
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func isOldSpelling(d *source.Diagnostic) bool { return d.Code == ir.CodeOldSpelling }

// writtenName returns the op's name as the text has it, which may be a former one.
func writtenName(op *ir.Op) string {
	for piece := range op.Pieces(parser.Name) {
		if strings.Contains(piece.Text, ".") {
			return strings.Trim(piece.Text, `"`)
		}
	}
	return op.Name()
}
