package main

import (
	"testing"

	"memref-lsp/internal/lazyregexp"
)

// This package imports all others, so it has every pattern.
func TestEveryPatternCompiles(t *testing.T) {
	if err := lazyregexp.CheckAll(); err != nil {
		t.Error(err)
	}
}
