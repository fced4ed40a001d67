package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"memref-lsp/analysis/dialect"
)

// mayNameOps are the dialects, and the targets with their rules. The interpreter and LLVM's own pipeline are targets too.
var mayNameOps = []string{
	"analysis/dialect", "analysis/interp",
	"lower/flat", "lower/llvm", "lower/spirv", "lower/amdgpu", "lower/upstream", "internal/toolchain/upstream",
}

// matchers are the functions with which a string could be matched against a name.
var matchers = []string{"Is", "HasPrefix", "HasSuffix", "Contains", "CutPrefix", "Lookup"}

func TestOnlyDialectsAndTargetsMatchOnNames(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		if entry.Name() == "node_modules" || slices.Contains(mayNameOps, path) || slices.Contains(testHelpers, path) {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		for _, match := range matchesOnNames(file) {
			t.Errorf("%s matches on an op's name; ask its definition", files.Position(match.Pos()))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachWayToMatchANameIsFound(t *testing.T) {
	for _, code := range []string{
		`op.Is("memref.load")`, `op.Is("made.up")`, `op.Dialect() == "linalg"`, `op.Name() != "made.up"`,
		`strings.HasPrefix(op.Name(), "cf.")`, `map[string]int{"scf.for": 1}`, `func() { switch op.Name() { case "a.b": } }`,
	} {
		expr, err := parser.ParseExpr(code)
		if err != nil || len(matchesOnNames(expr)) == 0 {
			t.Errorf("%s is not found: %v", code, err)
		}
	}
}

func matchesOnNames(root ast.Node) (found []ast.Node) {
	for node := range ast.Preorder(root) {
		if matchesOnName(node) {
			found = append(found, node)
		}
	}
	return found
}

func matchesOnName(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.KeyValueExpr:
		return isOpName(node.Key)
	case *ast.CompositeLit:
		return slices.ContainsFunc(node.Elts, isOpName)
	case *ast.SwitchStmt:
		return asksForName(node.Tag)
	case *ast.BinaryExpr:
		compares := node.Op == token.EQL || node.Op == token.NEQ
		return compares && (isOpName(node.Y) || asksForName(node.X) && isWord(node.Y))
	case *ast.CallExpr:
		name := calledName(node)
		onName := name == "Is" || slices.ContainsFunc(node.Args, asksForName) ||
			slices.ContainsFunc(node.Args, isOpName)
		return slices.Contains(matchers, name) && onName && slices.ContainsFunc(node.Args, isWord)
	}
	return false
}

func calledName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}

// asksForName takes op.Name() and its like, but not the name of a value or a file.
func asksForName(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok || calledName(call) != "Name" {
		return ok && calledName(call) == "Dialect"
	}
	switch receiver := call.Fun.(*ast.SelectorExpr).X.(type) {
	case *ast.Ident:
		return slices.Contains([]string{"op", "outer", "parent", "last", "loop", "owner"}, receiver.Name)
	case *ast.SelectorExpr:
		return strings.EqualFold(receiver.Sel.Name, "op")
	case *ast.CallExpr:
		return calledName(receiver) == "Parent" || calledName(receiver) == "Owner"
	}
	return false
}

func stringIn(expr ast.Expr) string {
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	return text
}

func isWord(expr ast.Expr) bool { return stringIn(expr) != "" }

func isOpName(expr ast.Expr) bool { return dialect.Builtin().Lookup(stringIn(expr)) != nil }
