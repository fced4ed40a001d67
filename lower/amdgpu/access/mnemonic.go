package access

import (
	"fmt"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// transfer is what one access moves, wherever that is.
type transfer struct {
	verb     string // "load", "store", or the kind of an atomic as LLVM's buffer intrinsics name it
	t        flat.Type
	bytes    int64
	data     string // the register that is loaded, stored or applied
	expected string // of a compare-and-swap
	old      string // what an atomic returns, if that is used
	cache    int64  // the bits of the cache policy
}

func (t transfer) isAtomic() bool { return t.verb != "load" && t.verb != "store" }

// operands returns the data of an instruction that has one operand for all of it.
func (t transfer) operands() string {
	if t.expected != "" {
		return "[" + t.data + ", " + t.expected + "]"
	}
	return t.data
}

// mnemonic names an instruction of the flat, global, scratch, buffer or s_buffer family.
func (p *printer) mnemonic(family string, t transfer) string {
	if t.isAtomic() {
		return family + "_atomic_" + p.atomicName(t)
	}
	var width string
	switch narrow := t.bytes < 4; {
	case p.Generation > 10 && narrow && t.verb == "load" && p.LoadsHalves() && family != "buffer":
		width = map[int64]string{1: "d16_u8", 2: "d16_b16"}[t.bytes]
	case p.Generation > 10 && narrow && t.verb == "load":
		width = fmt.Sprintf("u%d", 8*t.bytes)
	case p.Generation > 10:
		width = fmt.Sprintf("b%d", 8*t.bytes)
	case narrow:
		width = when(t.verb == "load", "u") + map[int64]string{1: "byte", 2: "short"}[t.bytes]
	default:
		width = "dword" + when(t.bytes > 4, fmt.Sprintf("x%d", t.bytes/4))
	}
	return family + "_" + t.verb + "_" + width
}

// atomicNames gives the name that gfx11 has for each kind, and the letter of its type.
var atomicNames = map[string][2]string{
	"add": {"add", "u"}, "sub": {"sub", "u"}, "inc": {"inc", "u"}, "dec": {"dec", "u"},
	"smin": {"min", "i"}, "smax": {"max", "i"}, "umin": {"min", "u"}, "umax": {"max", "u"},
	"and": {"and", "b"}, "or": {"or", "b"}, "xor": {"xor", "b"}, "swap": {"swap", "b"}, "cmpswap": {"cmpswap", "b"},
	"fadd": {"add", "f"}, "fmin": {"min", "f"}, "fmax": {"max", "f"},
}

func (p *printer) atomicName(t transfer) string {
	if pair, ok := t.t.(*ir.Vector); ok {
		return "pk_add_" + pair.Element.String()
	}
	if p.Generation == 10 || p.Generation == 9 && t.verb[0] != 'f' {
		return t.verb + when(t.bytes == 8, "_x2")
	}
	name, typed := p.typedAtomic(t)
	return name + "_" + typed
}

func (p *printer) typedAtomic(t transfer) (name, typed string) {
	parts := atomicNames[t.verb]
	ignoresNaN := p.Generation == 12 && strings.HasPrefix(t.verb, "fm")
	return parts[0] + when(ignoresNaN, "_num"), fmt.Sprintf("%s%d", parts[1], 8*t.bytes)
}

// dsMnemonic names an instruction on workgroup memory. A paired one moves its bytes in two halves.
func (p *printer) dsMnemonic(t transfer, paired bool) string {
	if !t.isAtomic() {
		return p.WorkgroupMnemonic(chip.Piece{Bytes: t.bytes, Paired: paired}, t.verb == "store")
	}
	name, typed := p.typedAtomic(t)
	if p.Generation <= 10 {
		name = strings.NewReplacer("cmpswap", "cmpst", "swap", "wrxchg").Replace(name)
	}
	name = strings.NewReplacer("cmpswap", "cmpstore", "swap", "storexchg").Replace(name)
	return "ds_" + name + when(t.old != "", "_rtn") + "_" + typed
}

// nontemporal returns the cache policy of an access that is marked so.
func (p *printer) nontemporal(verb string) int64 {
	switch {
	case p.Is(chip.GFX908, chip.GFX90A), p.Generation == 10 && verb == "store":
		return 3
	case p.Generation <= 10:
		return 2
	case p.Generation == 12:
		return 1
	case verb == "load":
		return 6
	}
	return 7
}

// systemScope returns the cache policy of an atomic that the whole system must see.
func (p *printer) systemScope() int64 {
	if p.Generation == 12 {
		return 3 << 3
	} else if p.Is(chip.GFX942, chip.GFX950) {
		return 1 << 4
	}
	return 0
}

// policy writes the modifiers for an access's cache policy, in which bit 0 makes an atomic return the old value.
func (p *printer) policy(t transfer) string {
	bits := t.cache
	if t.isAtomic() {
		bits &^= 1
		if t.old != "" {
			bits |= 1
		}
	}
	names := []string{"glc", "slc", "dlc"}
	switch {
	case p.Generation == 12:
		scope := []string{"", "SE", "DEV", "SYS"}[bits>>3&3]
		return strings.TrimSpace(temporalHint(t, bits&7, scope) + when(scope != "", " scope:SCOPE_"+scope))
	case p.Chip == chip.GFX908:
		names = []string{"glc", "slc"}
	case p.Chip == chip.GFX90A:
		names = []string{"glc", "slc", "", "", "scc"}
	case p.Generation == 9:
		names = []string{"sc0", "nt", "", "", "sc1"}
	}
	var set []string
	for bit, name := range names {
		if bits>>bit&1 == 1 && name != "" {
			set = append(set, name)
		}
	}
	return strings.Join(set, " ")
}

// The temporal hints of gfx12, in the order of their encodings.
var (
	atomicHints = []string{"", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "CASCADE_RT", "CASCADE_NT", "CASCADE_NT"}
	storeHints  = []string{"", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"}
	loadHints   = []string{
		"", "TH_LOAD_NT", "TH_LOAD_HT", "TH_LOAD_LU", "TH_LOAD_NT_RT", "TH_LOAD_RT_NT", "TH_LOAD_NT_HT", "0x7",
	}
)

func temporalHint(t transfer, hint int64, scope string) string {
	switch {
	case hint == 0:
		return ""
	case t.isAtomic():
		return "th:TH_ATOMIC_" + atomicHints[hint]
	case hint == 3 && scope == "SYS":
		return "th:TH_" + strings.ToUpper(t.verb) + "_BYPASS"
	case t.verb == "load":
		return "th:" + loadHints[hint]
	}
	return "th:TH_STORE_" + storeHints[hint]
}
