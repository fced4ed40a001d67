package analysis

import (
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// MaxSize is the length in bytes of the longest document that is read.
const MaxSize = 256 << 20

// CodeBytecode marks a file that is MLIR, but not text.
const CodeBytecode source.Code = "bytecode"

// refusal returns why a text is not read at all, or nil.
func refusal(text *source.Text) *source.Diagnostic {
	if text.Len() > MaxSize {
		return source.Errorf(source.Span{}, parser.CodeLimit,
			"this file is larger than %d MiB, which is the limit", MaxSize>>20)
	}
	// The third byte of the magic number is no UTF-8; editors replace it, or read it as Latin-1.
	head := text.Slice(source.Span{End: min(text.Len(), 8)})
	if strings.HasPrefix(head, "ML\uFFFDR") || strings.HasPrefix(head, "MLïR") {
		return source.Errorf(source.Span{End: 2}, CodeBytecode,
			"this is MLIR bytecode; turn it into text with: mlir-opt FILE -o text.mlir")
	}
	return nil
}

// Unread returns a snapshot that keeps its text, but has no ops. The next edit tries again.
func Unread(text *source.Text, registry *dialect.Registry, why *source.Diagnostic) *Snapshot {
	s := Read(source.NewText(""), registry)
	s.Text, s.refusal = text, why
	return s
}
