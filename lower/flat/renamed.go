package flat

// GiveAll is [Builder.SetEachResult].
func (b *Builder) GiveAll(results [][]*Value) { b.SetEachResult(results) }

// GiveMemRef is [Builder.SetMemRefResult].
func (b *Builder) GiveMemRef(m MemRef) { b.SetMemRefResult(m) }
