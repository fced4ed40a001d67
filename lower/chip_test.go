package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

func moduleFor(name, targets string) string {
	return fmt.Sprintf(`gpu.module @%s %s {
  gpu.func @%[1]s(%%o: memref<256xf32, 1>) kernel {
    %%t = gpu.thread_id x
    %%v = memref.load %%o[%%t] : memref<256xf32, 1>
    memref.store %%v, %%o[%%t] : memref<256xf32, 1>
    gpu.return
  }
}
`, name, targets)
}

func TestTheChipComesFromTheUserThenTheFileThenTheProject(t *testing.T) {
	plain := moduleFor("a", "")
	rdna := moduleFor("a", `[#nvvm.target<chip = "sm_80">, #rocdl.target<O = 2, chip = "gfx1100">]`)
	both := rdna + moduleFor("b", `[#rocdl.target<chip = "gfx90a:xnack-">]`)
	old := moduleFor("a", `[#rocdl.target<chip = "gfx803">]`)
	lastLoad := source.NewText(both).LineAround(strings.LastIndex(both, "memref.load"))
	loads := map[string]string{"gfx1100": "global_load_b32", "gfx90a": "global_load_dword",
		"gfx942": "global_load_dword"}
	for _, c := range []struct {
		text    string
		request lower.Request
		chip    string
		origin  lower.ChipOrigin
		note    string
	}{
		{plain, lower.Request{}, "gfx942", lower.ChipByDefault, ""},
		{plain, lower.Request{ProjectChip: "gfx1100"}, "gfx1100", lower.ChipFromProject, "memref-lsp.toml names"},
		{rdna, lower.Request{ProjectChip: "gfx90a"}, "gfx1100", lower.ChipFromFile,
			"gfx1100, which its #rocdl.target names"},
		{rdna, lower.Request{Chip: "gfx942"}, "gfx942", lower.ChipFromUser, "gfx942, which you chose"},
		{rdna, lower.Request{Chip: "gfx1100"}, "gfx1100", lower.ChipFromUser, ""},
		{both, lower.Request{}, "gfx1100", lower.ChipFromFile, "which another module names"},
		{both, lower.Request{Func: "b"}, "gfx90a", lower.ChipFromFile, "gfx90a, which its"},
		{both, lower.Request{Span: lastLoad}, "gfx90a", lower.ChipFromFile, "gfx90a, which its"},
		{old, lower.Request{}, "gfx942", lower.ChipByDefault, "gfx803"},
	} {
		c.request.Target = "amdgpu"
		snapshot := analysis.New(c.text)
		out, err := lower.Lower(t.Context(), snapshot, c.request)
		if err != nil {
			t.Fatal(err)
		}
		var messages []string
		for _, note := range out.Notes {
			messages = append(messages, note.Message+"\n")
		}
		notes := strings.Join(messages, "")
		_, origin := c.request.ChooseChip(snapshot)
		if out.Chip != c.chip || origin != c.origin || !strings.Contains(out.Text(), loads[c.chip]) {
			t.Errorf("%+v: %s from %s:\n%s", c.request, out.Chip, origin, out.Text())
		}
		if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%+v: the notes are %q", c.request, notes)
		}
	}
}

func TestEachSectionHasItsOwnChip(t *testing.T) {
	text := moduleFor("a", `[#rocdl.target<chip = "gfx1100">]`) + "// -----\n" + moduleFor("b", "")
	out, err := lower.Lower(t.Context(), analysis.New(text), lower.Request{Target: "amdgpu"})
	if err != nil {
		t.Fatal(err)
	}
	first, second, _ := strings.Cut(out.Text(), "-----")
	if !strings.Contains(first, "global_load_b32") || !strings.Contains(second, "global_load_dword") {
		t.Error(out.Text())
	}
}
