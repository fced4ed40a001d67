package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"memref-lsp/analysis"
	"memref-lsp/internal/workspace"
	"memref-lsp/parser/source"
)

type dialectsCommand struct {
	All  bool   `help:"Also list MLIR's own dialects."`
	Path string `arg:"" optional:"" default:"." help:"A project's folder, or a file for the dialects it uses."`

	tableGenFlags
}

func (c *dialectsCommand) Run() error {
	if err := c.checkFolders(); err != nil {
		return err
	}
	file, fallback := c.Path, ""
	var used []string
	if workspace.IsFolder(c.Path) {
		file = filepath.Join(c.Path, "any.mlir")
		fallback, _ = filepath.Abs(c.Path)
	} else {
		text, err := workspace.ReadText(c.Path)
		if err != nil {
			return err
		}
		used = append([]string{}, analysis.New(text).ForeignDialects()...)
	}
	project, err := workspace.ConfigOf(file)
	if err != nil {
		return err
	}
	request := c.tableGenRequest(file, project)
	request.Fallback = fallback
	if slices.Contains(request.Folders, workspace.NoTableGen) {
		fmt.Println("TableGen is turned off, so only the built-in dialects are known.")
		return nil
	}
	survey := c.loader.Survey(request, workspace.Selection{Names: used, WithUpstream: c.All})
	out := bufio.NewWriter(os.Stdout)
	printSurvey(out, survey)
	return out.Flush()
}

func printSurvey(out io.Writer, s workspace.Survey) {
	// Paths and messages hold text from the project's files.
	say := func(to io.Writer, format string, args ...any) {
		for i, arg := range args {
			text := fmt.Sprint(arg)
			if s.Root != "" && text != s.Root {
				text = strings.ReplaceAll(text, s.Root+string(filepath.Separator), "")
			}
			args[i] = harmlessText(text)
		}
		fmt.Fprintf(to, format+"\n", args...)
	}
	say(out, "Project: %s", cmp.Or(s.Root, "none, as no folder above has .git or "+workspace.ConfigName))
	say(out, "MLIR:    %s", describeMLIR(s.MLIR))
	for _, commands := range s.Commands {
		say(out, "Build:   %s", commands)
	}
	for _, fault := range s.Faults {
		say(out, "Problem: %s", fault)
	}
	if len(s.Dialects) == 0 {
		say(out, "\nNo dialect to list; --all lists MLIR's own.")
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	say(table, "\nDIALECT\tOPS\tOWN SYNTAX\tTYPES\tATTRIBUTES\tSTATE\tDECLARED AT")
	for _, d := range s.Dialects {
		count := countOf(d)
		say(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s",
			d.Name, count.ops, count.opaque, count.types, count.attributes, stateOf(d), placeOf(d))
	}
	table.Flush()
	for _, d := range s.Dialects {
		for _, reason := range reasonsOf(d) {
			say(out, "%s: %s", d.Name, reason)
		}
	}
}

func describeMLIR(mlir workspace.MLIR) string {
	switch {
	case mlir.Include == "":
		return workspace.MissingMLIR
	case mlir.Version == 0:
		return fmt.Sprintf("%s (%s)", mlir.Include, mlir.FoundBy)
	}
	return fmt.Sprintf("%s (version %d, %s)", mlir.Include, mlir.Version, mlir.FoundBy)
}

type dialectCount struct{ ops, opaque, types, attributes int }

func countOf(d *workspace.Loaded) dialectCount {
	count := dialectCount{ops: len(d.Ops) + len(d.Unread), opaque: len(d.Unread)}
	for _, op := range d.Ops {
		if op.OpaqueSyntax || op.Compiled().HasUnknown() {
			count.opaque++
		}
	}
	for _, term := range d.Terms {
		if strings.HasPrefix(term.Name, "!") {
			count.types++
		} else {
			count.attributes++
		}
	}
	return count
}

func stateOf(d *workspace.Loaded) string {
	switch {
	case len(d.Faults) > 0 && len(d.Ops) == 0:
		return "not loaded"
	case len(d.Faults) > 0:
		return "partial"
	case d.OpenBy != "":
		return "open"
	}
	return "complete"
}

func placeOf(d *workspace.Loaded) string {
	if d.Path == "" {
		return "-"
	}
	return fmt.Sprintf("%s:%d", d.Path, d.Line+1)
}

// reasonsOf says why a dialect is not complete.
func reasonsOf(d *workspace.Loaded) (reasons []string) {
	const most = 3
	for _, fault := range d.Faults {
		if !errors.Is(fault, workspace.ErrNoMLIR) && !slices.Contains(reasons, fault.Error()) {
			reasons = append(reasons, fault.Error())
		}
	}
	if len(reasons) > most {
		reasons = append(reasons[:most], "and "+source.Count(len(reasons)-most, "more problem"))
	}
	if d.OpenBy != "" {
		reasons = append(reasons, "C++ may add ops to it, as "+d.OpenBy+" shows")
	}
	return reasons
}
