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
	var visit func(*parser.Region)
	visit = func(region *parser.Region) {
		for _, node := range region.All() {
			isSurelyBuiltin := node.Form == parser.Custom && s.Registry == builtin
			if node.Form.IsOp() && !isSurelyBuiltin && builtin.Lookup(node.Name) == nil {
				if name, _, hasPrefix := strings.Cut(node.Name, "."); hasPrefix && name != "builtin" && len(names) < most {
					names[name] = true
				}
			}
			for _, nested := range node.Regions {
				visit(nested.Region)
			}
		}
	}
	for _, section := range s.Sections {
		visit(section.Body().Node)
	}
	return slices.Sorted(maps.Keys(names))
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
