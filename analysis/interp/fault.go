package interp

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The codes of faults. Those that a lint has too mean the same here.
const (
	codeOutOfBounds       source.Code = "out-of-bounds"
	codeViewOutOfBounds   source.Code = "view-out-of-bounds"
	codeUseAfterFree      source.Code = "use-after-free"
	codeDoubleFree        source.Code = "double-free"
	codeInvalidFree       source.Code = "invalid-free"
	codeStackEscape       source.Code = "stack-escape"
	codeConstantStore     source.Code = "constant-store"
	codeFalseCast         source.Code = "false-cast"
	codeFalseAlignment    source.Code = "false-alignment"
	codeOverlappingCopy   source.Code = "overlapping-copy"
	codeSizeOverflow      source.Code = "size-overflow"
	codeUninitializedRead source.Code = "uninitialized-read"
	codeLeak              source.Code = "leak"
	codeGap               source.Code = "gap"

	codeDivisionByZero   source.Code = "division-by-zero"
	codeDivisionOverflow source.Code = "division-overflow"
	codeFailedAssert     source.Code = "failed-assert"
	codeUnreachable      source.Code = "unreachable"
	codePoison           source.Code = "poison"
	codeDataRace         source.Code = "data-race"
	codeDivergentBarrier source.Code = "divergent-barrier"
	codeInactiveLanes    source.Code = "inactive-lanes"
	codeInvalidLaunch    source.Code = "invalid-launch"
)

// A run ends early by a panic with one of these three, so that no step has to test for it.
type (
	// fault is a mistake of the program, or a gap or a limit that it meets.
	fault struct {
		op *ir.Op
		*source.Diagnostic
	}
	// failure is an error of the caller or the surroundings.
	failure struct{ error }
	// exit is the program's own wish to end.
	exit struct{}
)

func faultf(op *ir.Op, code source.Code, format string, args ...any) fault {
	return fault{op, source.Errorf(op.NameSpan(), code, format, args...)}
}

// note adds another op that explains the fault.
func (f fault) note(op *ir.Op, format string, args ...any) fault {
	f.Note(op.NameSpan(), fmt.Sprintf(format, args...))
	return f
}

// attempt does work, and returns what stopped it.
func (m *machine) attempt(work func()) (stopped *source.Diagnostic, err error) {
	defer func() {
		switch end := recover().(type) {
		case nil, exit:
		case fault:
			m.trace(end)
			stopped = end.Diagnostic
		case failure:
			err = end.error
		default:
			panic(end)
		}
	}()
	work()
	return nil, nil
}

// trace adds the loops, calls and launch that led to a fault, innermost first.
func (m *machine) trace(f fault) {
	const mostNotes = 40
	at := f.op
	for t := m.thread; t != nil; t = t.host {
		for i, call := range slices.Backward(t.calls) {
			if len(f.Related) > mostNotes && i > 0 {
				f.note(call.site, "and so on, through %s", source.Count(i, "more call"))
				return
			}
			call.traceLoops(f, at)
			at = call.site
			switch {
			case i == 0 && t.host != nil:
				f.note(at, "in %s", m.launch.describe(t.id))
			case at != call.function.op:
				f.note(at, "in this call of %s", symbolOf(call.function.op))
			}
		}
	}
}

// traceLoops adds the trip of each loop around op. A structured op is a loop around its own accesses.
func (a activation) traceLoops(f fault, op *ir.Op) {
	if op.Interfaces().LoopNest == nil {
		op = op.Parent()
	}
	for ; op != nil && op != a.site; op = op.Parent() {
		var equations []string
		for _, counter := range a.function.counters[op] {
			n := number.Signed(a.frame[counter.at].bits, counter.width)
			equations = append(equations, fmt.Sprintf("%s = %d", counter.name, n))
		}
		if len(equations) > 0 {
			f.note(op, "in this loop, where %s", strings.Join(equations, ", "))
		}
	}
}

func symbolOf(op *ir.Op) string { return (&ir.SymbolRef{Path: []string{op.SymbolName()}}).String() }
