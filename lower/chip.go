package lower

import (
	"cmp"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/upstream"
	"memref-lsp/parser/source"
)

// ChipOrigin says who chose the chip of an AMDGPU preview.
type ChipOrigin string

// The origins, each of which overrules those after it.
const (
	ChipFromUser    ChipOrigin = "user"
	ChipFromFile    ChipOrigin = "file"
	ChipFromProject ChipOrigin = "project"
	ChipByDefault   ChipOrigin = "default"
)

// chipChoice is the chip for one section.
type chipChoice struct {
	name   string
	origin ChipOrigin
	named  []namedChips
}

// namedChips are those of a module's #rocdl.target attributes.
type namedChips struct {
	module *ir.Op
	names  []string
}

// ChooseChip returns the chip of the first section that a request asks for and that names one, or else that of all.
func (r Request) ChooseChip(snapshot *analysis.Snapshot) (string, ChipOrigin) {
	for _, section := range snapshot.Sections {
		if !r.covers(section) {
			continue
		}
		if choice := r.chipFor(section); choice.origin == ChipFromFile {
			return choice.name, choice.origin
		}
	}
	return r.chipOutsideFile()
}

func (r Request) chipOutsideFile() (string, ChipOrigin) {
	switch {
	case r.Chip != "":
		return r.Chip, ChipFromUser
	case r.ProjectChip != "":
		return r.ProjectChip, ChipFromProject
	}
	return amdgpu.DefaultChip, ChipByDefault
}

func (r Request) chipFor(section *analysis.Section) chipChoice {
	choice := chipChoice{named: r.chipsNamedIn(section.Root)}
	choice.name, choice.origin = r.chipOutsideFile()
	if choice.origin == ChipFromUser {
		return choice
	}
	for _, named := range choice.named {
		if i := slices.IndexFunc(named.names, r.knowsChip); i >= 0 {
			choice.name, choice.origin = named.names[i], ChipFromFile
			break
		}
	}
	return choice
}

func (r Request) knowsChip(name string) bool {
	return chip.Named(name) != nil || r.Engine == Upstream && upstream.IsChipName(name)
}

// chipsNamedIn returns the modules that name a chip and hold what the request asks for.
func (r Request) chipsNamedIn(container *ir.Op) (found []namedChips) {
	for _, region := range container.Regions {
		for _, block := range region.Blocks {
			ops := block.Ops()
			if r.Span.Len() > 0 {
				ops = block.OpsIn(r.Span)
			}
			for op := range ops {
				if !op.Has(ir.SymbolTable) && !dialect.IsWrapper(op) {
					continue
				}
				if names := dialect.TargetChips(op); names != nil && (r.Func == "" || defines(op, r.Func)) {
					found = append(found, namedChips{op, names})
				}
				found = append(found, r.chipsNamedIn(op)...)
			}
		}
	}
	return found
}

// explain says where the chip came from, wherever the file or the project has a say.
func (c chipChoice) explain(r Request, section *analysis.Section, out *listing.Listing) {
	way := "--chip"
	if r.InEditor {
		way = "the setting memref.amdgpu.chip"
	}
	at := func(op *ir.Op) source.Span {
		if r.InEditor { // which shows the origin beside the preview of a part
			return op.NameSpan()
		}
		return cmp.Or(r.Span, op.NameSpan())
	}
	why := map[ChipOrigin]string{
		ChipFromUser: "which you chose", ChipFromFile: "which another module names",
		ChipFromProject: "which memref-lsp.toml names", ChipByDefault: "the default",
	}[c.origin]
	for _, named := range c.named {
		switch {
		case slices.Contains(named.names, c.name) && c.origin == ChipFromUser:
		case slices.Contains(named.names, c.name):
			out.Notef(at(named.module), "this is lowered for %s, which its #rocdl.target names; %s chooses another",
				c.name, way)
		case c.origin != ChipFromUser && !slices.ContainsFunc(named.names, r.knowsChip):
			out.Notef(at(named.module), "its #rocdl.target names %s, which only the upstream engine may know; "+
				"this is lowered for %s, %s", source.Quote(named.names[0]), c.name, why)
		default:
			out.Notef(at(named.module), "its #rocdl.target names %s, but this is lowered for %s, %s",
				source.Quote(named.names[0]), c.name, why)
		}
	}
	if c.named == nil && c.origin == ChipFromProject && !r.InEditor {
		for op := range section.Body().Ops() {
			out.Notef(at(op), "this is lowered for %s, %s; %s chooses another", c.name, why, way)
			break
		}
	}
}
