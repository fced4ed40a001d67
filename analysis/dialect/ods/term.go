package ods

import (
	"cmp"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
	"memref-lsp/parser/tablegen"
)

// term is a TypeDef or an AttrDef.
type term struct {
	*ir.TermDef
	class *cxx.Class
	enum  *enum // of an EnumAttr

	mayParseInCpp bool // by its own class, or by one that it derives from

	record *record // until its parameters are described
}

// declareTerm makes the class of a type or an attribute known. It returns nil for one that has no mnemonic.
func (c *converter) declareTerm(def *record) *term {
	dialect := def.Record("dialect")
	if dialect.Text("name") == "builtin" {
		return nil
	}
	sigil, defaultParser := "#", "useDefaultAttributePrinterParser"
	if def.IsA("TypeDef") {
		sigil, defaultParser = "!", "useDefaultTypePrinterParser"
	}
	class := &cxx.Class{Dialect: dialect.Text("name")}
	t := &term{TermDef: &ir.TermDef{}, class: class, record: def}
	c.classes.ByCppName[qualified(dialect.Text("cppNamespace"), def.Text("cppClassName"))] = class
	c.terms[class] = t
	t.mayParseInCpp = def.Flag("hasCustomAssemblyFormat") || !cxx.IsBuiltin(def.Text("cppBaseClassName"))
	mnemonic := def.Text("mnemonic")
	if mnemonic == "" {
		return nil
	}
	t.Name = sigil + class.Dialect + "." + mnemonic
	class.Name, class.IsPlain = t.Name, dialect.Flag(defaultParser)
	c.classes.ByMLIRName[t.Name] = class
	return t
}

// describeParameters completes the terms that were declared.
func (c *converter) describeParameters() {
	for _, t := range c.terms {
		def := t.record
		t.record = nil
		if t.Name == "" {
			continue
		}
		t.Format = def.Text("assemblyFormat")
		if def.IsA("EnumAttr") {
			t.enum = enumOf(def.Record("enum"))
		}
		if t.class.Dialect == c.Dialect {
			t.Summary, t.Loaded = oneLine(def.Text("summary")), loadedFrom(def)
		}
		t.describeParameters(def.Arguments("parameters"))
	}
}

var (
	simpleParameter = lazyregexp.New(`^(::)?(mlir::|llvm::|std::)?(u?int(\d+_t)?|unsigned|size_t|bool|StringRef|Type|` +
		`(Shaped|MemRef|Vector|RankedTensor|Tensor|Integer|Float)Type|` +
		`(String|Integer|Bool|Array|Type|SymbolRef|FlatSymbolRef)Attr)$`)
	wrapsOneParameter = lazyregexp.New("^`<` *(\\$\\w+|params) *`>`$")
)

func (t *term) describeParameters(parameters []tablegen.DagItem) {
	var types []typeParameter
	t.IsStrict = t.Format != "" && t.class.IsPlain && !strings.Contains(t.Format, "custom<") &&
		!strings.Contains(t.Format, "`->`") // without the blank before it, its '-' ends the name of a type
	for _, item := range parameters {
		declared, _ := item.Value.(*record)
		spelt, _ := item.Value.(tablegen.String)
		cppType := strings.TrimSpace(cmp.Or(string(spelt), declared.Text("cppType")))
		param := ir.ParamDef{Name: item.Name}
		if t.enum != nil && t.enum.separator == "" && len(parameters) == 1 {
			param.Cases = t.enum.words
		} else if !simpleParameter.MatchString(cppType) || declared.Text("parser") != "" {
			param.Variadic, t.IsStrict = true, false
		}
		if strings.HasSuffix(cppType, "Type") && declared.Text("parser") == "" {
			param.Variadic = false
			types = append(types, typeParameter{item.Name, cxx.IsBuiltin(cppType)})
		}
		t.Params = append(t.Params, param)
	}
	t.class.Parameters = len(parameters)
	if len(parameters) == 1 && len(types) == 1 && wrapsOneParameter.MatchString(oneLine(t.Format)) {
		t.class.Wraps = types[0].name
	}
	if len(types) > 0 {
		t.class.TypeParameter = typeParameters(t.TermDef, types)
	}
}

// typeParameter is a parameter that is a type itself.
type typeParameter struct {
	name      string
	isBuiltin bool // its class is; any other may read i32 as its own !dialect.i32
}

// typeParameters reads them from an instance of a type.
func typeParameters(def *ir.TermDef, all []typeParameter) func(ir.DialectType, string) ir.Type {
	return func(of ir.DialectType, getter string) ir.Type {
		i := slices.IndexFunc(all, func(p typeParameter) bool { return cxx.IsGetterOf(getter, p.name) })
		if i < 0 {
			return nil
		}
		text := string(def.Get(of, all[i].name))
		if text == "" || !all[i].isBuiltin && text[0] != '!' {
			return nil
		}
		t, _ := resolve.New(parser.Section{Body: &parser.Region{}}, new(resolve.Cache)).Type(text, 0)
		return t
	}
}

// opening returns the bracket that holds all that follows the term's name, or "" if there is none or C++ decides.
func (t *term) opening() string {
	format := strings.Trim(oneLine(t.Format), "()? ")
	for _, pair := range []string{"<>", "[]", "()"} {
		open, closing := "`"+pair[:1]+"`", "`"+pair[1:]+"`"
		if strings.HasPrefix(format, open) && strings.HasSuffix(strings.TrimSuffix(format, "^"), closing) {
			return pair[:1]
		}
	}
	return ""
}

