package cli

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"memref-lsp/parser/source"
)

// object is a part of a SARIF 2.1.0 log. The log is only ever written, so it needs no types of its own.
type object = map[string]any

func printSARIF(out io.Writer, all []placed, current version) error {
	results := []object{}
	rules := []object{}
	var codes []source.Code
	for _, p := range all {
		if !slices.Contains(codes, p.Code) {
			codes = append(codes, p.Code)
			rules = append(rules, object{"id": p.Code})
		}
		results = append(results, sarifResult(p, slices.Index(codes, p.Code)))
	}
	return encodeJSON(out, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "memref-lsp", "version": current, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifResult(p placed, rule int) object {
	level := p.Severity
	if level == source.Hint.String() {
		level = "note"
	}
	file := object{"uri": sarifURI(p.File)}
	physical := func(at place) object { return object{"artifactLocation": file, "region": sarifRegion(at)} }
	result := object{
		"ruleId":    p.Code,
		"ruleIndex": rule,
		"level":     level,
		"message":   object{"text": p.Message},
		"locations": []object{{"physicalLocation": physical(p.place)}},
	}
	var related, fixes []object
	for id, remark := range p.Related {
		message := object{"text": remark.Message}
		related = append(related, object{"id": id, "physicalLocation": physical(remark.place), "message": message})
	}
	for _, fix := range p.Fixes {
		fixes = append(fixes, sarifFix(fix, file))
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if fixes != nil {
		result["fixes"] = fixes
	}
	return result
}

func sarifFix(fix placedFix, file object) object {
	var replacements []object
	for _, edit := range fix.Edits {
		inserted := object{"text": edit.Text}
		replacement := object{"deletedRegion": sarifRegion(edit.place), "insertedContent": inserted}
		replacements = append(replacements, replacement)
	}
	return object{
		"description":     object{"text": fix.Title},
		"artifactChanges": []object{{"artifactLocation": file, "replacements": replacements}},
	}
}

func sarifRegion(at place) object {
	return object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn}
}

// sarifURI keeps a relative path relative, as code scanning looks for it in the repository.
func sarifURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
