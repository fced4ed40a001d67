package tablegen

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// faultsIn reads texts, of which the first may include the others as "0", "1" and so on, and asks for each field x.
func faultsIn(texts ...string) string {
	files := map[string]*File{}
	for i, text := range texts {
		files[fmt.Sprint(i)] = &File{Path: fmt.Sprint(i), Text: text}
	}
	records := Read(files["0"], func(_ *File, name string) *File { return files[name] })
	for def := range records.Defs() {
		def.Get("x")
	}
	return fmt.Sprint(records.Faults())
}

func TestBadTextIsRefusedWithItsPlace(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString(`defvar s0 = "0123456789";`)
	for i := range 40 {
		fmt.Fprintf(&doubling, "defvar s%d = !strconcat(s%d, s%[2]d);", i+1, i)
	}
	nested := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	for want, texts := range map[string][]string{
		`1:2: "0" includes itself`:      {`include "1"`, "\n" + `include "0"`},
		`0:1: the included file "gone"`: {`include "gone"`},
		"0:1: an #endif is missing":     {"#ifdef A"},
		"0:2: b is not defined":         {`include "1"` + "\ndef a : A<b>;", "class A<int n> { int x = n; }"},
		"0:2: ":                         {"def a;\ndef b { int x = ; }"},
		"needs itself":                  {"class A<int n> { int x = A<n>.x; } def a : A<1>;"},
		"deep, which is the limit":      {"def a { list<int> x = " + nested + "; }"},
		"MiB, which is the limit":       {doubling.String() + "def a { string x = s40; }"},
		"steps, which is the limit": {
			"defvar n = !range(5000); def a { int x = !foldl(0, n, sum, i, !foldl(sum, n, inner, j, inner)); }",
		},
	} {
		if got := faultsIn(texts...); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	const text = "\uFEFF#ifndef A\r\n#define A\r\ndef a {\r\n\tstring x = \"größe\";\r\n}\r\n#endif"
	records := Read(&File{Text: text}, nil)
	if got := records.Def("a").Text("x"); got != "größe" || len(records.Faults()) > 0 {
		t.Errorf("got %q and %v", got, records.Faults())
	}
}

// TestNoDamageCausesAPanic cuts a piece out of a file that uses all of the language, or writes one twice.
func TestNoDamageCausesAPanic(t *testing.T) {
	bytes, err := os.ReadFile("testdata/language.td")
	if err != nil {
		t.Fatal(err)
	}
	text, random, refused := string(bytes), rand.New(rand.NewPCG(1, 1)), 0
	fields := strings.FieldsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
	slices.Sort(fields)
	fields = slices.Compact(fields)
	for range *damages {
		from := random.IntN(len(text) - 20)
		to := max(from+random.IntN(40)-20, 0)
		records := Read(&File{Path: "testdata/damaged.td", Text: text[:from] + text[to:]}, fromFolders())
		for def := range records.Defs() {
			for _, field := range fields {
				def.Get(field)
			}
		}
		refused += min(len(records.Faults()), 1)
	}
	if refused == 0 {
		t.Error("no damage is noticed")
	}
}

var damages = flag.Int("damages", 30, "how many damaged files to read")
