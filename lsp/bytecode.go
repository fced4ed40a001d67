package lsp

import (
	"context"
	"errors"
	"os"

	"go.lsp.dev/uri"
)

type bytecodeArgument struct {
	URI uri.URI `json:"uri"`
}

type bytecodeResult struct {
	Text string `json:"text"`
}

// readBytecode returns a .mlirbc file as text, which the client shows read-only.
func (s *server) readBytecode(ctx context.Context, argument bytecodeArgument) (bytecodeResult, error) {
	if !argument.URI.IsFile() {
		return bytecodeResult{}, errors.New("only bytecode in a file on disk can be shown")
	}
	file, err := os.Open(argument.URI.FsPath())
	if err != nil {
		return bytecodeResult{}, err
	}
	defer file.Close()
	text, err := s.Programs.PrintBytecode(ctx, file)
	return bytecodeResult{text}, err
}
