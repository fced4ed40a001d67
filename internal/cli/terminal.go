package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"memref-lsp/parser/source"
)

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// palette gives the colour of each severity. The nil palette paints nothing.
type palette map[string]string

func paletteFor(file *os.File) palette {
	if !isTerminal(file) || os.Getenv("NO_COLOR") != "" {
		return nil
	}
	return palette{
		source.Error.String():       "1;31",
		source.Warning.String():     "1;33",
		source.Information.String(): "1;36",
		source.Hint.String():        "2",
	}
}

func (p palette) paint(severity, text string) string {
	if p[severity] == "" {
		return text
	}
	return "\x1b[" + p[severity] + "m" + text + "\x1b[0m"
}

// progress counts files for someone who watches standard error. Elsewhere it prints nothing.
type progress struct {
	isWatched bool
	total     int

	mutex sync.Mutex
	done  int
	shown time.Time
}

func newProgress(total int) *progress {
	return &progress{isWatched: isTerminal(os.Stderr), total: total, shown: time.Now()}
}

func (p *progress) step() {
	const interval = 100 * time.Millisecond
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done++
	if p.isWatched && time.Since(p.shown) > interval {
		p.shown = time.Now()
		fmt.Fprintf(os.Stderr, "\rChecked %d of %d files", p.done, p.total)
	}
}

func (p *progress) clear() {
	if p.isWatched {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}

func (p *progress) summarize(all []placed) {
	if p.isWatched && p.total > 0 {
		fmt.Fprintln(os.Stderr, summary(p.total, all, paletteFor(os.Stderr)))
	}
}

func summary(files int, all []placed, colours palette) string {
	counts := map[string]int{}
	for _, p := range all {
		counts[p.Severity]++
	}
	var parts []string
	for severity := source.Error; severity <= source.Hint; severity++ {
		if name := severity.String(); counts[name] > 0 {
			parts = append(parts, colours.paint(name, source.Count(counts[name], name)))
		}
	}
	if len(parts) == 0 {
		parts = []string{"nothing to report"}
	}
	return "Checked " + source.Count(files, "file") + ": " + strings.Join(parts, ", ") + "."
}
