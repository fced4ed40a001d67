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

// Closest returns the candidate that name is most likely a misspelling of.
// It returns "" when none is close or two are equally close.
func Closest(name string, candidates iter.Seq[string]) string {
	const longest = 100 // the distance is quadratic in the length
	if len(name) > longest {
		return ""
	}
	best, least := "", min(len(name)/4+1, 3)+1
	for candidate := range candidates {
		if candidate == name || candidate == best || max(len(candidate)-len(name), len(name)-len(candidate)) > least {
			continue
		}
		if d := distance(name, candidate); d < least {
			best, least = candidate, d
		} else if d == least {
			best = ""
		}
	}
	return best
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(old[j], row[j-1], old[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = old[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
