package llc

// oldestVersion is the first LLVM whose IR [respell] can write.
const oldestVersion = 19

// respell writes a module as an older LLVM reads it.
func respell(module string, _ int) string { return module }
