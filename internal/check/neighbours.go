package check

// This file copies a program that was given as a single file. It also copies the files that the program mentions by
// name, from its own folder and below. It copies no others, since they may be the teacher's or a classmate's.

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

// A fileCopier copies one such program, and keeps track of what it has copied.
type fileCopier struct {
	from, to    string
	excluded    map[string]bool // the real paths of the marks, and of the other programs on the command line
	isGoPackage bool            // every Go file in the folder is part of this program
	start       string          // the name of the program's own file
	named       map[string]bool // the file and folder names that its source mentions, in lower case
	texts       string          // all its source in lower case, which is searched for names that contain spaces
	modules     map[string]bool // the words on its import lines
	copied      []string
	room        int64
}

// copyLone copies a single source file into a folder, with the neighbouring files that it needs, and returns the copied
// program. If the source mentions "../", it also returns a note that nothing was copied from there.
func (m *Marker) copyLone(file, folder string) (p build.Program, note string, err error) {
	n := &fileCopier{from: filepath.Dir(file), to: folder, start: filepath.Base(file), excluded: m.excluded, room: mostCopyBytes}
	n.named = map[string]bool{}
	n.modules = map[string]bool{}
	n.read(file)
	n.isGoPackage = extensionOf(file) == ".go" && n.isOnlyGoProgram()
	if err := n.copy(n.start); err != nil {
		return p, "", fmt.Errorf("the file %s cannot be copied (%w)", path.Base(n.start), textfile.Cause(err))
	}
	for before := 0; before < len(n.copied); {
		before = len(n.copied)
		n.gather(".")
	}
	p = loneFile(folder, n.start, n.copied)
	const packages = "node_modules"
	if info, err := os.Stat(filepath.Join(n.from, packages)); err == nil && info.IsDir() && strings.HasSuffix(extensionOf(file), "js") {
		p.Packages = map[string]string{packages: filepath.Join(n.from, packages)}
	}
	if build.IsSource(file) && strings.Contains(n.texts, "../") {
		note = "A file that is marked by itself gets nothing from the folder above its own. If it needs that, mark the whole folder."
	}
	return p, note, nil
}

// isOnlyGoProgram reports whether the folder is a Go module with no other main function.
func (n *fileCopier) isOnlyGoProgram() bool {
	entries, _ := os.ReadDir(n.from)
	isModule := false
	for _, entry := range entries {
		isModule = isModule || entry.Name() == "go.mod"
		if extensionOf(entry.Name()) != ".go" || entry.Name() == n.start {
			continue
		}
		if text, _ := build.ReadSource(filepath.Join(n.from, entry.Name())); build.IsGoMain(text) {
			return false
		}
	}
	return isModule
}

// realPath returns a full path with its symbolic links resolved, or "" if there is no such file.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	real, _ := filepath.EvalSymlinks(path)
	return real
}

// mayTake reports whether a file may be copied. It may not if it is excluded, or is a link that leads out of the
// program's folder.
func (n *fileCopier) mayTake(name string) bool {
	real := realPath(filepath.Join(n.from, name))
	inside, err := filepath.Rel(realPath(n.from), real)
	return err == nil && filepath.IsLocal(inside) && !n.excluded[real]
}

// read records the names that a source file mentions. A word counts as a name if it has a dot, is in quotation marks,
// or is part of a path.
func (n *fileCopier) read(file string) {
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

// gather copies the wanted files of a folder. It skips one that cannot be copied, since the program could not have used
// it either.
func (n *fileCopier) gather(folder string) {
	entries, _ := os.ReadDir(filepath.Join(n.from, folder))
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case len(n.copied) >= mostNeighbours || slices.Contains(n.copied, name) || !n.isWanted(name, entry.IsDir()) || !n.mayTake(name):
		case entry.IsDir():
			n.gather(name)
		case n.copy(name) == nil && (build.IsSource(name) || build.IsHeader(name) || path.Ext(name) == path.Ext(n.start)):
			n.read(filepath.Join(n.to, name))
		}
	}
}

func (n *fileCopier) isWanted(name string, isFolder bool) bool {
	base := strings.ToLower(path.Base(name))
	extension := extensionOf(n.start)
	stem, isOwnKind := strings.CutSuffix(base, extension)
	switch {
	case base == "node_modules" || strings.HasPrefix(base, "."):
		return false
	case n.named[base] || strings.Contains(base, " ") && strings.Contains(n.texts, base):
		return true
	case extension == ".go":
		isVendored := n.isGoPackage && strings.HasPrefix(name+"/", "vendor/")
		return isVendored || base == "go.mod" || base == "go.sum" || isOwnKind && (n.isGoPackage || path.Dir(name) != ".")
	case isFolder || isOwnKind:
		return n.modules[stem] || n.named[stem] || base == "__init__.py" || base == "index.js" && path.Dir(name) != "."
	}
	return base == "package.json" && strings.HasSuffix(extension, "js")
}

func (n *fileCopier) copy(name string) error {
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
	closeErr := duplicate.Close()
	return cmp.Or(err, closeErr)
}