// short returns how an op's format writes the term: in full, or without its name.
func (t *term) short(role parser.Role, whole func(r *parser.Reader, variable string)) parser.Spelling {
	name, open, isOptional := t.Name, t.opening(), strings.HasSuffix(oneLine(t.Format), "?")
	hasParser := t.Format != "" || t.class.Parameters > 0 || name == "" || t.mayParseInCpp
	isWhole := func(r *parser.Reader) bool { return r.Peek().Kind == lex.Hash || r.Peek().Kind == lex.Bang }
	return parser.Spelling{
		Starts: func(r *parser.Reader) bool {
			if !isWhole(r) && open == "" {
				r.Guess()
			}
			return isWhole(r) || r.At(cmp.Or(open, "<"))
		},
		Read: func(r *parser.Reader, variable string) {
			switch {
			case isWhole(r):
				whole(r, variable)
			case open != "" && r.At(open):
				r.Stripped(role, variable, name)
			case r.At("<") && name != "":
				r.Guess()
				r.Stripped(role, variable, name)
			case open == "" && hasParser && role == parser.Type:
				r.SkipStripped()
			case open == "" && hasParser || isOptional || r.At("<"):
				r.GiveUp()
			default:
				whole(r, variable)
			}
		},
	}
}

// spell says how an op's format writes an attribute of this kind.
func (t *term) spell(kind *ir.AttrKind) {
	kind.Spelling = t.short(parser.Attribute, (*parser.Reader).Attribute)
	e, name, short := t.enum, t.Name, kind.Spelling
	if e == nil || name == "" {
		return
	}
	isBare := oneLine(t.Format) == "$value"
	for _, word := range e.words {
		if isBare {
			kind.Examples = append(kind.Examples, strings.Replace(name, ".", "<", 1)+" "+word+">")
		} else {
			kind.Examples = append(kind.Examples, name+"<"+word+">")
		}
	}
	if t.opening() == "<" {
		kind.Noun = name + "<...> with any of " + strings.Join(e.words, ", ")
	}
	if !isBare {
		return
	}
	kind.Noun = e.noun()
	kind.Spelling.Starts = func(r *parser.Reader) bool { return e.starts(r) || r.Peek().Kind == lex.Hash }
	kind.Spelling.Read = func(r *parser.Reader, variable string) {
		first := r.Peek()
		if first.Kind == lex.Hash {
			short.Read(r, variable)
			return
		}
		text, _ := e.read(r, true)
		r.Add(parser.Attribute, variable, r.Since(first), name+"<"+text+">")
	}
}

// typeSpelling returns how a format writes the type of one operand or result.
func (o *opConverter) typeSpelling(constraint *record) parser.Spelling {
	class := strings.TrimSpace(cmp.Or(constraint.Text("cppType"), constraint.Text("cppClassName")))
	own := o.terms[o.scope.Class(class)]
	if constraint.IsA("TypeDef") {
		namespace := constraint.Record("dialect").Text("cppNamespace")
		own = o.terms[o.classes.ByCppName[qualified(namespace, constraint.Text("cppClassName"))]]
	}
	switch {
	case own != nil:
		return own.short(parser.Type, (*parser.Reader).Type)
	case class == "" || cxx.IsBuiltin(class) || constraint.IsA("TypeInterface"):
		return parser.Spelling{}
	case strings.Contains(class, "<"): // a template that stands for several types, which are written in full
		atType := (*parser.Reader).AtType
		return ownParserUnless(atType, parser.Spelling{Starts: atType, Read: (*parser.Reader).Type})
	}
	return parser.Spelling{Read: readTypeOfCppClass}
}

// readTypeOfCppClass does not take a scalar for what it seems, as the class may read i32 as its own !dialect.i32.
func readTypeOfCppClass(r *parser.Reader, variable string) {
	switch next := r.Peek(); {
	case next.Kind == lex.Bang:
		r.Type(variable)
	case r.AtType() && !lex.IsScalarType(next.Text):
		r.Guess()
		r.Type(variable)
	default:
		r.SkipStripped()
	}
}

// checkTerms holds the dialects' types and attributes of an op against their formats.
func checkTerms(c *ir.Checker, op *ir.Op) {
	registry, ok := op.Section().Defs.(interface{ Term(string) *ir.TermDef })
	if !ok {
		return
	}
	check := func(term ir.Term, name string, at func() source.Span) {
		if def := registry.Term(name); def != nil && !def.Allows(term) {
			c.Errorf(at(), resolve.CodeInvalidType, "%s does not follow its format: %s", term, def.Usage())
		}
	}
	for i := range op.Results {
		span, isWritten := op.Results[i].TypeSpan()
		if t, ok := op.Results[i].Type.(ir.DialectType); ok && isWritten {
			check(t, t.Name, func() source.Span { return span })
		}
	}
	for i := range op.Uses {
		span, isWritten := op.Uses[i].TypeSpan()
		if t, ok := op.Uses[i].Type.(ir.DialectType); ok && isWritten {
			check(t, t.Name, func() source.Span { return span })
		}
	}
	for _, named := range op.Attrs {
		if attr, ok := named.Value.(ir.DialectAttr); ok {
			check(attr, attr.Name, func() source.Span { return op.AttrSpan(named.Name) })
		}
	}
}
