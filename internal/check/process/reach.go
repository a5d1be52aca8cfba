package process

// This file works out what a confined program may read, besides its own files.

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Confinement says which of the teacher's files are hidden from programs. With the zero value, programs are not
// confined.
type Confinement struct {
	IsOn bool
	// Secret lists files and folders of which no part can be read, wherever they lie: the download, and the marks.
	Secret []string
	// Private lists other paths that cannot be read, except for any tools that are installed inside them.
	Private []string
}

// systemFiles are the system's programs and libraries, and the settings that those read. The rest of /etc may hold secrets.
var systemFiles = strings.Fields(`/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store /gnu/store /snap
/proc /sys/devices/system /sys/fs/cgroup
/sys/kernel/mm /dev/random /dev/urandom /etc/ld.so.* /etc/ld-musl* /etc/passwd /etc/group /etc/nsswitch.conf /etc/localtime /etc/timezone
/etc/os-release /etc/terminfo /etc/inputrc /etc/java* /etc/python* /etc/perl /etc/php* /etc/mono /etc/clang /etc/crypto-policies
/etc/ssl/openssl.cnf /etc/ssl/certs /etc/pki/tls/openssl.cnf`)

// A readList is the list of paths that a confined program may read.
type readList struct {
	secret, private []string // private holds the secret ones too
	paths           []string
	named           []string // the teacher's paths that it was built from, both as written and with links resolved
}

func newReadList(c Confinement) *readList {
	r := new(readList)
	home, _ := os.UserHomeDir()
	for _, path := range slices.Concat(c.Secret, c.Private, []string{".", home, filepath.Join(home, ".local", "share"), os.TempDir()}) {
		r.private = append(r.private, resolved(path))
		r.noteName(path)
	}
	r.secret = r.private[:len(c.Secret)]
	for _, pattern := range systemFiles {
		matches, _ := filepath.Glob(pattern)
		r.add(matches...)
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		r.addPrograms(folder)
		r.noteName(folder)
	}
	for _, name := range folderVariables {
		for _, folder := range filepath.SplitList(Variable(name)) {
			r.add(folder)
			r.noteName(folder)
		}
	}
	return r
}

func (r *readList) noteName(path string) {
	full, _ := filepath.Abs(path)
	r.named = append(r.named, full, resolved(path))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isWithin(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return contains(folder, path) })
}

// resolved returns an absolute path with its symbolic links resolved. If the path does not exist yet, it resolves the
// part that does.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

// contains reports whether a path is the given folder, or lies inside it.
func contains(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}

// add allows reading of some files and folders. If a folder holds something private, it allows only the safe parts of
// that folder.
func (r *readList) add(paths ...string) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil || !filepath.IsAbs(path) {
			continue
		}
		path = resolved(path)
		switch {
		case isWithin(path, r.paths) || isWithin(path, r.secret):
		case !r.holdsPrivate(path):
			r.paths = append(r.paths, path)
		case isWithin(path, systemFiles) && !slices.Contains(r.private, path):
			r.addAllButPrivate(path)
		default:
			r.addInstallation(path)
		}
	}
}

func (r *readList) holdsPrivate(folder string) bool {
	return slices.ContainsFunc(r.private, func(private string) bool { return contains(folder, private) })
}

// addAllButPrivate allows everything in a system folder apart from the private paths. It skips symbolic links, which
// could lead anywhere.
func (r *readList) addAllButPrivate(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case entry.Type()&fs.ModeSymlink != 0:
		case r.holdsPrivate(path):
			r.add(path)
		default:
			r.paths = append(r.paths, path)
		}
	}
}

// addInstallation allows only the parts of a folder that belong to an installed tool, such as the bin and lib of a
// Python virtual environment.
func (r *readList) addInstallation(folder string) {
	if !isInstallation(folder) {
		return
	}
	for _, name := range strings.Fields("bin sbin lib lib64 libexec include pyvenv.cfg") {
		part := filepath.Join(folder, name)
		if info, err := os.Lstat(part); err == nil && info.Mode()&fs.ModeSymlink == 0 {
			r.add(part)
		}
	}
}

func isInstallation(folder string) bool {
	return slices.ContainsFunc([]string{"lib", "lib64", "libexec"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// addPrograms allows a folder of commands. If it is the bin folder of an installation, it allows that installation too.
func (r *readList) addPrograms(folder string) {
	if above := filepath.Dir(folder); slices.Contains([]string{"bin", "shims"}, filepath.Base(folder)) && isInstallation(above) {
		r.add(above)
	}
	r.add(folder)
}

// ReadAccess returns the extra paths that a confined command must be allowed to read in order to use some files or
// folders. For a tool, that is its whole installation. It also hides those folders in output.
func (h *Host) ReadAccess(paths ...string) []string {
	r := readList{secret: h.readable.secret, private: h.readable.private, paths: slices.Clone(h.readable.paths)}
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
			h.hider.add(path, resolved(path))
		}
		for _, spelling := range []string{path, resolved(path)} {
			if folder := filepath.Dir(spelling); filepath.Base(folder) == "bin" {
				r.addPrograms(folder)
			}
		}
		r.add(path)
	}
	return r.paths[len(h.readable.paths):]
}

// UnreadableVariable returns the first of some environment variables that names a folder which confined programs cannot
// read, or "".
func (h *Host) UnreadableVariable(variables []string) string {
	for _, name := range variables {
		for _, folder := range filepath.SplitList(Variable(name)) {
			if h.confines && isFolder(folder) && !isWithin(resolved(folder), h.readable.paths) {
				return name
			}
		}
	}
	return ""
}

// Confines reports whether programs are kept from the user's files.
func (h *Host) Confines() bool { return h.confines }
