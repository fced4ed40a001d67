package flat

// A chain of vector.insert would be quadratic if each link copied all rows. So the
// links share one list of rows, which belongs to the newest. An older one keeps only
// the rows that its successor replaced, and is put together again if it is ever used.

// version is the result of a vector.insert.
type version struct {
	next  *version // nil for the newest
	first int      // the number of the first of rows
	rows  []*Value // all of the newest; of any other, those that next replaced
}

