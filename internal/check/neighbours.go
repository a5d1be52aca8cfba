package check

// This file copies a program that was named by itself. It takes along the files beside it that it names, and no
// others, since they may be the teacher's or a classmate's.

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/check/build"
	"bombs/internal/files/textfile"
)

const (
	mostNeighbours = 500
	mostCopyBytes  = 200 << 20
)

// A neighbourhood is the files round a program, as they are being copied.
type neighbourhood struct {
	from, to string
	start    string          // the program's own file, by its name in both
	named    map[string]bool // in lower case, the names of the files and folders that its text may mean
	texts    string          // the same text, for names with spaces
	modules  map[string]bool // the words of its imports
	copied   []string
	room     int64
}

// copyLone copies a lone file into a folder, and gives the program that it is there.
func copyLone(file, folder string) (build.Program, error) {
	n := &neighbourhood{from: filepath.Dir(file), to: folder, start: filepath.Base(file), room: mostCopyBytes}
	n.named = map[string]bool{}
	n.modules = map[string]bool{}
	n.read(file)
	if strings.Contains(n.texts, "../") || strings.Contains(n.texts, `..\`) || strings.Contains(n.texts, "from .") || n.named[".."] {
		n.start = path.Join(filepath.Base(n.from), n.start)
		n.named[strings.ToLower(filepath.Base(n.from))] = true
		n.from = filepath.Dir(n.from)
	}
	if err := n.copy(n.start); err != nil {
		return build.Program{}, fmt.Errorf("the file %s cannot be copied (%w)", path.Base(n.start), textfile.Cause(err))
	}
	for before := 0; before < len(n.copied); {
		before = len(n.copied)
		n.gather(".")
	}
	p := loneFile(folder, n.start, n.copied)
	if strings.HasSuffix(strings.ToLower(file), "js") {
		p.Packages = packagesFor(file)
	}
	return p, nil
}

// packagesFor finds the folder of packages that Node would use for a file.
func packagesFor(file string) map[string]string {
	const name = "node_modules"
	for folder := filepath.Dir(file); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.IsDir() {
			return map[string]string{name: filepath.Join(folder, name)}
		}
	}
	return nil
}

// read notes the names in a file. A word is one if it has a dot, is in quotation marks, or is part of a path.
func (n *neighbourhood) read(file string) {
	text, _ := build.ReadSource(file)
	for _, module := range build.Imports(text) {
		n.modules[strings.ToLower(module)] = true
	}
	text = strings.ToLower(text)
	n.texts += text
	isGap := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("._-/", c)
	}
	for word := range strings.FieldsFuncSeq(strings.NewReplacer(`"`, "/", "'", "/", `\`, "/").Replace(text), isGap) {
		for name := range strings.SplitSeq(word, "/") {
			n.named[name] = n.named[name] || strings.ContainsAny(word, "./")
		}
	}
}

// gather copies what is wanted from a folder. A file that cannot be copied is one that the program could not have used.
func (n *neighbourhood) gather(folder string) {
	entries, _ := os.ReadDir(filepath.Join(n.from, folder))
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case len(n.copied) >= mostNeighbours || slices.Contains(n.copied, name) || !n.isWanted(name, entry.IsDir()):
		case entry.IsDir():
			n.gather(name)
		case n.copy(name) == nil && (build.IsSource(name) || build.IsHeader(name) || path.Ext(name) == path.Ext(n.start)):
			n.read(filepath.Join(n.to, name))
		}
	}
}

func (n *neighbourhood) isWanted(name string, isFolder bool) bool {
	base := strings.ToLower(path.Base(name))
	extension := strings.ToLower(path.Ext(n.start))
	stem, isOwnKind := strings.CutSuffix(base, extension)
	switch {
	case base == "node_modules" || strings.HasPrefix(base, "."):
		return false
	case n.named[base] || strings.Contains(base, " ") && strings.Contains(n.texts, base):
		return true
	case extension == ".go": // a module is built whole
		_, err := os.Stat(filepath.Join(n.from, path.Dir(n.start), "go.mod"))
		return err == nil && (isOwnKind || base == "go.mod" || base == "go.sum")
	case isFolder || isOwnKind:
		return n.modules[stem] || n.named[stem] || base == "__init__.py" || base == "index.js" && path.Dir(name) != path.Dir(n.start)
	}
	return base == "package.json" && strings.HasSuffix(extension, "js")
}

func (n *neighbourhood) copy(name string) error {
	from, to := filepath.Join(n.from, name), filepath.Join(n.to, name)
	info, err := os.Stat(from)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular() || info.Size() > n.room: // opening a named pipe could wait for ever
		return fmt.Errorf("it is not an ordinary file of up to %d MiB", mostCopyBytes>>20)
	}
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	os.MkdirAll(filepath.Dir(to), 0o777)
	duplicate, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	size, err := io.Copy(duplicate, original)
	n.room -= size
	n.copied = append(n.copied, name)
	return cmp.Or(err, duplicate.Close())
}
