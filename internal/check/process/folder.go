package process

// This file creates the folder of one run, and its environment.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WorkFolder is the name of the folder that holds a run's files. It lies inside the run's home.
const WorkFolder = "work"

// These are placeholders for a command's path, arguments and environment. Here becomes the folder that the run starts
// in, and Home becomes its home.
const (
	Here = "\x00here"
	Home = "\x00home"
)

// These are the only environment variables of the teacher's that a program gets. Compilers and interpreters need them.
var (
	folderVariables = strings.Fields(`CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH SDKROOT DEVELOPER_DIR
JAVA_HOME CLASSPATH PYTHONPATH NODE_PATH GOROOT TERMINFO`)
	otherVariables = strings.Fields(`PATH CC CXX PYENV_VERSION SYSTEMROOT COMSPEC PATHEXT`)
)

func baseEnvironment() []string {
	environment := []string{"PWD=" + Here, "USER=student", "LOGNAME=student", "USERNAME=student", "SHELL=/bin/sh", "LANG=C.UTF-8"}
	for _, name := range strings.Fields("HOME USERPROFILE TMPDIR TMP TEMP BOMBS_HOME") {
		environment = append(environment, name+"="+Home)
	}
	for _, name := range append(folderVariables, otherVariables...) {
		if value := Variable(name); value != "" {
			environment = append(environment, name+"="+value)
		}
	}
	return environment
}

// Variable returns the value of one of the teacher's environment variables. Any folders in it are made absolute, since
// a program runs in another folder.
func Variable(name string) string {
	if !slices.Contains(folderVariables, name) {
		return os.Getenv(name)
	}
	folders := filepath.SplitList(os.Getenv(name))
	for i, folder := range folders {
		if folder != "" {
			folders[i], _ = filepath.Abs(folder)
		}
	}
	return strings.Join(folders, string(os.PathListSeparator))
}

// NewFolder makes a fresh folder that holds the given files, by name.
func (h *Host) NewFolder(files map[string]string) (string, error) {
	folder, err := os.MkdirTemp(h.Folder, "files-")
	if err == nil {
		err = writeFiles(folder, files)
	}
	return folder, h.diskFault(err)
}

func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := makeParent(folder, path); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
			return err
		}
	}
	return nil
}

// makeParent creates the folder that holds a path, unless that is the given folder, which exists already.
func makeParent(folder, path string) error {
	if filepath.Dir(path) == folder {
		return nil
	}
	return os.MkdirAll(filepath.Dir(path), 0o777)
}

// makeRunFolder creates a run's home, and the folder inside it that the run starts in.
func (h *Host) makeRunFolder(c Command) (home, here string, err error) {
	home, err = os.MkdirTemp(h.Folder, "run-")
	if err != nil {
		return "", "", h.diskFault(err)
	}
	here = filepath.Join(home, WorkFolder, c.Folder)
	if err := fill(here, c); err != nil {
		defer Remove(home)
		return "", "", h.diskFault(err)
	}
	return home, here, nil
}

func fill(folder string, c Command) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if err := writeFiles(folder, c.Files); err != nil {
		return err
	}
	if err := linkAll(os.Link, folder, c.Links); err != nil {
		return err
	}
	return linkAll(os.Symlink, folder, c.Shared)
}

// linkAll creates a link for each entry. It skips a name that exists already.
func linkAll(link func(original, path string) error, folder string, originals map[string]string) error {
	for name, original := range originals {
		path := filepath.Join(folder, name)
		err := makeParent(folder, path)
		if err == nil {
			err = link(original, path)
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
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
