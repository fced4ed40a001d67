// Package littest runs the RUN lines of a test that are plain pipelines of compiler tools, without lit or a shell.
// Call it only when the user has asked for it.
package littest

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"memref-lsp/analysis/lit"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// Test is a file as it now stands, which may differ from what is on disk.
type Test struct {
	Path string // "" if it has none
	Root string // of its project, or ""
	Text *source.Text
}

// Session is the work on one test, in a temporary folder.
type Session struct {
	Test
	// Opt is the program that the user has chosen to run passes, whichever a RUN line names.
	Opt string

	tools  Tools
	folder string
	file   string // what %s stands for
}

// Open starts a session, which must be closed.
func Open(test Test, tools Tools) (*Session, error) {
	folder, err := os.MkdirTemp("", "memref-lsp-test-")
	if err != nil {
		return nil, err
	}
	s := &Session{Test: test, tools: tools, folder: folder}
	s.Path, err = filepath.Abs(cmp.Or(test.Path, filepath.Join(folder, "test.mlir")))
	s.file = s.Path
	if saved, _ := os.ReadFile(test.Path); err == nil && string(saved) != test.Text.String() {
		s.file = filepath.Join(folder, filepath.Base(s.Path))
		err = os.WriteFile(s.file, []byte(test.Text.String()), 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close removes all that the programs have written.
func (s *Session) Close() error { return os.RemoveAll(s.folder) }

// Stage is a command that may run, with its program found and its substitutions made.
type Stage struct {
	Name, Path string
	Args       []string

	command
	mustFail, mustCrash bool
}

// IsOpt reports whether the stage runs passes.
func (s Stage) IsOpt() bool { return optProgram.MatchString(s.Name) }

func (s Stage) isChecker() bool { return strings.HasPrefix(s.Name, "FileCheck") }

// plan returns the pipelines of a RUN line. The error may be a [*Refusal] or a [*Missing].
func (s *Session) plan(ctx context.Context, run lit.Run) (pipelines [][]Stage, err error) {
	written, err := parse(run.Script)
	if err != nil {
		return nil, err
	}
	for _, commands := range written {
		stages, err := s.stages(ctx, commands)
		if err != nil {
			return nil, err
		}
		pipelines = append(pipelines, stages)
	}
	return pipelines, nil
}

// OptStages returns the programs that run passes at the start of a RUN line, whatever follows them.
func (s *Session) OptStages(ctx context.Context, run lit.Run) ([]Stage, error) {
	written, err := parse(run.Script)
	if err != nil {
		return nil, err
	}
	commands := written[0]
	for i, c := range commands {
		if words, _, _ := withoutNot(c.words); len(words) == 0 || !optProgram.MatchString(words[0]) {
			commands = commands[:max(i, 1)] // the first is refused for what it is
			break
		}
	}
	stages, err := s.stages(ctx, commands)
	if err == nil && !stages[0].IsOpt() {
		return nil, errors.New("this RUN line does not start with a program that runs passes")
	}
	return stages, err
}

// Find returns the path of one of the user's programs.
func (s *Session) Find(ctx context.Context, name string) (string, error) {
	if s.Opt != "" && optProgram.MatchString(name) {
		return s.Opt, nil
	}
	return s.tools.find(ctx, name, s.Root)
}

// IsInput reports whether an argument names the test.
func (s *Session) IsInput(arg string) bool { return arg == s.file }

func withoutNot(words []string) (rest []string, mustFail, mustCrash bool) {
	if len(words) == 0 || !notProgram.MatchString(words[0]) {
		return words, false, false
	}
	if len(words) > 1 && words[1] == "--crash" {
		return words[2:], true, true
	}
	return words[1:], true, false
}

func (s *Session) stages(ctx context.Context, commands []command) ([]Stage, error) {
	stages := make([]Stage, len(commands))
	for i, c := range commands {
		stage := &stages[i]
		stage.command = c
		stage.words, stage.mustFail, stage.mustCrash = withoutNot(c.words)
		if len(stage.words) == 0 {
			return nil, &Refusal{"a command without a program"}
		}
		stage.Name = stage.words[0]
		if err := checkProgram(stage.Name); err != nil {
			return nil, err
		}
	}
	for i := range stages {
		if err := s.complete(ctx, &stages[i]); err != nil {
			return nil, err
		}
	}
	return stages, nil
}

func (s *Session) complete(ctx context.Context, stage *Stage) error {
	path, missing := s.Find(ctx, stage.Name)
	stage.Path = path
	words := append([]string{stage.stdin, stage.stdout}, stage.words[1:]...)
	for i, word := range words {
		made, err := s.substitute(word, path)
		if err != nil {
			return err
		}
		words[i] = made
	}
	stage.stdin, stage.stdout, stage.Args = words[0], words[1], words[2:]
	if stage.stdout != "" && !s.mayWrite(stage.stdout) {
		return &Refusal{"a command that writes " + source.Quote(stage.stdout) + ", outside %t"}
	}
	// A refusal comes first, so that nobody is asked to trust a build for a line that will not run.
	return cmp.Or(s.CheckArguments(path, stage.Args), missing)
}

var substitution = lazyregexp.New(`%(?:%|mlir_\w+|shlibext|\{?[A-Za-z_/]\w*\}?)`)

// substitute works within a word, so a path with blanks or quotes stays one argument.
func (s *Session) substitute(word, program string) (made string, err error) {
	extension := cmp.Or(map[string]string{"darwin": ".dylib", "windows": ".dll"}[runtime.GOOS], ".so")
	libraries := libraryFolder(program)
	values := map[string]string{
		"%%": "%", "%s": s.file, "%S": filepath.Dir(s.Path), "%p": filepath.Dir(s.Path),
		"%t": filepath.Join(s.folder, "output.tmp"), "%T": s.folder,

		"%shlibext": extension, "%mlir_lib_dir": libraries, "%mlir_runner_utils_dir": libraries,
		"%mlir_runner_utils":   filepath.Join(libraries, "libmlir_runner_utils"+extension),
		"%mlir_c_runner_utils": filepath.Join(libraries, "libmlir_c_runner_utils"+extension),
		"%mlir_async_runtime":  filepath.Join(libraries, "libmlir_async_runtime"+extension),
	}
	made = substitution.ReplaceAllStringFunc(word, func(name string) string {
		if suffix, ok := strings.CutPrefix(name, "%t"); ok && values[name] == "" {
			return values["%t"] + suffix // as in %t1
		}
		if values[name] == "" {
			err = &Refusal{"a line with the project's own substitution " + source.Quote(name)}
		}
		return values[name]
	})
	return made, err
}

// Run runs one program in the session's folder.
func (s *Session) Run(ctx context.Context, path, input string, args ...string) (tool.Output, error) {
	return s.commandFor(path, input, args).Run(ctx)
}

func (s *Session) commandFor(path, input string, args []string) toolchain.Command {
	return toolchain.Command{Path: path, Args: args, Input: input, Folder: s.folder, Limits: s.tools.Limits}
}

// CommandLine returns a program and its arguments as the user could type them.
func CommandLine(path string, args []string) string {
	words := make([]string, 0, len(args)+1)
	for _, word := range append([]string{path}, args...) {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

var plainWord = lazyregexp.New(`^[\w@%+=:,./-]+$`)
