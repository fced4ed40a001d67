package workspace

import (
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// ignoreRules are those of the .gitignore files of one repository. Each holds only below its own folder.
type ignoreRules struct {
	root    string
	matcher *gitignore.Matcher
}

func rulesOfRepository(root string) ignoreRules { return ignoreRules{root, gitignore.New(root)} }

// rulesAbove returns the rules that a folder inherits. If they ignore it, the user has overruled them by naming it.
func rulesAbove(absolute string) ignoreRules {
	none := ignoreRules{absolute, gitignore.New("")}
	root := nearestWith(absolute, ".git")
	if root == "" || root == absolute {
		return none
	}
	rules := rulesOfRepository(root)
	between := root
	names := strings.Split(rules.relative(absolute), "/")
	for _, name := range names[:len(names)-1] {
		between = filepath.Join(between, name)
		rules.add(between)
	}
	if rules.cover(absolute, true) {
		return none
	}
	return rules
}

func (r ignoreRules) add(folder string) {
	if path := filepath.Join(folder, ".gitignore"); isRegular(path) {
		r.matcher.AddFromFile(path, r.relative(folder))
	}
}

func (r ignoreRules) cover(absolute string, isFolder bool) bool {
	return r.matcher.MatchPath(r.relative(absolute), isFolder)
}

func (r ignoreRules) relative(absolute string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(absolute, r.root)), "/")
}
