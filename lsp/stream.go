package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"

	"memref-lsp/analysis"
)

// maxMessage leaves room for the escapes in the longest document.
const maxMessage = 2 * analysis.MaxSize

// stream frames messages. Unlike the library's, it reads on after a bad one, and keeps no buffer of a large one.
type stream struct {
	server *server
	in     *textproto.Reader
	mu     sync.Mutex // of out
	out    io.Writer
}

func newStream(in io.Reader, out io.Writer, s *server) *stream {
	return &stream{server: s, in: textproto.NewReader(bufio.NewReaderSize(in, 64<<10)), out: out}
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.readFrame()
		var message jsonrpc2.Message
		if err == nil {
			if message, err = jsonrpc2.DecodeMessage(body); err == nil {
				return message, int64(len(body)), nil
			}
		} else if !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			s.server.end(errClientGone)
			return nil, 0, err
		}
		s.server.Log.Warn("a message was dropped", "cause", err)
		if bytes.Contains(body, []byte("didChange")) {
			s.server.loseAll(err)
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// readFrame returns the body of the next message; of one past the limit, its start.
func (s *stream) readFrame() ([]byte, error) {
	const lengthHeader = "content-length:"
	length := -1
	for {
		line, err := s.in.ReadLine()
		if err != nil {
			return nil, err
		}
		// Searching the whole line finds the next header again after a body of the wrong length.
		if _, number, found := strings.Cut(strings.ToLower(line), lengthHeader); found {
			if length, err = strconv.Atoi(strings.TrimSpace(number)); err != nil {
				length = -1
			}
		} else if line == "" && length >= 0 {
			break
		}
	}
	if length <= maxMessage {
		body := make([]byte, length)
		_, err := io.ReadFull(s.in.R, body)
		return body, err
	}
	refusal := fmt.Errorf("%w: a message of %d bytes is past the limit of %d MiB", jsonrpc2.ErrInvalidRequest, length, maxMessage>>20)
	s.server.warn(refusal.Error())
	start, _ := s.in.R.Peek(1 << 10)
	start = bytes.Clone(start)
	if _, err := s.in.R.Discard(length); err != nil {
		return nil, err
	}
	return start, refusal
}

func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	body := jsonrpc2.AppendMessage(nil, message)
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return int64(n), err
}

func (s *stream) Close() error { return nil }
