package process

// This file works out what a confined program may read, besides its own files.

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Confinement says how programs are kept from the user's files. The zero value keeps them from nothing.
type Confinement struct {
	IsOn bool
	// Secret lists files and folders of which no part can be read, wherever they lie: the download, and the marks.
	Secret []string
	// Private lists others that stay out of reach, except for any tools that are installed inside them.
	Private []string
}

// systemFiles are the system's programs and libraries, and the settings that those read. The rest of /etc may hold secrets.
var systemFiles = strings.Fields(`/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store /gnu/store /snap
/proc /sys/devices/system /sys/fs/cgroup
/sys/kernel/mm /dev/random /dev/urandom /etc/ld.so.* /etc/ld-musl* /etc/passwd /etc/group /etc/nsswitch.conf /etc/localtime /etc/timezone
/etc/os-release /etc/terminfo /etc/inputrc /etc/java* /etc/python* /etc/perl /etc/php* /etc/mono /etc/clang /etc/crypto-policies
/etc/ssl/openssl.cnf /etc/ssl/certs /etc/pki/tls/openssl.cnf`)

// A reach is a list of what may be read.
type reach struct {
	secret, private []string // private holds the secret ones too
	paths           []string
	named           []string // the teacher's paths that it was made from, as they were spelt and without links
}

func newReach(c Confinement) *reach {
	r := new(reach)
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

func (r *reach) noteName(path string) {
	full, _ := filepath.Abs(path)
	r.named = append(r.named, full, resolved(path))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isWithin(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return holds(folder, path) })
}

// resolved gives the full path with no links in it. Of a path that does not exist yet, only the start is resolved.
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

func holds(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}

// add takes files and folders whole, unless they hold something private.
func (r *reach) add(paths ...string) {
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

func (r *reach) holdsPrivate(folder string) bool {
	return slices.ContainsFunc(r.private, func(private string) bool { return holds(folder, private) })
}

// addAllButPrivate is for one of the system's folders. It follows no link, which could lead anywhere.
func (r *reach) addAllButPrivate(folder string) {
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

// addInstallation takes only the parts of a folder that an installed tool has, such as a Python virtual environment.
func (r *reach) addInstallation(folder string) {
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

// addPrograms takes a folder of programs, and the installation round it if it has one.
func (r *reach) addPrograms(folder string) {
	if above := filepath.Dir(folder); slices.Contains([]string{"bin", "shims"}, filepath.Base(folder)) && isInstallation(above) {
		r.add(above)
	}
	r.add(folder)
}

// Reachable gives what a command must be let read in order to use some files or folders. For a program, that is the
// whole of its installation.
func (h *Host) Reachable(paths ...string) []string {
	r := reach{secret: h.reach.secret, private: h.reach.private, paths: slices.Clone(h.reach.paths)}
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
	return r.paths[len(h.reach.paths):]
}

// Withheld returns the first of some variables that names a folder which programs are kept from, or "".
func (h *Host) Withheld(variables []string) string {
	for _, name := range variables {
		for _, folder := range filepath.SplitList(Variable(name)) {
			if h.confines && isFolder(folder) && !isWithin(resolved(folder), h.reach.paths) {
				return name
			}
		}
	}
	return ""
}

// Confines reports whether programs are kept from the user's files.
func (h *Host) Confines() bool { return h.confines }
