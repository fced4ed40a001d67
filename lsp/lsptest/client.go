// Package lsptest is a scripted editor for tests and benchmarks. It writes the
// protocol's JSON itself, so that it shares no fault with the server's library.
package lsptest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// Object is a JSON object to send.
type Object = map[string]any

// Message is anything that the server sends.
type Message struct {
	ID             json.RawMessage
	Method         string
	Params, Result json.RawMessage
	Error          *struct {
		Code    int
		Message string
	}
}

// Client talks to one server. Use it from the test's goroutine.
type Client struct {
	Sent time.Time // when the last message, already encoded, began to go out

	t        testing.TB
	out      io.Writer
	lastID   int
	versions map[string]int
	arrived  chan struct{}

	mu    sync.Mutex
	inbox []Message
}

// Connect starts to read what a server sends.
func Connect(t testing.TB, from io.Reader, to io.Writer) *Client {
	c := &Client{t: t, out: to, versions: map[string]int{}, arrived: make(chan struct{}, 1)}
	go c.receive(textproto.NewReader(bufio.NewReader(from)))
	return c
}

func (c *Client) receive(in *textproto.Reader) {
	defer close(c.arrived)
	for {
		header, err := in.ReadMIMEHeader()
		if err != nil {
			return
		}
		length, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64) // 0 fails below
		var message Message
		if body, _ := io.ReadAll(io.LimitReader(in.R, length)); json.Unmarshal(body, &message) != nil {
			return
		}
		c.mu.Lock()
		c.inbox = append(c.inbox, message)
		c.mu.Unlock()
		select {
		case c.arrived <- struct{}{}:
		default:
		}
	}
}

// Frame returns a message's bytes.
func Frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

// Write sends any bytes.
func (c *Client) Write(raw string) {
	c.t.Helper()
	c.Sent = time.Now()
	if _, err := io.WriteString(c.out, raw); err != nil {
		c.t.Fatal(err)
	}
}

func (c *Client) send(message Object) {
	c.t.Helper()
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		c.t.Fatal(err)
	}
	c.Write(Frame(string(body)))
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) {
	c.send(Object{"method": method, "params": params})
}

// Ask sends a request, and returns its id for [Client.Reply].
func (c *Client) Ask(method string, params any) int {
	c.lastID++
	c.send(Object{"id": c.lastID, "method": method, "params": params})
	return c.lastID
}

// Answer answers a request of the server.
func (c *Client) Answer(request Message, result any) {
	c.send(Object{"id": request.ID, "result": result})
}

// Await takes the first message that is wanted, once it has come.
func (c *Client) Await(wanted func(Message) bool) Message {
	c.t.Helper()
	hung := time.NewTimer(5 * time.Minute)
	defer hung.Stop()
	for running := true; ; {
		if message, ok := c.take(wanted); ok {
			return message
		} else if !running {
			c.t.Fatal("the server has ended")
		}
		select {
		case _, running = <-c.arrived:
		case <-hung.C:
			c.t.Fatal("the server hangs")
		}
	}
}

func (c *Client) take(wanted func(Message) bool) (message Message, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.inbox, wanted)
	if i >= 0 {
		message = c.inbox[i]
		c.inbox = slices.Delete(c.inbox, i, i+1)
	}
	return message, i >= 0
}

// Next takes the next request or notification of a method.
func (c *Client) Next(method string) Message {
	c.t.Helper()
	return c.Await(func(m Message) bool { return m.Method == method })
}

// Reply takes the reply to a request.
func (c *Client) Reply(id int) Message {
	c.t.Helper()
	return c.Await(func(m Message) bool { return m.Method == "" && string(m.ID) == strconv.Itoa(id) })
}

// Call returns the result of a request, which must succeed.
func (c *Client) Call(method string, params any) string {
	c.t.Helper()
	reply := c.Reply(c.Ask(method, params))
	if reply.Error != nil {
		c.t.Fatalf("%s: %s", method, reply.Error.Message)
	}
	return string(reply.Result)
}

// Decode reads JSON as a T.
func Decode[T any, JSON ~string | ~[]byte](t testing.TB, raw JSON) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(raw), &value); err != nil {
		t.Fatalf("%v in %s", err, raw)
	}
	return value
}
