package process

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAPrivateFolderStaysOutOfReachWhenItIsNamedThroughALink(t *testing.T) {
	tools := resolved(t.TempDir())
	class, link := filepath.Join(tools, "class"), filepath.Join(t.TempDir(), "link")
	os.Mkdir(class, 0o777)
	os.Symlink(class, link)
	t.Setenv("PATH", tools)
	reaches := func(private ...string) bool {
		return slices.ContainsFunc(newReach(private).paths, func(folder string) bool { return holds(folder, class) })
	}
	if !reaches() || reaches(class) || reaches(link) {
		t.Errorf("it is reached when it is public: %t, private: %t, and private by a link: %t", reaches(), reaches(class), reaches(link))
	}
}
