package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

func TestTheProjectsConfigurationIsFollowed(t *testing.T) {
	root := t.TempDir()
	configure := func(text string) {
		draft := filepath.Join(root, "draft")
		if err := os.WriteFile(draft, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(draft, filepath.Join(root, "memref-lsp.toml")); err != nil {
			t.Fatal(err)
		}
	}
	const text = `func.func @f(%m: memref<4xf32>) -> f32 {
  %x = affine.load %m[4] : memref<4xf32>
  return %x : f32
}
}`
	configure(`disable = ["out-of-bounds"]`)
	s := open(t, kernel, nil)
	risky := string(uri.File(filepath.Join(root, "risky.mlir")))
	expect := func(count int) {
		t.Helper()
		if found := s.Diagnostics(risky); len(found) != count {
			t.Errorf("got %v, want %d diagnostics", found, count)
		}
	}
	s.Open(risky, text)
	expect(1)
	configure(`exclude = ["risky.mlir"]`)
	expect(0)
	configure("\nexclde = []")
	expect(2)
	if message := s.Next("window/showMessage").Params; !strings.Contains(string(message), "memref-lsp.toml:2:1") {
		t.Errorf("the message is %s", message)
	}
}
