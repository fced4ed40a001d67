package source

// IsOneSlipFrom reports whether adding, dropping or replacing one letter, or swapping two, makes word of meant.
func IsOneSlipFrom(word, meant string) bool { return distance(word, meant, 1) == 1 }
