//go:build unix

package toolchain

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs a program in a process group of its own, which ends with it.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // as a rule, the group is empty by now
	return err
}
