package passes

import (
	"strings"
)

// prefix is a pipeline up to one of its passes.
type prefix struct {
	pass string   // that last pass, with its options
	args []string // the flags that run it all
}

const pipelineFlag = "--pass-pipeline="

// prefixesOfText cuts a textual pipeline, such as builtin.module(cse,func.func(a{b=1},c)), after each pass.
func prefixesOfText(pipeline string) (all []prefix) {
	depth, start := 0, 0
	endPass := func(end int) {
		if pass := strings.TrimSpace(pipeline[start:end]); pass != "" {
			all = append(all, prefix{pass, []string{pipelineFlag + pipeline[:end] + strings.Repeat(")", depth)}})
		}
	}
	for i := 0; i < len(pipeline); i++ {
		switch pipeline[i] {
		case '{':
			i = endOfOptions(pipeline, i)
			continue
		case '(':
			depth++
		case ')':
			endPass(i)
			depth = max(depth-1, 0)
		case ',':
			endPass(i)
		default:
			continue
		}
		start = i + 1
	}
	endPass(len(pipeline))
	return all
}

// endOfOptions returns the index of the brace that closes the one at open. Options may hold whole pipelines.
func endOfOptions(pipeline string, open int) int {
	depth := 0
	for i := open; i < len(pipeline); i++ {
		switch pipeline[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(pipeline) - 1
}

// anchored wraps a list of passes in the module that they run on, unless it is there.
func anchored(pipeline string) string {
	pipeline = strings.TrimSpace(pipeline)
	for _, anchor := range []string{"builtin.module(", "any("} {
		if strings.HasPrefix(pipeline, anchor) {
			return pipeline
		}
	}
	return "builtin.module(" + pipeline + ")"
}

// nameOf returns a pass without its options.
func nameOf(pass string) string {
	if end := strings.IndexAny(pass, "{="); end >= 0 {
		return strings.TrimSpace(pass[:end])
	}
	return pass
}
