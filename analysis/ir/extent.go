package ir

import (
	"math"
	"strconv"
)

// Extent is a size, stride or offset. The zero value is dynamic, written "?".
type Extent struct {
	n     int64
	known bool
}

// Dynamic is the extent that only the running program knows.
var Dynamic Extent

// DynamicMarker stands for a dynamic entry in an attribute that lists integers.
const DynamicMarker = math.MinInt64

// Static returns the extent n.
func Static(n int64) Extent { return Extent{n, true} }

// Extents reads a list in which [DynamicMarker] stands for a dynamic entry.
func Extents(list []int64) []Extent {
	extents := make([]Extent, len(list))
	for i, n := range list {
		if n != DynamicMarker {
			extents[i] = Static(n)
		}
	}
	return extents
}

// Static returns the extent's value, if it is known.
func (e Extent) Static() (n int64, ok bool) { return e.n, e.known }

// IsDynamic reports whether the extent is unknown.
func (e Extent) IsDynamic() bool { return !e.known }

// Is reports whether the extent is known to be n.
func (e Extent) Is(n int64) bool { return e == Static(n) }

// MayEqual reports whether the extents are equal or either is dynamic.
func (e Extent) MayEqual(f Extent) bool { return e == f || !e.known || !f.known }

// Add returns the sum. On overflow it is dynamic and ok is false.
func (e Extent) Add(f Extent) (sum Extent, ok bool) {
	if !e.known || !f.known {
		return Dynamic, true
	}
	if n := e.n + f.n; (n > e.n) == (f.n > 0) {
		return Static(n), true
	}
	return Dynamic, false
}

// Mul returns the product, in which zero beats dynamic. On overflow it is dynamic and ok is false.
func (e Extent) Mul(f Extent) (product Extent, ok bool) {
	switch n := e.n * f.n; {
	case e.Is(0) || f.Is(0):
		return Static(0), true
	case !e.known || !f.known:
		return Dynamic, true
	case n/f.n == e.n && n != math.MinInt64:
		return Static(n), true
	}
	return Dynamic, false
}

func (e Extent) String() string {
	if !e.known {
		return "?"
	}
	return strconv.FormatInt(e.n, 10)
}

func (e Extent) appendTo(text []byte) []byte {
	if !e.known {
		return append(text, '?')
	}
	return strconv.AppendInt(text, e.n, 10)
}

// CountDynamic returns how many of the extents are dynamic.
func CountDynamic(extents []Extent) (count int) {
	for _, e := range extents {
		if !e.known {
			count++
		}
	}
	return count
}
