package llc

import (
	"fmt"
	"strings"

	"memref-lsp/internal/lazyregexp"
)

// oldestVersion is the first LLVM whose pointers have no element type.
const oldestVersion = 15

const masked = `@llvm\.masked\.(?:load|store|gather|scatter)\.`

// respellings mend a line of LLVM 22's IR for each LLVM before some version.
var respellings = []struct {
	before  int
	pattern *lazyregexp.Regexp
	with    string
}{
	{21, lazyregexp.New(` captures\(none\)`), " nocapture"},
	{21, lazyregexp.New(`(icmp) samesign`), "$1"},
	{22, lazyregexp.New(` nocreateundeforpoison`), ""},
	{19, lazyregexp.New(`(getelementptr(?: inbounds)?) nuw`), "$1"},
	// LLVM 22 took the alignment out of the arguments of these.
	{22, lazyregexp.New(`(call .*` + masked + `.*ptr[^,]*?) align (\d+) ([^,]+),`), "$1 $3, i32 $2,"},
	{22, lazyregexp.New(`(declare .*` + masked + `[^(]*\([^)]*?ptr[^,]*), (<\d+ x i1>)`), "$1, i32, $2"},
}

// respell writes a module as an older LLVM reads it. What is already written so stays as it is.
func respell(module string, version int) string {
	if version >= 22 {
		return module
	}
	var out strings.Builder
	resources := resourceRespeller{version: version, declared: map[string]bool{}}
	for line := range strings.Lines(module) {
		for _, r := range respellings {
			if version < r.before {
				line = r.pattern.ReplaceAllString(line, r.with)
			}
		}
		out.WriteString(resources.respell(line))
	}
	return out.String()
}

// makeResource matches a call or the declaration of make.buffer.rsrc, with LLVM 22's record count of 64 bits.
var makeResource = lazyregexp.New(`^(?:declare|\s+(?P<name>%\S+) = call) .*?@llvm\.amdgcn\.make\.buffer\.rsrc` +
	`\.p(?P<to>\d+)\.p(?P<from>\d+)` +
	`\((?P<base>.*), (?P<stride>i16[^,]*), i64(?P<records>[^,]*), (?P<flags>i32[^)]*)\)(?P<rest>.*)`)

// resourceRespeller gives make.buffer.rsrc a record count of 32 bits. Before LLVM 21, it also makes
// only resources, from which a cast makes a fat pointer.
type resourceRespeller struct {
	version  int
	calls    int
	declared map[string]bool
}

func (r *resourceRespeller) respell(line string) string {
	match := makeResource.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	part := func(name string) string { return match[makeResource.SubexpIndex(name)] }
	space, suffix := part("to"), ".p"+part("to")+".p"+part("from")
	if r.version < 21 {
		space, suffix = "8", ".p"+part("from")
	}
	callee := fmt.Sprintf("ptr addrspace(%s) @llvm.amdgcn.make.buffer.rsrc%s", space, suffix)
	if part("name") == "" {
		if r.declared[callee] {
			return ""
		}
		r.declared[callee] = true
		return fmt.Sprintf("declare %s(%s, i16, i32, i32)\n", callee, part("base"))
	}
	r.calls++
	records := fmt.Sprint("%respelt.records", r.calls)
	call := fmt.Sprintf("call %s(%s, %s, i32 %s, %s)%s", callee, part("base"), part("stride"), records, part("flags"),
		part("rest"))
	text := fmt.Sprintf("  %s = trunc i64%s to i32\n", records, part("records"))
	if space == part("to") {
		return text + fmt.Sprintf("  %s = %s\n", part("name"), call)
	}
	resource := fmt.Sprint("%respelt.resource", r.calls)
	return text + fmt.Sprintf("  %s = %s\n  %s = addrspacecast ptr addrspace(8) %[1]s to ptr addrspace(%[4]s)\n",
		resource, call, part("name"), part("to"))
}
