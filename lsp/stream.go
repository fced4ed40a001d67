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
	"go.lsp.dev/protocol"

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

	beforeNextRead func() // what the handler of the last message has left to do

	// opened decodes the last message as a didOpen.
	opened func() (openedItem, error)
}

func newStream(in io.Reader, out io.Writer, s *server) *stream {
	s.input = &stream{server: s, in: textproto.NewReader(bufio.NewReaderSize(in, 256<<10)), out: out}
	return s.input
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	s.opened = nil
	if rest := s.beforeNextRead; rest != nil {
		s.beforeNextRead = nil
		s.server.survive(rest)
	}
	for {
		body, err := s.readFrame()
		if err != nil && !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			s.server.end(errClientGone)
			return nil, 0, err
		}
		if err == nil {
			var message jsonrpc2.Message
			message, err = s.decode(body)
			if err == nil {
				return message, int64(len(body)), nil
			}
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

func (s *stream) decode(body []byte) (jsonrpc2.Message, error) {
	s.opened = sync.OnceValues(func() (openedItem, error) { return decodeOpened(body) })
	if len(body) >= largeFile {
		// It is most likely a didOpen, so another core starts on its text before the method is known.
		opened := s.opened
		go s.server.survive(func() { _, _ = opened() })
	}
	return jsonrpc2.DecodeMessage(body)
}

// waitingChange takes the next message if that is a didChange, and has already come in full. It returns its params.
func (s *stream) waitingChange() (params []byte, ok bool) {
	waiting, _ := s.in.R.Peek(s.in.R.Buffered()) // which cannot fail
	header, rest, found := bytes.Cut(waiting, []byte("\r\n\r\n"))
	length := lengthIn(string(header))
	if !found || length < 0 || length > len(rest) {
		return nil, false
	}
	message, err := jsonrpc2.DecodeMessage(bytes.Clone(rest[:length]))
	change, isNotification := message.(*jsonrpc2.Notification)
	if err != nil || !isNotification || change.Method() != protocol.MethodTextDocumentDidChange {
		return nil, false
	}
	_, _ = s.in.R.Discard(len(waiting) - len(rest) + length) // all of which is buffered
	return change.Params(), true
}

// lengthIn returns the length that a header states, or -1.
func lengthIn(header string) int {
	// Searching a whole line finds the next header again after a body of the wrong length.
	_, rest, _ := strings.Cut(strings.ToLower(header), "content-length:")
	number, _, _ := strings.Cut(rest, "\n")
	length, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil {
		return -1
	}
	return length
}

// readFrame returns the body of the next message; of one past the limit, its start.
func (s *stream) readFrame() ([]byte, error) {
	length := -1
	for {
		line, err := s.in.ReadLine()
		if err != nil {
			return nil, err
		}
		if line == "" && length >= 0 {
			break
		}
		if stated := lengthIn(line); stated >= 0 {
			length = stated
		}
	}
	if length <= maxMessage {
		expectMessage(length)
		body := make([]byte, length)
		_, err := io.ReadFull(s.in.R, body)
		return body, err
	}
	refusal := fmt.Errorf("%w: a message of %d bytes is past the limit of %d MiB",
		jsonrpc2.ErrInvalidRequest, length, maxMessage>>20)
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
