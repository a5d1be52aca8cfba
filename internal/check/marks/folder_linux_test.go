package marks

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestAFullDiskLeavesNoFileThatIsCutShort(t *testing.T) {
	folder := t.TempDir()
	var usual syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual)
	syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: usual.Max})
	err := class.Save(folder)
	syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)
	if left, _ := os.ReadDir(folder); err == nil || !strings.HasPrefix(err.Error(), "cannot write in") || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}
