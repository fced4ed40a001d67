package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// replaceFile writes a whole file or leaves it as it was. A file that exists keeps its permissions.
func replaceFile(path string, content []byte) error {
	old, err := os.Lstat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666) // renaming would replace the device or link itself
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d", filepath.Base(path), os.Getpid()))
	err = os.WriteFile(draft, content, 0o666)
	if err == nil && exists {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return nil
}
