package ir

import "memref-lsp/parser/source"

// Codes of the rules that many ops share.
const (
	CodeOperandCount source.Code = "operand-count"
	CodeResultCount  source.Code = "result-count"
	CodeType         source.Code = "op-type"
	CodeAttribute    source.Code = "attribute"
	CodeRegion       source.Code = "region"
	CodeTerminator   source.Code = "terminator"
	CodePlacement    source.Code = "placement"
	CodeSignature    source.Code = "signature"
	CodeSymbol       source.Code = "symbol"
	CodeOldSpelling  source.Code = "old-spelling"
)

// Checker collects the diagnostics of one op.
type Checker struct {
	Found  []*source.Diagnostic
	failed bool
}

// Errorf reports that MLIR 22 rejects the op. One mistake gives one message, so
// errors after the first are dropped and a rule need not stop at one.
func (c *Checker) Errorf(span source.Span, code source.Code, format string, args ...any) *source.Diagnostic {
	d := source.Errorf(span, code, format, args...)
	if !c.failed {
		c.Report(d)
	}
	return d
}

// Outdatedf reports a spelling that only an older MLIR reads.
func (c *Checker) Outdatedf(span source.Span, format string, args ...any) *source.Diagnostic {
	d := source.Errorf(span, CodeOldSpelling, format, args...)
	d.Severity = source.Warning
	return c.Report(d)
}

// Report adds a diagnostic, whatever came before.
func (c *Checker) Report(d *source.Diagnostic) *source.Diagnostic {
	c.Found = append(c.Found, d)
	c.failed = c.failed || d.Severity == source.Error
	return d
}

// Failed reports whether the op has an error.
func (c *Checker) Failed() bool { return c.failed }
