package check

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAGoFileTakesItsOwnPackagesButNotTheProgramBesideIt(t *testing.T) {
	from, to := t.TempDir(), t.TempDir()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":         "module class",
		"a.go":           "package main\nimport \"class/field\"\nfunc main() { field.Run() }",
		"b.go":           "package main\nfunc main() {}",
		"field/blast.go": "package field",
		"other/other.go": "package other",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(from, files); err != nil {
		t.Fatal(err)
	}
	if _, _, err := new(Marker).copyLone(filepath.Join(from, "a.go"), to); err != nil {
		t.Fatal(err)
	}
	var copied []string
	fs.WalkDir(os.DirFS(to), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			copied = append(copied, name)
		}
		return nil
	})
	if got := strings.Join(copied, " "); got != "a.go field/blast.go go.mod" {
		t.Errorf("it copied %s", got)
	}
}
