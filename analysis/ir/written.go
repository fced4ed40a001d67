package ir

// WrittenType returns the type that a text inside the op stands for, or nil. It serves the texts that the parser
// leaves alone, such as the members of a dialect's type.
func (op *Op) WrittenType(text string) Type {
	reader := termReader{section: op.Section(), at: op}
	t, _ := reader.section.terms.Type(text, reader.topLevel())
	return t
}
