package tablegen

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
)

var everyFile = flag.Bool("every-td", false, "compare all of MLIR's .td files with llvm-tblgen, not only a few")

// fromFolders finds an include beside the file that names it, or in one of the folders.
func fromFolders(folders ...string) Includer {
	files := map[string]*File{}
	return func(from *File, name string) *File {
		for _, folder := range append([]string{filepath.Dir(from.Path)}, folders...) {
			path := filepath.Join(folder, name)
			if files[path] != nil {
				return files[path]
			}
			if text, err := os.ReadFile(path); err == nil {
				files[path] = &File{Path: path, Text: string(text)}
				return files[path]
			}
		}
		return nil
	}
}

func TestTheLanguageMeansWhatItDoesToLLVM(t *testing.T) {
	if !agrees(t, oracle.Need(t, "llvm-tblgen-22"), "testdata/language.td", "testdata") {
		t.Error("llvm-tblgen refuses the file")
	}
}

func TestMLIRsFilesMeanWhatTheyDoToLLVM(t *testing.T) {
	tblgen := oracle.Need(t, "llvm-tblgen-22")
	program, _ := filepath.EvalSymlinks(tblgen)
	include := filepath.Join(program, "../../include")
	few := regexp.MustCompile(`/(MemRefOps|AsyncOps|LLVMIntrinsicOps)\.td$`)
	compared := 0
	_ = filepath.WalkDir(filepath.Join(include, "mlir"), func(path string, _ fs.DirEntry, _ error) error {
		if (few.MatchString(path) || *everyFile && filepath.Ext(path) == ".td") && agrees(t, tblgen, path, include) {
			compared++
		}
		return nil
	})
	if compared == 0 {
		oracle.Missing(t, "libmlir-22-dev")
	}
	t.Logf("%d files stand alone", compared)
}

// agrees compares every field of every def. It reports false if llvm-tblgen cannot read the file.
func agrees(t *testing.T, tblgen, path, include string) bool {
	out, err := exec.Command(tblgen, "--dump-json", path, "-I", include, "-I", filepath.Dir(path)).Output()
	if err != nil {
		return false
	}
	c := comparison{seen: map[[2]any]bool{}}
	if err := json.Unmarshal(out, &c.dump); err != nil {
		t.Fatal(err)
	}
	find := fromFolders(include, filepath.Dir(path))
	records := Read(find(&File{Path: path}, filepath.Base(path)), find)
	for name, entry := range c.dump {
		if def, ok := entry.(map[string]any); ok && def["!anonymous"] == false {
			c.record(name, records.Def(name), def)
		}
	}
	for def := range records.Defs() {
		if c.dump[def.Name] == nil && !anonymous.MatchString(def.Name) {
			c.failf("%s is one def too many", def.Name)
		}
	}
	for _, fault := range records.Faults() {
		c.failf("%v", fault)
	}
	if len(c.differences) > 0 {
		first := c.differences[:min(3, len(c.differences))]
		t.Errorf("%s: %d differences:\n%s", path, len(c.differences), strings.Join(first, "\n"))
	}
	return true
}

// Anonymous records are numbered in the order of evaluation, which is not LLVM's.
var anonymous = regexp.MustCompile(`anonymous_\d+`)

type comparison struct {
	dump        map[string]any
	seen        map[[2]any]bool
	differences []string
}

func (c *comparison) failf(format string, args ...any) {
	c.differences = append(c.differences, fmt.Sprintf(format, args...))
}

func (c *comparison) record(where string, got *Record, want map[string]any) {
	if got == nil {
		c.failf("%s is missing", where)
		return
	}
	key := [2]any{got, want["!name"]}
	if c.seen[key] {
		return
	}
	c.seen[key] = true
	got.evaluator.steps, got.evaluator.memory = 0, 0 // no user of the package reads everything
	for _, class := range want["!superclasses"].([]any) {
		if !got.IsA(class.(string)) {
			c.failf("%s is no %s", where, class)
		}
	}
	for name, value := range want {
		if name[0] != '!' {
			c.value(where+"."+name, got.Get(name), value)
		}
	}
}

func (c *comparison) value(where string, got Value, want any) {
	same := false
	switch want := want.(type) {
	case nil:
		same = got == nil
	case float64:
		n, ok := got.(Int)
		same = ok && float64(n) == want
	case string:
		text, ok := got.(String)
		unnumbered := func(s string) string { return anonymous.ReplaceAllString(s, "") }
		same = ok && (string(text) == want || unnumbered(string(text)) == unnumbered(want))
	case []any:
		items, ok := got.(List)
		if !ok {
			bits, _ := got.(Bits)
			items = List(bits)
		}
		same = len(items) == len(want)
		for i := 0; same && i < len(want); i++ {
			c.value(fmt.Sprint(where, "[", i, "]"), items[i], want[i])
		}
	case map[string]any:
		same = c.composite(where, got, want)
	}
	if !same {
		c.failf("%s is %.200v, not %.200v", where, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func (c *comparison) composite(where string, got Value, want map[string]any) bool {
	switch got := got.(type) {
	case *Record:
		def, ok := c.dump[fmt.Sprint(want["def"])].(map[string]any)
		if ok && def["!anonymous"] == true {
			c.record(where, got, def)
			return true
		}
		return got.Name == want["def"]
	case *Dag:
		arguments, ok := want["args"].([]any)
		if !ok || len(arguments) != len(got.Arguments) {
			return false
		}
		c.value(where+".operator", got.Operator.Value, want["operator"])
		for i, argument := range got.Arguments {
			pair := arguments[i].([]any)
			c.value(fmt.Sprint(where, "(", i, ")"), argument.Value, pair[0])
			if name, _ := pair[1].(string); name != argument.Name {
				return false
			}
		}
		return true
	}
	return got == nil && want["kind"] != "def" && want["kind"] != "dag" // LLVM keeps the name of what is unset
}
