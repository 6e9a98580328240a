package docs_test

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const internal = "github.com/cairn-iac/cairn/internal/"

// imports lists the packages under internal/ that the package in a folder imports, its tests aside.
func imports(dir string) (names []string) {
	pkg, _ := build.ImportDir(dir, 0)
	for _, path := range pkg.Imports {
		if name, ok := strings.CutPrefix(path, internal); ok {
			names = append(names, name)
		}
	}
	return names
}

func TestImportsRunDownwards(t *testing.T) {
	page, err := os.ReadFile("architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var table []string
	for _, row := range regexp.MustCompile("(?m)^\\| \\d \\| `(.+?)`").FindAllStringSubmatch(string(page), -1) {
		if table = append(table, row[1]); !isDir("../internal/" + row[1]) {
			t.Errorf("architecture.md lists %s, which does not exist", row[1])
		}
	}
	// A subpackage that is not listed goes with its parent.
	rank := func(name string) int {
		parent, _, _ := strings.Cut(name, "/")
		if i := slices.Index(table, name); i >= 0 {
			return i
		}
		return slices.Index(table, parent)
	}
	err = fs.WalkDir(os.DirFS("../internal"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || name == "." {
			return err
		}
		if rank(name) < 0 {
			t.Errorf("architecture.md does not list %s", name)
		}
		for _, imported := range imports(filepath.Join("../internal", name)) {
			if rank(imported) > rank(name) {
				t.Errorf("%s imports %s, which is above it", name, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func TestWhatMustStayApart(t *testing.T) {
	for dir, forbidden := range map[string][]string{
		"internal/rehearse":  {"needs", "check"},
		"internal/engine":    {"needs", "check"},
		"internal/standin":   {"needs", "check"},
		"cmd/cairn-handler":  {"cluster"},
		"cmd/cairn-provider": {"cluster"},
	} {
		reached := imports("../" + dir)
		if len(reached) == 0 {
			t.Errorf("%s imports nothing", dir)
		}
		for i := 0; i < len(reached); i++ {
			if slices.Contains(forbidden, reached[i]) {
				t.Errorf("%s links %s", dir, reached[i])
			}
			for _, next := range imports("../internal/" + reached[i]) {
				if !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
	}
}
