package process

// This file removes the names of the teacher's folders from a program's output, so that they never reach feedback. That
// is done before the output is wrapped on a screen or shortened, since either could split a name.

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// hiddenFolder replaces a folder that is printed by itself. A folder that is followed by a file's name is simply
// removed.
const hiddenFolder = "[folder]"

// standardFolder matches the folders that every machine has, which say nothing of the teacher.
var standardFolder = regexp.MustCompile(`^(/|/tmp|/etc(/.*)?|(/usr(/local)?)?(/(s?bin|lib(64|exec)?|include|share|games))?|\w:\\)$`)

// A hider knows every folder that the marker has given a program, or that holds the teacher's files. It is safe for
// concurrent use.
type hider struct {
	hostFolder string

	mu      sync.Mutex
	folders map[string]bool
	pattern *regexp.Regexp // matches any of the folders, or is nil if it must be compiled again
	roots   []string       // the outermost folders. A text that contains none of them cannot match the pattern
}

// add registers absolute paths, and every folder above each. For a file, only its folders are registered.
func (h *hider) add(paths ...string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			continue
		}
		if !isFolder(path) {
			path = filepath.Dir(path)
		}
		for path = filepath.Clean(path); !h.folders[path] && path != filepath.Dir(path); path = filepath.Dir(path) {
			if !standardFolder.MatchString(path) {
				h.folders[path] = true
				h.pattern = nil
			}
		}
	}
}

func (h *hider) compile() (pattern *regexp.Regexp, roots []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pattern != nil {
		return h.pattern, h.roots
	}
	// The random names inside the host's folder are removed too, so that every marking gives the same feedback.
	choices := []string{regexp.QuoteMeta(h.hostFolder) + `[/\\](?:run-\d+[/\\]` + WorkFolder + `\b|[\w-]+)`}
	h.roots = nil
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, folder := range slices.SortedFunc(maps.Keys(h.folders), longestFirst) {
		choices = append(choices, regexp.QuoteMeta(folder))
		if !h.folders[filepath.Dir(folder)] {
			h.roots = append(h.roots, folder)
		}
	}
	h.pattern = regexp.MustCompile(`(?:` + strings.Join(choices, "|") + `)[/\\]?`)
	return h.pattern, h.roots
}

func (h *hider) hide(text string) string {
	if !strings.ContainsAny(text, `/\`) {
		return text
	}
	pattern, roots := h.compile()
	if !slices.ContainsFunc(roots, func(root string) bool { return strings.Contains(text, root) }) {
		return text
	}
	var hidden strings.Builder
	done := 0
	for _, span := range pattern.FindAllStringIndex(text, -1) {
		found := text[span[0]:span[1]]
		isBeforeAName := strings.ContainsAny(found[len(found)-1:], `/\`)
		// A folder such as /mark must not be found in "reveal/mark".
		previous, _ := utf8.DecodeLastRuneInString(text[:span[0]])
		if strings.Count(strings.TrimSuffix(found, "/"), "/") == 1 && unicode.IsLetter(previous) {
			continue
		}
		hidden.WriteString(text[done:span[0]])
		if !isBeforeAName {
			hidden.WriteString(hiddenFolder)
		}
		done = span[1]
	}
	return hidden.String() + text[done:]
}

// WithoutFolders removes the teacher's folders from a text. The output of Run and of a Terminal has had this done
// already.
func (h *Host) WithoutFolders(text string) string { return h.hider.hide(text) }
