package flat_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

func init() { flat.SanityCheck = true }

// smallestTarget has only the rules that no two targets share: a function takes and returns all parts.
func smallestTarget() *flat.Target {
	function := func(b *flat.Builder, op *ir.Op) {
		f := &flat.Function{Name: b.SymbolName(op)}
		b.Function(f, func() {
			for i := range op.Regions[0].Entry().Args {
				arg := &op.Regions[0].Entry().Args[i]
				params := b.Params(arg, arg.Ref(), arg.Type)
				f.Params = append(f.Params, params...)
				b.Define(arg, params...)
			}
			b.Body(op.Regions[0])
		})
	}
	leave := func(b *flat.Builder, op *ir.Op) {
		results := b.Scalars(op.Uses)
		b.Current().Results = flat.TypesOf(results)
		b.Emit(&flat.Instr{Op: flat.Return, Args: results})
	}
	return &flat.Target{
		Title: "the smallest target", IndexWidth: 64,
		Space: func(ir.Attr) (int, error) { return 0, nil },
		Rules: map[string]flat.Rule{"func.func": function, "func.return": leave},
	}
}

func jobFor(t *testing.T, text string) flat.Job {
	t.Helper()
	snapshot := analysis.New(text)
	if i := slices.IndexFunc(snapshot.Diagnostics(), analysis.IsError); i >= 0 {
		t.Fatal(snapshot.Diagnostics()[i].Message)
	}
	return flat.Job{Snapshot: snapshot, Section: snapshot.Sections[0], Out: new(listing.Listing)}
}

func lowered(t *testing.T, job flat.Job) *flat.Module {
	t.Helper()
	module, err := flat.Lower(t.Context(), job, smallestTarget())
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// opcodes lists the instructions of the first function, those in regions too.
func opcodes(module *flat.Module) string {
	var all []string
	for instr := range module.Functions[0].Body.Instrs {
		all = append(all, string(instr.Op))
	}
	return strings.Join(all, " ")
}

const loopWithUnusedSum = `func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %unused = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %x) -> f32 {
    memref.store %x, %m[%i] : memref<8xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return
}`

func TestOnlyWhatIsNeededIsLeft(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a static view takes no instruction": {`func.func @f(%m: memref<8x8xf32>) -> f32 {
			%c1 = arith.constant 1 : index
			%row = memref.subview %m[2, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: 16>>
			%x = memref.load %row[%c1] : memref<8xf32, strided<[1], offset: 16>>
			return %x : f32
		}`, "getelementptr load ret"},
		"a constant condition leaves one arm": {`func.func @f(%x: i32) -> i32 {
			%false = arith.constant false
			%r = scf.if %false -> i32 {
				%square = arith.muli %x, %x : i32
				scf.yield %square : i32
			} else {
				%twice = arith.addi %x, %x : i32
				scf.yield %twice : i32
			}
			return %r : i32
		}`, "add ret"},
		"a value that only feeds itself goes": {loopWithUnusedSum, "loop icmp test getelementptr store add yield ret"},
		"a refused op leaves only its gap": {`func.func @f(%m: memref<8xf32>, %i: index) {
			%x = affine.apply affine_map<(d0) -> (d0 * 3 + d0 floordiv -2)>(%i)
			%y = memref.load %m[%x] : memref<8xf32>
			return
		}`, "gap getelementptr load ret"},
	} {
		if got := opcodes(lowered(t, jobFor(t, c.text))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAFocusKeepsItsResultsAndLeavesOutTheRest(t *testing.T) {
	job := jobFor(t, loopWithUnusedSum)
	start := strings.Index(loopWithUnusedSum, "arith.addf")
	job.Focus = source.Span{Start: start, End: start + 1}
	got := opcodes(lowered(t, job))
	if !strings.Contains(got, "fadd keep") || strings.Contains(got, "store") {
		t.Errorf("got %q", got)
	}
}

func TestPastTheBudgetOnlyLargeOpsAreGaps(t *testing.T) {
	var text strings.Builder
	text.WriteString("!t = vector<16384x4xf32>\nfunc.func @f(%v: !t, %x: f32) -> f32 {\n")
	for n := range 40 {
		fmt.Fprintf(&text, "%%v%d = arith.negf %%v : !t\n", n)
	}
	text.WriteString("%y = arith.addf %x, %x : f32\nreturn %y : f32\n}\n")
	job := jobFor(t, text.String())
	got := opcodes(lowered(t, job))
	if !strings.HasSuffix(got, "gap fadd ret") || job.Out.Gaps() == 40 {
		t.Errorf("got %q", got)
	}
	if message := job.Out.Notes[0].Message; !strings.Contains(message, "pass the limit of about 524288 instructions") {
		t.Errorf("the gap says %q", message)
	}
}

func TestNoRuleRunsAfterCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	target, calls := smallestTarget(), 0
	target.Rules["arith.constant"] = func(*flat.Builder, *ir.Op) {
		calls++
		cancel()
	}
	job := jobFor(t, "func.func @f() {\n"+strings.Repeat("arith.constant 1 : i32\n", 3)+"return\n}")
	if _, err := flat.Lower(ctx, job, target); !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
