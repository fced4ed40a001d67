package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// replaceFile writes a whole file or leaves it as it was. A file that exists keeps its permissions.
func replaceFile(path string, content io.WriterTo) error {
	old, err := os.Lstat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return writeFile(path, content) // renaming would replace the device or link itself
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d", filepath.Base(path), os.Getpid()))
	err = writeFile(draft, content)
	if err == nil && exists {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func writeFile(path string, content io.WriterTo) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(file)
	return cmp.Or(err, file.Close())
}

// interruptible is content that takes long to write, and stops with an error when its context ends.
type interruptible struct {
	ctx     context.Context
	content io.WriterTo
}

func (i interruptible) WriteTo(w io.Writer) (int64, error) {
	return i.content.WriteTo(contextWriter{i.ctx, w})
}

type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}
