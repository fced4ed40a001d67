package tool

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Ending says how a run went wrong.
type Ending uint8

// The endings.
const (
	Rejected Ending = iota // the program reported an error and exited
	Crashed
	Stopped // it passed a limit on time or output
)

// Failure is a run that did not succeed.
type Failure struct {
	Output
	Program string // the name of its file
	Ending  Ending
	Status  int    // -1 after a signal
	Cause   string // as in "exit status 1", or the limit that it passed
}

// AgainstInput returns the failure in err if the program's input is to blame for it.
func AgainstInput(err error) (*Failure, bool) {
	failure, ok := errors.AsType[*Failure](err)
	return failure, ok && failure.Ending != Stopped
}

func (f *Failure) Error() string {
	reason := f.Reason()
	switch {
	case f.Ending == Stopped:
		return fmt.Sprintf("%s was stopped, as %s", f.Program, f.Cause)
	case f.Ending == Rejected:
		return fmt.Sprintf("%s failed: %s", f.Program, cmp.Or(reason, f.Cause))
	case reason == "":
		return fmt.Sprintf("%s crashed (%s)", f.Program, f.Cause)
	}
	return fmt.Sprintf("%s crashed (%s): %s", f.Program, f.Cause, reason)
}

// CrashBanner starts the stack dump that LLVM's programs print as they die.
const CrashBanner = "PLEASE submit a bug report"

// Reason returns the line of the program's complaint that says the most, or "".
func (f *Failure) Reason() string {
	const most = 300
	complaint, _, _ := strings.Cut(f.Stderr, CrashBanner)
	var reason string
	for line := range strings.Lines(complaint) {
		line = strings.TrimSpace(line)
		if strings.Contains(strings.ToLower(line), "error:") {
			reason = line
			break
		}
		reason = cmp.Or(reason, line)
	}
	if len(reason) > most {
		return strings.ToValidUTF8(reason[:most], "") + "…"
	}
	return reason
}
