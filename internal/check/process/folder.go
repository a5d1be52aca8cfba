package process

// This file lays out the folder of one run, and gives the run its environment.

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// WorkFolder is the name of the folder that holds a run's files. The folder above it is the run's own too, and is
// its home and its temporary folder.
const WorkFolder = "work"

// In a command's path, arguments and environment, these stand for the folder that it starts in, and for its home.
const (
	Here = "\x00here"
	Home = "\x00home"
)

// The teacher's variables that tools need. A program is given no others.
var (
	folderVariables = strings.Fields(`CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH SDKROOT DEVELOPER_DIR
JAVA_HOME CLASSPATH PYTHONPATH NODE_PATH GOROOT TERMINFO`)
	otherVariables = strings.Fields(`PATH CC CXX PYENV_VERSION SYSTEMROOT COMSPEC PATHEXT`)
)

func baseEnvironment() []string {
	environment := []string{"PWD=" + Here, "USER=student", "LOGNAME=student", "USERNAME=student"}
	for _, name := range strings.Fields("HOME USERPROFILE TMPDIR TMP TEMP BOMBS_HOME") {
		environment = append(environment, name+"="+Home)
	}
	for _, name := range append(folderVariables, otherVariables...) {
		if value := os.Getenv(name); value != "" {
			environment = append(environment, name+"="+value)
		}
	}
	return environment
}

// NewFolder makes a fresh folder that holds the given files, by name.
func (h *Host) NewFolder(files map[string]string) (string, error) {
	folder, err := os.MkdirTemp(h.Folder, "files-")
	return folder, diskFault(cmp.Or(err, writeFiles(folder, files)))
}

func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := cmp.Or(makeRoomFor(folder, path), os.WriteFile(path, []byte(text), 0o777)); err != nil {
			return err
		}
	}
	return nil
}

func makeRoomFor(folder, path string) error {
	if filepath.Dir(path) == folder {
		return nil
	}
	return os.MkdirAll(filepath.Dir(path), 0o777)
}

// layOut makes a run's home, and the folder inside it that the run starts in.
func (h *Host) layOut(c Command) (home, here string, err error) {
	home, err = os.MkdirTemp(h.Folder, "run-")
	if err != nil {
		return "", "", diskFault(err)
	}
	here = filepath.Join(home, WorkFolder, c.Folder)
	err = cmp.Or(os.MkdirAll(here, 0o777), writeFiles(here, c.Files))
	for name, original := range c.Links {
		err = cmp.Or(err, link(os.Link, original, here, name))
	}
	for name, original := range c.Shared {
		err = cmp.Or(err, link(os.Symlink, original, here, name))
	}
	return home, here, diskFault(err)
}

func link(create func(original, path string) error, original, folder, name string) error {
	path := filepath.Join(folder, name)
	err := cmp.Or(makeRoomFor(folder, path), create(original, path))
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// Remove removes a folder, even if a program has made some of it read-only.
func Remove(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(folder)
}

// hostPrefix starts the name of a host's folder.
const hostPrefix = "bombs-check-"

// folders matches the folders of a full path. One in a host's folder ends where the names are a student's, and
// any other has its first folder as the group.
var folders = regexp.MustCompile(`[^\s"'(]*` + hostPrefix + `\d+.(?:run-\d+.` + WorkFolder + `\b|[\w-]+)[/\\]?` +
	`|((?:\b[A-Z]:\\|\B/)[^/\\\s"']+)[/\\](?:[^/\\\s"']+[/\\])*`)

// WithoutFolders takes this machine's folders out of a text. They mean nothing to a student, and some differ in every run.
func WithoutFolders(text string) string {
	return folders.ReplaceAllStringFunc(text, func(found string) string {
		first := folders.FindStringSubmatch(found)[1]
		if _, err := os.Stat(first); first != "" && err != nil {
			return found
		}
		return ""
	})
}
