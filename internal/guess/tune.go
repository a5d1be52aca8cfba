package guess

import (
	"os"
	"reflect"
	"strconv"
	"strings"
)

var P = struct {
	MaxMissing, TwinSum, Watcher, Cut, Cut0, Rescue, MaxStrays, MaxCand, Progress, Many, Enough, Next, Second, Layouts, EndSteps float64
}{2, 1, 1, 0.9, 0.8, 0.9, 5, 30, 0.04, 0.03, 3, 1, 0.2, 1000, 2e6}

func init() {
	for _, kv := range strings.Fields(os.Getenv("TUNE")) {
		k, v, _ := strings.Cut(kv, "=")
		f, _ := strconv.ParseFloat(v, 64)
		reflect.ValueOf(&P).Elem().FieldByName(k).SetFloat(f)
	}
}
