package build

// This file gathers the files that are put in a program's folder for each run.

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"bombs/internal/check/process"
	"bombs/internal/lists"
)

// These limit the data files that are copied for every run. Less is allowed for files that the source never names.
const (
	mostDataFiles  = 100
	mostNamedBytes = 8 << 20
	mostOtherBytes = 256 << 10
)

var quoted = regexp.MustCompile(`"([^"\n]+\.\w+)"|'([^'\n]+\.\w+)'`)

// Paths holds the string literals in a program that may be paths. Each is listed under its file name, in lower case.
type Paths map[string][]string

// Paths searches the whole text of a program, which is slow for a large executable.
func (p Program) Paths() Paths {
	paths := Paths{}
	for _, match := range quoted.FindAllStringSubmatch(p.Text, -1) {
		text := strings.ReplaceAll(match[1]+match[2], `\\`, `\`)
		paths.Add(text)
	}
	return paths
}

// Add adds a path, which may have the backslashes of Windows.
func (p Paths) Add(path string) { p[fileOf(path)] = append(p[fileOf(path)], path) }

// To lists the paths that end in a file's name, in any letter case.
func (p Paths) To(name string) []string { return slices.Clone(p[fileOf(name)]) }

func fileOf(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

// IsLocal reports whether a path stays inside the folder that a program runs in, or the one above, on any system.
func IsLocal(path string) bool {
	return filepath.IsLocal(strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "../")) && !strings.Contains(path, ":")
}

// Start returns the path of the program's main file, inside the folder of a run.
func (p Program) Start() string { return filepath.Join(process.Here, path.Base(p.Sources[0])) }

// fromStart returns a file's path relative to the folder of the main file.
func (p Program) fromStart(name string) string {
	relative, _ := filepath.Rel(path.Dir(p.Sources[0]), name)
	return filepath.ToSlash(relative)
}

// withOwnFiles returns a command that starts in a copy of the program's own folder. Small data files are copied afresh
// for each run. Source files and large files are hard links, which are quick to make. A command that already has links
// is a compiled one, and gets no source files.
func (p Program) withOwnFiles(c process.Command) process.Command {
	c.Folder = path.Dir(p.Sources[0])
	c.Files = p.dataFiles()
	for name := range c.Links {
		delete(c.Files, name)
	}
	linked := slices.Clone(p.Data)
	if c.Links == nil {
		linked = slices.Concat(p.Sources, p.Others, linked)
		delete(c.Files, path.Base(p.Sources[0]))
	}
	c.Links = maps.Collect(maps.All(c.Links))
	for _, name := range linked[:min(len(linked), mostSources+mostDataFiles)] {
		place := p.fromStart(name)
		if _, isCopied := c.Files[place]; !isCopied {
			c.Links[place] = cmp.Or(c.Links[place], p.path(name))
		}
	}
	c.Shared = map[string]string{}
	for name, folder := range p.Packages {
		c.Shared[p.fromStart(name)] = folder
	}
	return c
}

// dataFiles returns the text of the data files in the work, under every path by which the program may open them. That
// is the path from its own folder, from each folder above, and as its source spells it, since Windows ignores letter
// case.
func (p Program) dataFiles() map[string]string {
	names := slices.Clone(p.Data)
	slices.SortStableFunc(names, func(a, b string) int { return sharedFolders(b, p.Sources[0]) - sharedFolders(a, p.Sources[0]) })
	files := map[string]string{}
	paths := sync.OnceValue(p.Paths)
	room := map[bool]int64{true: mostNamedBytes, false: mostOtherBytes}
	for _, name := range names {
		spellings := lists.Filter(paths().To(name), IsLocal)
		isNamed := len(spellings) > 0
		info, err := os.Stat(p.path(name))
		if err != nil || info.Size() > room[isNamed] || !isNamed && len(files) >= mostDataFiles {
			continue
		}
		room[isNamed] -= info.Size()
		data, _ := os.ReadFile(p.path(name))
		parts := strings.Split(name, "/")
		for depth := range min(sharedFolders(name, p.Sources[0]), len(parts)-1) + 1 {
			spellings = append(spellings, path.Join(parts[depth:]...))
		}
		for _, spelling := range append(spellings, p.fromStart(name)) {
			spelling = path.Clean(spelling)
			files[spelling] = cmp.Or(files[spelling], string(data))
		}
	}
	return files
}
