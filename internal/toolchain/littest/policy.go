package littest

import (
	"path/filepath"
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// What a document may choose: which of the user's compiler tools runs, and its flags, but no other code.

var (
	allowedProgram = lazyregexp.New(`^(?:\w[\w.+-]*-(?:opt|translate)|mlir-runner|FileCheck)(?:-\d+)?$`)
	optProgram     = lazyregexp.New(`-opt(?:-\d+)?$`)
	notProgram     = lazyregexp.New(`^not(?:-\d+)?$`)

	loadingFlag = lazyregexp.New(`^load$|plugin`)
	// writingFlag matches the flags whose value is a file or a folder to write.
	writingFlag = lazyregexp.New(`^o$|(?:^|-)output(?:-file|-dir)?$|reproducer$|tree-dir$|` +
		`^log-actions-to$|^object-filename$|^profile-actions-to$`)
	// writingOption matches the same among the options of a pass.
	writingOption = lazyregexp.New(`(?:filename|output-file|output-path|-dir|dir-name)=["']?([^\s,}"']+)`)
	// runtimeLibrary matches those that come with mlir-runner.
	runtimeLibrary = lazyregexp.New(`^(?:lib)?mlir_(?:(?:c_)?runner_utils|async_runtime|float16_utils)\.\w+$`)
)

func checkProgram(name string) error {
	if allowedProgram.MatchString(name) {
		return nil
	}
	const allowed = "*-opt, *-translate, mlir-runner, FileCheck and not"
	return &Refusal{source.Quote(name) + ", but only " + allowed + ", by their names"}
}

// CheckArguments refuses those that load code, or write outside the session's folder.
func (s *Session) CheckArguments(program string, args []string) error {
	for i, arg := range args {
		flag, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !hasValue && i+1 < len(args) {
			value = args[i+1]
		}
		switch {
		case strings.HasPrefix(arg, "@"):
			return &Refusal{"a program with flags from a file, such as " + source.Quote(arg)}
		case !strings.HasPrefix(arg, "-"):
		case loadingFlag.MatchString(flag):
			return &Refusal{"a program with a plugin, as " + source.Quote(arg) + " asks"}
		case flag == "shared-libs" && !areRuntimeLibraries(program, value):
			return &Refusal{"a program with other libraries than the runner's own"}
		case writingFlag.MatchString(flag) && !s.mayWrite(value):
			return &Refusal{"a program that writes " + source.Quote(value) + ", outside %t"}
		}
		for _, option := range writingOption.FindAllStringSubmatch(arg, -1) {
			if !s.mayWrite(option[1]) {
				return &Refusal{"a pass that may write " + source.Quote(option[1]) + ", outside %t"}
			}
		}
	}
	return nil
}

// mayWrite reports whether a file is gone after the run. Programs run in the session's folder.
func (s *Session) mayWrite(path string) bool {
	if path == "-" || path == nullDevice || filepath.IsLocal(path) {
		return true
	}
	below, err := filepath.Rel(s.folder, path)
	return err == nil && filepath.IsLocal(below)
}

func areRuntimeLibraries(runner, list string) bool {
	isOther := func(path string) bool {
		return filepath.Dir(path) != libraryFolder(runner) || !runtimeLibrary.MatchString(filepath.Base(path))
	}
	return !slices.ContainsFunc(strings.Split(list, ","), isOther)
}

// libraryFolder returns the lib beside the bin that really holds a program.
func libraryFolder(program string) string {
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	return filepath.Join(program, "..", "..", "lib")
}
