package toolchain

import (
	"context"
	"fmt"
	"io"

	"memref-lsp/lower/tool"
)

// BytecodeMagic is how a file of MLIR bytecode starts.
const BytecodeMagic = "ML\xefR"

// PrintBytecode returns bytecode as text. Only mlir-opt can read it, as each dialect has its own encoding.
func (c Toolchain) PrintBytecode(ctx context.Context, bytes io.Reader) (string, error) {
	opt, err := c.Find(ctx, tool.MLIROpt)
	if err != nil {
		return "", fmt.Errorf("reading bytecode takes mlir-opt: %w", err)
	}
	bytecode, err := io.ReadAll(io.LimitReader(bytes, DefaultBytes+1))
	if err != nil {
		return "", err
	}
	if len(bytecode) > DefaultBytes {
		return "", fmt.Errorf("this bytecode is larger than %d MiB, which is the limit", DefaultBytes>>20)
	}
	output, err := opt.Run(ctx, string(bytecode), "--allow-unregistered-dialect", "-")
	if err != nil {
		return "", fmt.Errorf("this bytecode cannot be read; for your own dialects, name your own mlir-opt: %w", err)
	}
	return output.Stdout, nil
}
