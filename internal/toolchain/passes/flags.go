package passes

import (
	"context"
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/internal/toolchain/littest"
)

// stage is one program, with its passes told from its other flags.
type stage struct {
	path     string
	flags    []string // for every run
	prefixes []prefix
}

// catalogue holds what a program's --help lists, by name: false for a pass, true for a pipeline of them.
type catalogue map[string]bool

var listedPass = lazyregexp.New(`(?m)^ {6}--([\w.-]+)`)

func catalogueOf(help string) catalogue {
	known := catalogue{}
	_, listed, _ := strings.Cut(help, "\n    Passes:")
	passes, pipelines, _ := strings.Cut(listed, "\n    Pass Pipelines:")
	for _, match := range listedPass.FindAllStringSubmatch(passes, -1) {
		known[match[1]] = false
	}
	for _, match := range listedPass.FindAllStringSubmatch(pipelines, -1) {
		known[match[1]] = true
	}
	return known
}

// newStage takes the arguments of a RUN line or of the user. Those about input and output are ours to choose.
func newStage(ctx context.Context, session *littest.Session, path string, args []string) (stage, error) {
	help, err := session.Run(ctx, path, "", "--help")
	if err != nil {
		return stage{}, err
	}
	known := catalogueOf(help.Stdout)
	s := stage{path: path}
	var passFlags []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		flag := strings.TrimLeft(arg, "-")
		name, value, hasValue := strings.Cut(flag, "=")
		if (name == "o" || name == "pass-pipeline" || name == "p") && !hasValue && i+1 < len(args) {
			i++
			value = args[i]
		}
		_, isPass := known[name]
		switch {
		case session.IsInput(arg) || arg == "-":
		case !strings.HasPrefix(arg, "-"):
			s.flags = append(s.flags, arg)
		case name == "o" || name == "verify-diagnostics" || name == "emit-bytecode":
		case name == "pass-pipeline" || name == "p":
			s.prefixes = prefixesOfText(value)
		case isPass:
			passFlags = append(passFlags, arg)
			s.prefixes = append(s.prefixes, prefix{flag, slices.Clone(passFlags)})
		default:
			s.flags = append(s.flags, arg)
		}
	}
	if slices.ContainsFunc(s.prefixes, func(p prefix) bool { return known[nameOf(p.pass)] }) {
		s.openPipelines(ctx, session)
	}
	return s, nil
}

var dumpedPipeline = lazyregexp.New(`(?s)Pass Manager with \d+ passes:\s*(\S+\(\n.*?\n\)|\S+\([^\n]*)`)

// openPipelines puts the passes of each named pipeline in its place.
// Not every pass can read back its own options, and then the pipelines stay whole.
func (s *stage) openPipelines(ctx context.Context, session *littest.Session) {
	dump := func(args []string) string {
		// The dump comes first, so it does not matter whether the passes can work on an empty module.
		output, _ := session.Run(ctx, s.path, "", slices.Concat(s.flags, args, []string{"--dump-pass-pipeline"})...)
		if match := dumpedPipeline.FindStringSubmatch(output.Stderr); match != nil {
			return match[1]
		}
		return ""
	}
	opened := dump(s.prefixes[len(s.prefixes)-1].args)
	if opened != "" && dump([]string{pipelineFlag + opened}) == opened {
		s.prefixes = prefixesOfText(opened)
	}
}
