package resolve

import (
	"hash/maphash"
	"sync"
	"sync/atomic"

	"memref-lsp/parser/source"
)

// meaning is what came of reading a text.
type meaning struct {
	key
	term  any // an ir.Type or ir.Attr; nil on failure
	fault *source.Diagnostic

	resolver uint64 // whose aliases it depends on; 0 if it means the same everywhere
	after    int    // it holds for the top-level nodes from this one on, as it needs the aliases before
}

type key struct {
	text   string
	isType bool
}

// Cache remembers what texts mean. The zero value is empty and safe for concurrent use.
type Cache struct {
	// A short text is cheap to read again, so a later one may take its place. That bounds the
	// memory, however many types a file has or a user half types. Each has a pair of places.
	short [1 << 10][2]place

	long      sync.Map // of *meaning, by key
	longBytes atomic.Int64
}

// place holds the meaning of a short text. Its hash spares most misses a look at that, which is slow to fetch.
type place struct {
	hash    atomic.Uint64
	meaning atomic.Pointer[meaning]
}

// longestShort is the length past which a text is mostly the numbers of a constant.
const longestShort = 1 << 10

// Limit forgets the long texts if together they are longer than so many bytes.
func (c *Cache) Limit(bytes int) {
	if c.longBytes.Load() > int64(bytes) {
		c.longBytes.Store(0)
		c.long.Clear()
	}
}

var seed = maphash.MakeSeed()

func (c *Cache) placesOf(hash uint64) *[2]place {
	return &c.short[hash%uint64(len(c.short))]
}

func (c *Cache) load(k key) *meaning {
	if len(k.text) > longestShort {
		found, _ := c.long.Load(k)
		m, _ := found.(*meaning)
		return m
	}
	hash := maphash.String(seed, k.text)
	places := c.placesOf(hash)
	for i := range places {
		if places[i].hash.Load() != hash {
			continue
		}
		if m := places[i].meaning.Load(); m != nil && m.key == k {
			return m
		}
	}
	return nil
}

func (c *Cache) store(m *meaning) {
	if len(m.text) > longestShort {
		if _, replaced := c.long.Swap(m.key, m); !replaced {
			c.longBytes.Add(int64(len(m.text)))
		}
		return
	}
	hash := maphash.String(seed, m.text)
	places := c.placesOf(hash)
	olderHash, older := places[0].hash.Swap(hash), places[0].meaning.Swap(m)
	if older != nil && (olderHash != hash || older.key != m.key) {
		places[1].hash.Store(olderHash)
		places[1].meaning.Store(older)
	}
}
