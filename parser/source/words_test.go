package source_test

import (
	"testing"

	"memref-lsp/parser/source"
)

func TestBytes(t *testing.T) {
	for n, want := range map[float64]string{
		1: "1 byte", 1023: "1023 bytes", 1024: "1 KiB", 1536: "1.5 KiB",
		4096e5: "390.6 MiB", 1 << 60: "1 EiB", 1 << 72: "4096 EiB",
	} {
		if got := source.Bytes(n); got != want {
			t.Errorf("Bytes(%g) = %q, want %q", n, got, want)
		}
	}
}
