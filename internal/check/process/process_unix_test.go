//go:build unix

package process

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func newHost(t *testing.T, watcher Watcher) *Host {
	host, err := NewHost(watcher, Confinement{IsOn: WhyUnconfinable() == nil})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	return host
}

// A file that may not be run gives the same error as any file does on a disk that is mounted with noexec.
func TestATemporaryFolderThatRunsNothingIsNamedAsTheCause(t *testing.T) {
	host := newHost(t, SystemWatcher())
	path := filepath.Join(host.Folder, "trial") // the name that the host tries the folder with
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := host.Run(Command{Path: path}, WorkTime)
	if err == nil || err.Error() != "programs cannot be run from the temporary folder; set TMPDIR to a folder where they can" {
		t.Errorf("got %v", err)
	}
}

func TestRunningOutOfTerminalsSaysSo(t *testing.T) {
	host := newHost(t, SystemWatcher())
	var limit syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max})
	_, err := host.Open(Command{}, nil)
	syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
	if err == nil || !strings.HasPrefix(err.Error(), "no pseudo-terminal could be opened") || !strings.HasSuffix(err.Error(), "close some terminal windows, and try again") {
		t.Errorf("got %v", err)
	}
}

func TestNothingStartsOnceTheHostIsClosed(t *testing.T) {
	host := newHost(t, SystemWatcher())
	host.Close()
	if _, err := host.Run(Command{Path: "/bin/sh"}, WorkTime); err == nil || err.Error() != "the marking was stopped" {
		t.Errorf("got %v", err)
	}
}
