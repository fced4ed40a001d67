package lsp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lsp/lsptest"
)

func TestDiagnosticsFollowEdits(t *testing.T) {
	s := open(t, kernel, nil)
	s.Edit(file, lsptest.On(2, 23, 24), "j")
	s.expect("2:22 undefined")
	s.Change(file, object{"range": lsptest.On(0, 0, 0), "text": "\n"},
		object{"range": lsptest.On(1, 35, 36), "text": "j"})
	s.expect()
	s.Change(file, object{"text": "memref.lod"})
	s.expect("0:0 unknown-op")
	if left := s.Close(file); len(left) > 0 {
		t.Errorf("%v stay after closing", left)
	}
}

func TestColumnsInEachEncoding(t *testing.T) {
	const before = `	"a.b"() {c = "größe 😀"} : () -> () %x = memref.load %m[`
	for encoding, column := range map[string]int{"utf-8": len(before), "utf-16": len(utf16.Encode([]rune(before)))} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			s := connect(t, toolchain.Toolchain{})
			s.Initialize(object{
				"capabilities":          object{"general": object{"positionEncodings": []string{encoding}}},
				"initializationOptions": object{"diagnostics": object{"disabled": []string{"unchecked"}}},
			})
			s.Open(file, "\uFEFF"+strings.NewReplacer("  %x = memref.load %m[", before, "\n", lineEnd).Replace(kernel))
			s.expect()
			s.Edit(file, lsptest.On(2, column+1, column+2), "j")
			s.expect(fmt.Sprintf("2:%d undefined", column))
		}
	}
}

func TestAnEditThatCannotBeAppliedIsNeverSilent(t *testing.T) {
	for name, change := range map[string]any{
		"past the end": object{"range": lsptest.On(99, 0, 1), "text": "x"},
		"backwards":    object{"range": lsptest.On(2, 9, 3), "text": "x"},
		"negative":     object{"range": lsptest.On(-1, 0, 1), "text": "x"},
		"no text":      object{"range": lsptest.On(2, 0, 1)},
		"no end":       object{"range": object{"start": lsptest.Position{}}, "text": "x"},
		"null":         nil,
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, kernel, nil)
			s.Change(file, change)
			s.expect("0:0 internal")
			s.Edit(file, lsptest.On(0, 0, 0), " ")
			s.expect("0:0 internal")
			s.refuses("textDocument/rename", lsptest.At(file, 2, 3, "newName", "y"), contentModified)
			s.Change(file, object{"text": kernel})
			s.expect()
		})
	}
	s := open(t, kernel, nil)
	s.Write(lsptest.Frame(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDoc`))
	s.expect("0:0 internal")
}

func TestAColumnPastTheEndMeansTheEndOfItsLine(t *testing.T) {
	s := open(t, kernel, nil)
	s.Edit(file, lsptest.On(1, 2, 500), "memref.lod")
	s.expect("1:2 unknown-op")
}

func TestSlowChecksOfALargeFileFollow(t *testing.T) {
	const doubleFree = "func.func @f(%m: memref<f32>) {\nmemref.dealloc %m : memref<f32>\n" +
		"memref.dealloc %m : memref<f32>\nreturn\n}\n"
	s := open(t, doubleFree+oracle.Generate("many", 2000), nil)
	s.expect("2:15 double-free")
	s.Edit(file, lsptest.On(0, 0, 0), "\n")
	s.expect("3:15 double-free") // moved with the text, at once
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // for what pools and clean-ups kept through the first
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// staysFlat fails if the later steps keep more memory than the first fifth, which fills the caches.
func staysFlat(t *testing.T, steps int, step func(n int)) {
	const slack = 2 << 20
	var early, late int
	for n := range steps {
		step(n)
		if n%(steps/50) == 0 && n <= steps/5 {
			early = max(early, liveBytes())
		} else if n%(steps/50) == 0 {
			late = max(late, liveBytes())
		}
	}
	t.Logf("%d KiB at most in the first fifth, %d KiB later", early>>10, late>>10)
	if late > early+slack {
		t.Error("memory grows")
	}
}

func TestMemoryStaysFlatOverEdits(t *testing.T) {
	s := open(t, kernel, nil)
	staysFlat(t, 10_000, func(n int) {
		s.Edit(file, lsptest.On(1, 0, 999), fmt.Sprintf("  %%v%[1]d = memref.alloca() {n = %[1]d} : "+
			"memref<%[1]dx2xf32, strided<[%[1]d, 1]>>", n+2))
		s.Diagnostics(file)
		if n%10 == 0 {
			contains(t, s.hover(1, 3), "elements")
		}
	})
}

func TestMemoryStaysFlatOverFiles(t *testing.T) {
	s := open(t, kernel, nil)
	staysFlat(t, 1000, func(n int) {
		uri, text := fmt.Sprintf("file:///%d.mlir", n), ""
		for size := range 30 {
			text += fmt.Sprintf("func.func private @f%d(memref<%dx%[1]dxf32>)\n", size, n)
		}
		s.Open(uri, text)
		s.Close(uri)
	})
}

// Each of these edits reads the section again and reuses the ops of all the versions before.
func TestMemoryStaysFlatWhileABraceIsOpen(t *testing.T) {
	s := open(t, "// "+strings.Repeat("x", 200<<10)+"\nfunc.func @f() {\n  return\n}\n", nil)
	s.Edit(file, lsptest.On(2, 0, 0), "  scf.execute_region {\n")
	s.Diagnostics(file)
	staysFlat(t, 100, func(n int) {
		s.Edit(file, lsptest.On(2, 0, 0), fmt.Sprintf("  %%v%[1]d = memref.alloca() {n = %[1]d} : memref<%[1]dxf32>\n",
			n))
		s.Diagnostics(file)
	})
}
