package upstream

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/lower/tool"
)

// pass is one of mlir-opt's, with its options.
type pass struct {
	name    string
	options []string // of which an empty one is left out
}

func named(names ...string) (passes []pass) {
	for _, name := range names {
		passes = append(passes, pass{name: name})
	}
	return passes
}

func with(name string, options ...string) []pass { return []pass{{name, options}} }

func option(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

func (o Options) widthOption() string {
	return option(o.IndexWidth != 0, fmt.Sprintf("index-bitwidth=%d", o.IndexWidth))
}

func (p pass) optionText() string {
	return strings.Join(strings.Fields(strings.Join(p.options, " ")), " ")
}

// firstVersions gives the MLIR that brought a pass. Before that, the ops that need it were missing too.
var firstVersions = map[string]int{"amdgpu-resolve-strided-metadata": 21}

// available drops the passes that the user's mlir-opt is too old for.
func (r *run) available(passes []pass) []pass {
	return slices.DeleteFunc(passes, func(p pass) bool {
		first, isRecent := firstVersions[p.name]
		return isRecent && r.version() < first
	})
}

func (r *run) version() int {
	program, err := r.Tools.Find(r.ctx, tool.MLIROpt)
	if err != nil { // which its first run reports
		return tool.ReferenceVersion
	}
	return program.Version(r.ctx)
}

// flags writes passes so that each runs on the kind of op that it is for.
func (r *run) flags(passes ...[]pass) (flags []string) {
	for _, p := range r.available(slices.Concat(passes...)) {
		flags = append(flags, strings.TrimSuffix("--"+p.name+"="+p.optionText(), "="))
	}
	return flags
}

func (r *run) apply(input string, passes ...[]pass) (string, error) {
	return r.opt(input, r.flags(passes...)...)
}

// listed writes passes as --pass-pipeline takes them.
func (r *run) listed(passes ...[]pass) string {
	var texts []string
	for _, p := range r.available(slices.Concat(passes...)) {
		texts = append(texts, strings.TrimSuffix(p.name+"{"+p.optionText()+"}", "{}"))
	}
	return strings.Join(texts, ",")
}

// nested is like listed, for passes that run on each op of a name.
func (r *run) nested(op string, passes ...[]pass) string { return op + "(" + r.listed(passes...) + ")" }

func pipelineFlag(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return "--pass-pipeline=builtin.module(" + strings.Join(parts, ",") + ")"
}

// usersFlag gives the pipeline that replaces ours. That may leave out the builtin.module(...) around it.
func (o Options) usersFlag() string {
	pipeline := strings.TrimSpace(o.Pipeline)
	if strings.HasPrefix(pipeline, "builtin.module(") {
		return "--pass-pipeline=" + pipeline
	}
	return pipelineFlag(pipeline)
}

func (r *run) usersPipeline() (string, error) { return r.opt(r.input.String(), r.usersFlag()) }

// vectorPasses lower the vector ops that no conversion takes. They run only on a func.func.
var vectorPasses = named("lower-vector-mask", "lower-vector-multi-reduction")

// inFunction runs passes that are for a func.func on all of a gpu.module, by putting it into one for the while.
func (r *run) inFunction(module string, passes []pass) (string, error) {
	ops, resources := cutResources(module)
	printed, err := r.apply("func.func @around() {\nbuiltin.module {\n"+ops+"}\nreturn\n}\n"+resources, passes)
	if err != nil {
		return "", err
	}
	return strings.Join(cutOut(printed, "gpu.module"), ""), nil
}

// mentions reports whether printed code has an op whose name starts with one of the prefixes.
func mentions(printed string, prefixes ...string) bool {
	for line := range strings.Lines(printed) {
		name := nameOn(line)
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return true
		}
	}
	return false
}
