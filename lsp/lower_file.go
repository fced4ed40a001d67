package lsp

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// openLowering serves a client that has no preview of its own.
func (s *server) openLowering(ctx context.Context, argument lowerArgument) (any, error) {
	result, err := s.lower(ctx, argument)
	if err != nil {
		return nil, err
	}
	if result.Empty != "" {
		s.warn(result.Part + ": " + result.Empty)
		return nil, nil
	}
	name := path.Base(argument.URI.Path()) + "." + result.Target + extensions[result.Language]
	file, err := s.previews.write(name, result.Text)
	if err != nil {
		return nil, err
	}
	if !s.showFile(ctx, file) {
		s.warn("the lowering is in " + file)
	}
	return nil, nil
}

// showFile reports whether the client has opened a file.
func (s *server) showFile(ctx context.Context, file string) bool {
	if !pinned(ctx).editor.showsDocuments {
		return false
	}
	answer, err := s.client.ShowDocument(ctx, &protocol.ShowDocumentParams{URI: uri.File(file), TakeFocus: new(true)})
	return err == nil && answer != nil && answer.Success
}

// previewFiles is the folder of the lowerings that were opened as files. It lives as long as the server.
type previewFiles struct {
	mu     sync.Mutex
	folder string
}

func (p *previewFiles) write(name, text string) (file string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.folder == "" {
		p.folder, err = os.MkdirTemp("", "memref-lsp-")
		if err != nil {
			return "", err
		}
	}
	file = filepath.Join(p.folder, filepath.Base(name))
	return file, os.WriteFile(file, []byte(text), 0o600)
}

func (p *previewFiles) remove() {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = os.RemoveAll(p.folder) // at worst, the system clears it later
}

var extensions = map[string]string{"llvm": ".ll", "mlir": ".mlir", "spirv": ".spvasm", "amdgpu": ".s"}
