// Package cli is the command line, with a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is that of the program, for the commands that report it.
type version string

type commandLine struct {
	Serve    serveCommand     `cmd:"" default:"withargs" help:"Speak the Language Server Protocol on standard input and output. This is the default."`
	Check    checkCommand     `cmd:"" help:"Report errors and likely bugs."`
	Fmt      fmtCommand       `cmd:"" help:"Indent files, and space their ops as MLIR prints them."`
	Lower    lowerCommand     `cmd:"" help:"Print what a file becomes on LLVM, SPIR-V or AMDGPU."`
	Execute  runCommand       `cmd:"" name:"run" help:"Run a function or a kernel with its memory checked."`
	Lanes    lanesCommand     `cmd:"" help:"Say what each lane of a wave touches: bank conflicts and cache lines."`
	Dialects dialectsCommand  `cmd:"" help:"List the dialects that a project's TableGen defines."`
	Passes   passesCommand    `cmd:"" help:"Show what each pass of a pipeline does to a file, through your own tools."`
	Test     testCommand      `cmd:"" help:"Run the RUN lines of lit tests, with your own tools."`
	Version  kong.VersionFlag `help:"Print the version."`
}

// errReported ends a command that has already said what is wrong with its input.
var errReported = errors.New("errors or gaps in the input")

// The exit statuses besides 0.
const (
	statusFaultyInput = 1
	statusCannotRun   = 2 // wrong usage, or a file that cannot be read or written
)

// Run carries out a command line, and returns the exit status. The release is "" in a build from source.
func Run(args []string, release string) int {
	current := versionOf(release)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills at once

	command, err := kong.Must(new(commandLine),
		kong.Name("memref-lsp"),
		kong.Description("A language server, checker and lowering preview for MLIR's memref dialect."),
		kong.Vars{"version": "memref-lsp " + string(current)},
		kong.WithHyphenPrefixedParameters(true), // as in --arg -1
		kong.Bind(current),
		kong.BindTo(ctx, new(context.Context)),
	).Parse(args)
	if err != nil {
		err = fmt.Errorf("%w; see memref-lsp --help", err)
	} else {
		err = command.Run()
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return statusFaultyInput
	}
	fmt.Fprintln(os.Stderr, "memref-lsp:", err)
	return statusCannotRun
}

func versionOf(release string) version {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return version(info.Main.Version)
	}
	return version(release)
}
