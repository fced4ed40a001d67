package varying

import (
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"memref-lsp/analysis/chip"
)

// Set is some threads of a workgroup, numbered in the order in which they fill its waves.
type Set [chip.MaxThreads / 64]uint64

// First returns the threads below n.
func First(n int) (s Set) {
	for i := range s {
		s[i] = 1<<min(max(n-64*i, 0), 64) - 1
	}
	return s
}

// Add puts a thread into the set.
func (s *Set) Add(thread int) { s[thread/64] |= 1 << (thread % 64) }

// Has reports whether a thread is in the set.
func (s *Set) Has(thread int) bool { return s[thread/64]&(1<<(thread%64)) != 0 }

// With returns the union of two sets.
func (s Set) With(other Set) Set {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

// Without returns what is in s and not in other.
func (s Set) Without(other Set) Set {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

// IsEmpty reports whether the set has no thread.
func (s Set) IsEmpty() bool { return s == Set{} }

// Len returns the number of threads.
func (s Set) Len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// Min returns the first thread, or -1.
func (s Set) Min() int {
	for thread := range s.All() {
		return thread
	}
	return -1
}

// All yields the threads in order.
func (s *Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Wave returns the lanes of the wave that starts at a thread. Its size divides 64.
func (s *Set) Wave(first, size int) Lanes { return Lanes(s[first/64] >> (first % 64) & (1<<size - 1)) }

// Lanes is some lanes of one wave. Lane 0 is the lowest bit.
type Lanes uint64

// Min returns the first lane.
func (l Lanes) Min() int { return bits.TrailingZeros64(uint64(l)) }

// Len returns the number of lanes.
func (l Lanes) Len() int { return bits.OnesCount64(uint64(l)) }

// All yields the lanes in order.
func (l Lanes) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := l; rest != 0 && yield(rest.Min()); {
			rest &= rest - 1
		}
	}
}

// String lists the lanes, as in "lanes 0–3 and 20–23". A long list has its middle left out.
func (l Lanes) String() string {
	if l.Len() == 1 {
		return fmt.Sprintf("lane %d", l.Min())
	}
	const mostListed = 4
	var runs []string
	for rest := uint64(l); rest != 0; {
		first := bits.TrailingZeros64(rest)
		length := bits.TrailingZeros64(^(rest >> first))
		rest &^= (1<<length - 1) << first
		if length == 1 {
			runs = append(runs, strconv.Itoa(first))
		} else {
			runs = append(runs, fmt.Sprintf("%d–%d", first, first+length-1))
		}
	}
	last := len(runs) - 1
	switch {
	case last < 0:
		return "no lanes"
	case last == 0:
		return "lanes " + runs[0]
	case last < mostListed:
		return "lanes " + strings.Join(runs[:last], ", ") + " and " + runs[last]
	}
	return "lanes " + strings.Join(runs[:mostListed-1], ", ") + ", …, " + runs[last]
}
