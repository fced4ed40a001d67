package lsptest

// Position counts from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is a part of a document.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// On returns the range between two columns of a line.
func On(line, from, to int) Range { return Range{Position{line, from}, Position{line, to}} }

// Diagnostic is what tests look at of one.
type Diagnostic struct {
	Range    Range
	Severity int
	Code     any
	Message  string
}

// Initialize does the handshake, and returns the server's answer.
func (c *Client) Initialize(params Object) string {
	c.t.Helper()
	if params["capabilities"] == nil {
		params["capabilities"] = Object{}
	}
	result := c.Call("initialize", params)
	c.Notify("initialized", Object{})
	return result
}

// In returns the parameters of a request about a document, with more names and values.
func In(uri string, more ...any) Object {
	params := Object{"textDocument": Object{"uri": uri}}
	for i := 0; i < len(more); i += 2 {
		params[more[i].(string)] = more[i+1]
	}
	return params
}

// At is [In] with a position.
func At(uri string, line, character int, more ...any) Object {
	return In(uri, append(more, "position", Position{line, character})...)
}

// Open opens a document.
func (c *Client) Open(uri, text string) {
	c.versions[uri]++
	document := Object{"uri": uri, "languageId": "mlir", "version": c.versions[uri], "text": text}
	c.Notify("textDocument/didOpen", Object{"textDocument": document})
}

// Change sends the next version of a document, as changes of any shape.
func (c *Client) Change(uri string, changes ...any) {
	c.versions[uri]++
	document := Object{"uri": uri, "version": c.versions[uri]}
	c.Notify("textDocument/didChange", Object{"textDocument": document, "contentChanges": changes})
}

// Edit replaces a range.
func (c *Client) Edit(uri string, at Range, text string) {
	c.Change(uri, Object{"range": at, "text": text})
}

// Close closes a document, and returns the diagnostics that are left.
func (c *Client) Close(uri string) []Diagnostic {
	c.t.Helper()
	delete(c.versions, uri)
	c.Notify("textDocument/didClose", In(uri))
	return c.Diagnostics(uri)
}

// Diagnostics takes the next diagnostics of a document's latest version, and drops those before them.
func (c *Client) Diagnostics(uri string) []Diagnostic {
	c.t.Helper()
	for {
		published := Decode[struct {
			URI         string
			Version     int
			Diagnostics []Diagnostic
		}](c.t, c.Next("textDocument/publishDiagnostics").Params)
		if published.URI == uri && published.Version == c.versions[uri] {
			return published.Diagnostics
		}
	}
}
