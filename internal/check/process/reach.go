package process

// This file works out what a confined program may read, besides its own files.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Confinement says how programs are kept from the user's files. The zero value keeps them from nothing.
type Confinement struct {
	IsOn bool
	// Private lists files and folders that must stay out of reach, even if they lie inside a tool's installation.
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
	private []string
	paths   []string
}

func newReach(private []string) *reach {
	r := new(reach)
	home, _ := os.UserHomeDir()
	for _, path := range append(slices.Clone(private), ".", home, filepath.Join(home, ".local", "share"), os.TempDir()) {
		r.private = append(r.private, resolved(path))
	}
	for _, pattern := range systemFiles {
		matches, _ := filepath.Glob(pattern)
		r.add(matches...)
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		r.addPrograms(folder)
	}
	for _, name := range folderVariables {
		r.add(filepath.SplitList(os.Getenv(name))...)
	}
	return r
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

// add takes files and folders whole. Of a folder that holds something private, it takes only the parts that an
// installation has.
func (r *reach) add(paths ...string) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil || !filepath.IsAbs(path) {
			continue
		}
		path = resolved(path)
		switch {
		case slices.ContainsFunc(r.paths, func(taken string) bool { return holds(taken, path) }):
		case !slices.ContainsFunc(r.private, func(private string) bool { return holds(path, private) }):
			r.paths = append(r.paths, path)
		default:
			r.addParts(path)
		}
	}
}

func (r *reach) addParts(folder string) {
	names := strings.Fields("bin sbin lib lib64 libexec include")
	if holds("/usr", folder) { // anywhere else, people keep their own files under these names
		names = append(names, "share", "local")
	}
	for _, name := range names {
		part := filepath.Join(folder, name)
		if info, err := os.Lstat(part); err == nil && info.IsDir() && isInstallation(folder) {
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
	r := reach{private: h.reach.private, paths: slices.Clone(h.reach.paths)}
	for _, path := range paths {
		for _, spelling := range []string{path, resolved(path)} {
			if folder := filepath.Dir(spelling); filepath.Base(folder) == "bin" {
				r.addPrograms(folder)
			}
		}
		r.add(path)
	}
	return r.paths[len(h.reach.paths):]
}
