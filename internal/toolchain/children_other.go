//go:build !unix

package toolchain

import "os/exec"

// runWithChildren can end only the program itself where there are no process groups.
func runWithChildren(cmd *exec.Cmd) error { return cmd.Run() }
