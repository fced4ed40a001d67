package source

import (
	"fmt"
	"iter"
	"strings"
)

// Quote sets a piece of the user's text apart in a message, cut short if it is long.
func Quote(text string) string {
	const most = 60
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return "'" + strings.Map(printable, text) + "'"
}

func printable(r rune) rune {
	if r < ' ' || r == 0x7f {
		return '\uFFFD'
	}
	return r
}

// Count returns "1 operand" or "2 operands".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case noun == "index":
		return fmt.Sprintf("%d indices", n)
	case strings.HasSuffix(noun, "ry"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Bytes returns "48 bytes" or "390.6 MiB".
func Bytes(n float64) string {
	if n < 1<<10 {
		return Count(int(n), "byte")
	}
	prefixes := "KMGTPE"
	for n /= 1 << 10; n >= 1<<10 && len(prefixes) > 1; prefixes = prefixes[1:] {
		n /= 1 << 10
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", n), ".0") + " " + prefixes[:1] + "iB"
}

// Matches reports whether a name has the letters of a query in order, whatever their case, which is how editors filter.
func Matches(name, query string) bool {
	name = strings.ToLower(name)
	for _, letter := range strings.ToLower(query) {
		var found bool
		_, name, found = strings.Cut(name, string(letter))
		if !found {
			return false
		}
	}
	return true
}

// Closest returns the candidate that name is most likely a misspelling of.
// It returns "" when none is close or two are equally close.
func Closest(name string, candidates iter.Seq[string]) string {
	best, least, tied := "", min(len(name)/4+1, 3), false
	for candidate := range candidates {
		if candidate == name || candidate == best {
			continue
		}
		if d := distance(name, candidate, least); d < least || d == least && best == "" {
			best, least, tied = candidate, d, false
		} else if d == least {
			tied = true
		}
	}
	if tied {
		return ""
	}
	return best
}

// distance counts insertions, deletions, replacements and swaps of neighbours. It gives up past most.
func distance(a, b string, most int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if gap := max(len(a)-len(b), len(b)-len(a)); a == "" || b == "" || gap > most {
		return gap
	} else if most == 0 {
		return 1
	}
	rest := min(distance(a[1:], b[1:], most-1), distance(a[1:], b, most-1), distance(a, b[1:], most-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], most-1))
	}
	return 1 + rest
}
