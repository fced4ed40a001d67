package dialect

import "memref-lsp/parser"

// directives are the custom<...> elements that formats may use.
var directives = map[string]parser.Directive{
	"DynamicIndexList":  func(r *parser.Reader, vars []string) { r.MixedList("[", "]", vars[0], vars[1]) },
	"Basis":             func(r *parser.Reader, vars []string) { r.MixedList("(", ")", vars[0], vars[1]) },
	"AsyncDependencies": func(r *parser.Reader, _ []string) { readAsync(r) },
	// MapPlace reads nothing. It records where a map that is missing belongs.
	"MapPlace":    func(r *parser.Reader, vars []string) { r.Add(parser.Hole, vars[0], r.Peek().Span(), "") },
	"OutputShape": readOutputShape,
	"BareMap":     func(r *parser.Reader, vars []string) { r.BareMap(vars[0]) },
	"MapInputs":   func(r *parser.Reader, vars []string) { readMapInputs(r, vars[0], vars[1]) },
	"Subscripts":  func(r *parser.Reader, vars []string) { readSubscripts(r, vars[0], vars[1]) },
}
