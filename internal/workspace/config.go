package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/report"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// ConfigName is the name of the file at a project's root that configures it.
const ConfigName = "memref-lsp.toml"

// Config is what a project says of itself. It must never name a program, as opening a file would run that.
type Config struct {
	Root     string
	Exclude  Globs
	Disable  []source.Code
	Chip     string
	TableGen []string // absolute folders, or "none"
}

// configFile is the stored form. Every later release must read what an earlier one did.
type configFile struct {
	Version  int            `toml:"version"`
	Exclude  Globs          `toml:"exclude"`
	Disable  []optionalCode `toml:"disable"`
	Chip     chipName       `toml:"chip"`
	TableGen []string       `toml:"tablegen"`
}

// ConfigOf returns the configuration of a file's project, which is empty if that has none.
func ConfigOf(file string) (Config, error) { return configAt(Root(file)) }

func configAt(root string) (Config, error) {
	if root == "" {
		return Config{}, nil
	}
	path := filepath.Join(root, ConfigName)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{Root: root}, nil
	}
	const largest = 1 << 20
	if err == nil && (!info.Mode().IsRegular() || info.Size() > largest) {
		return Config{Root: root}, fmt.Errorf("%s is not a regular file of at most 1 MiB", path)
	}
	text, err := ReadText(path)
	if err != nil {
		return Config{Root: root}, err
	}
	stored, err := decodeConfig(path, text)
	return stored.at(root), err
}

// configShape is a first reading, which finds a later version or a value of the wrong type.
type configShape struct {
	Version                    int
	Exclude, Disable, TableGen []string
	Chip                       string
}

const formatVersion = 1

var versionLine = lazyregexp.New(`(?m)^[ \t]*["']?version\b`)

func decodeConfig(path, text string) (configFile, error) {
	shape := configShape{Version: formatVersion}
	err := toml.Unmarshal([]byte(text), &shape)
	if shape.Version != formatVersion {
		line := 1 + strings.Count(versionLine.Split(text, 2)[0], "\n")
		return configFile{}, fmt.Errorf("%s:%d:1: this memref-lsp reads version %d of the file, not %d; upgrade it",
			path, line, formatVersion, shape.Version)
	}
	if err != nil {
		return configFile{}, explain(path, err)
	}
	var stored configFile
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&stored); err != nil {
		return configFile{}, explain(path, err)
	}
	return stored, nil
}

func (f configFile) at(root string) Config {
	config := Config{Root: root, Exclude: f.Exclude, Chip: f.Chip.name}
	for _, disabled := range f.Disable {
		config.Disable = append(config.Disable, disabled.code)
	}
	for _, folder := range f.TableGen {
		if folder != "none" && !filepath.IsAbs(folder) {
			folder = filepath.Join(root, folder)
		}
		config.TableGen = append(config.TableGen, folder)
	}
	return config
}

// Excludes reports whether the project leaves out a file or a folder.
func (c Config) Excludes(path string) bool {
	absolute, err := filepath.Abs(path)
	if err != nil || len(c.Exclude) == 0 {
		return false
	}
	relative, err := filepath.Rel(c.Root, absolute)
	return err == nil && c.Exclude.Cover(relative)
}

// expected says what each key takes, as the library's own messages speak of Go's types.
var expected = map[string]string{
	"version":  "the number 1",
	"exclude":  `a list of globs, such as ["third_party", "test/**/invalid*.mlir"]`,
	"disable":  `a list of codes, such as ["leak"]`,
	"chip":     `a string, such as "gfx942"`,
	"tablegen": `a list of folders, such as ["include"], or ["none"]`,
}

// explain gives a decoder's error its line.
func explain(path string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, column := first.Position()
		return fmt.Errorf("%s:%d:%d: there is no key %s; the keys are exclude, disable, chip, tablegen and version",
			path, line, column, source.Quote(strings.Join(first.Key(), ".")))
	}
	wrong, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", path, err)
	}
	line, column := wrong.Position()
	message := strings.TrimPrefix(wrong.Error(), "toml: ")
	if key := wrong.Key(); len(key) > 0 && expected[key[0]] != "" && strings.HasPrefix(message, "cannot ") {
		message = key[0] + " must be " + expected[key[0]]
	}
	return fmt.Errorf("%s:%d:%d: %s", path, line, column, message)
}

// These values check themselves as they are decoded, so that a wrong one is reported with its line.
type (
	optionalCode struct{ code source.Code }
	chipName     struct{ name string }
)

func (c *optionalCode) UnmarshalText(text []byte) error {
	c.code = source.Code(text)
	return report.CheckCodes([]source.Code{c.code})
}

func (c *chipName) UnmarshalText(text []byte) error {
	c.name = string(text)
	if chip.Named(c.name) == nil {
		return fmt.Errorf("%s is not a known chip, such as gfx942", source.Quote(c.name))
	}
	return nil
}
