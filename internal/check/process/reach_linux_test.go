package process

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAPrivateFolderStaysOutOfReachWhenItIsNamedThroughALink(t *testing.T) {
	tools := resolved(t.TempDir())
	class, link := filepath.Join(tools, "class"), filepath.Join(t.TempDir(), "link")
	os.Mkdir(class, 0o777)
	os.Symlink(class, link)
	t.Setenv("PATH", tools)
	reaches := func(private ...string) bool {
		return slices.ContainsFunc(newReadList(Confinement{Private: private}).paths, func(folder string) bool { return contains(folder, class) })
	}
	if !reaches() || reaches(class) || reaches(link) {
		t.Errorf("it is reached when it is public: %t, private: %t, and private by a link: %t", reaches(), reaches(class), reaches(link))
	}
}

func TestOnlyTheDownloadIsLeftOutOfASystemFolder(t *testing.T) {
	const download, beside = "/usr/bin/env", "/usr/bin/head" // files that have their execute bits set
	r := newReadList(Confinement{Secret: []string{download}})
	if isWithin(resolved(download), r.paths) || !isWithin(resolved(beside), r.paths) {
		t.Errorf("it may read %v", r.paths)
	}
}

func TestTheRefusalToConfineNamesItsCause(t *testing.T) {
	for want, err := range map[string]error{
		"it is switched off":     whyNoLandlock(unix.EOPNOTSUPP, "6.8.0-generic"),
		"Linux 5.4, is too old":  whyNoLandlock(unix.ENOSYS, "5.4.0"),
		"Linux 4.19, is too old": whyNoLandlock(unix.ENOSYS, "4.19.0"),
		"is new enough":          whyNoLandlock(unix.ENOSYS, "5.13.0"),
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestAFolderThatIsNamedThroughALinkIsHiddenUnderBothNames(t *testing.T) {
	real, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	os.Symlink(real, link)
	h, err := NewHost(SystemWatcher(), Confinement{Secret: []string{link}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	if got := h.WithoutFolders(link + "/a.c and " + real + "/b.c"); got != "a.c and b.c" {
		t.Errorf("got %q", got)
	}
}
