package handin

// This file sorts the files of a download by student, from the names that each platform gives them.

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bombs/internal/board"
	"bombs/internal/check/build"
)

var (
	// Kim Lee_1234_assignsubmission_file_, which is a folder or is followed by the file's own name.
	moodleName = regexp.MustCompile(`^(?s)(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)$`)
	// leekim_LATE_1234_5678_bombs-1.c. The second number is the file's, and a link or a typed text has none.
	canvasName = regexp.MustCompile(`^(?s)(.+?)_(?i:(LATE)_)?(\d+)_(?:(\d+)_(.+)|(?:link|text)\.html)$`)
	sentAgain  = regexp.MustCompile(`^(?s)(.+)-(\d{1,2})(\.\w+)?$`)
	// These lie beside students' files, and are no student's.
	teachersFile = regexp.MustCompile(`(?i)^(readme|licen[cs]e|makefile$|blasto\d*\.(txt|out)$|index\.html$)|\.(csv|tsv|xlsx?|ods|json|md)$`)
)

func isFromPlatform(name string) bool {
	return moodleName.MatchString(name) || canvasName.MatchString(name)
}

func isProgram(name string) bool { return build.IsSource(name) || isArchive(name) }

// An item is a file or a folder at the top of a download, with all that is in it.
type item struct {
	name     string
	isFolder bool
	files    []file
}

func itemsOf(files []file) []*item {
	items := map[string]*item{}
	for _, f := range files {
		name := f.parts[0]
		if items[name] == nil {
			items[name] = &item{name: name}
		}
		items[name].isFolder = items[name].isFolder || f.isFolder || len(f.parts) > 1
		items[name].files = append(items[name].files, f)
	}
	return slices.SortedFunc(maps.Values(items), func(a, b *item) int { return cmp.Compare(a.name, b.name) })
}

// renamed gives an item's files, with another name for the item. With "" they move up out of its folder.
func (i *item) renamed(name string) (files []file) {
	for _, f := range i.files {
		if parts := append(splitPath(name), f.parts[1:]...); len(parts) > 0 {
			files = append(files, f.under(parts...))
		}
	}
	return files
}

// unwrap goes into a folder that holds the whole class, as zipping a folder gives, but not into a lone student's.
func unwrap(files []file) []*item {
	items := itemsOf(files)
	if len(items) != 1 || !items[0].isFolder || isFromPlatform(items[0].name) {
		return items
	}
	inner := unwrap(items[0].renamed(""))
	students := 0
	for _, i := range inner {
		switch {
		case isFromPlatform(i.name):
			return inner
		case build.IsHeader(i.name):
			return items
		case slices.ContainsFunc(i.files, func(f file) bool { return isProgram(f.name()) }):
			students++
		}
	}
	if students < 2 {
		return items
	}
	return inner
}

// sortByStudent takes a loose document for a student's only if other students handed in loose files too.
func sortByStudent(items []*item) (works []Work, passedOver []string) {
	var loose []*item
	var headers []file
	var hasLooseWork bool
	platform := map[[2]string][]*item{}
	for _, i := range items {
		switch {
		case isFromPlatform(i.name):
			name, id := whose(i.name)
			platform[[2]string{name, id}] = append(platform[[2]string{name, id}], i)
		case i.isFolder:
			works = append(works, Work{Student: i.name, Entry: i.name, files: i.renamed("")})
		case isProgram(i.name):
			works = append(works, i.asWork())
			hasLooseWork = true
		case build.IsHeader(i.name):
			headers = append(headers, i.files...)
		default:
			loose = append(loose, i)
		}
	}
	hasLooseWork = hasLooseWork || len(works)+len(platform) == 0
	for k, w := range works {
		if build.TakesHeaders(w.Entry) {
			works[k].files = slices.Concat(w.files, headers)
		}
	}
	for who, own := range platform {
		works = append(works, fromPlatform(who[0], who[1], own))
	}
	for _, i := range loose {
		w := i.asWork()
		switch {
		case slices.ContainsFunc(works, func(other Work) bool { return other.Student == w.Student }): // a report beside a program
		case hasLooseWork && !teachersFile.MatchString(i.name) && len(works) <= mostStudents:
			works = append(works, w)
		default:
			passedOver = append(passedOver, i.name)
		}
	}
	slices.SortFunc(works, func(a, b Work) int {
		return cmp.Or(cmp.Compare(a.sortKey(), b.sortKey()), cmp.Compare(a.Entry, b.Entry))
	})
	return works, passedOver
}

// sortKey puts a letter with an accent beside the plain one.
func (w Work) sortKey() string { return norm.NFD.String(strings.ToLower(w.Student)) }

func (i *item) asWork() Work {
	return Work{Student: strings.TrimSuffix(i.name, path.Ext(i.name)), Entry: i.name, files: i.files}
}

func whose(name string) (student, id string) {
	if match := moodleName.FindStringSubmatch(name); match != nil {
		return match[1], match[2]
	}
	match := canvasName.FindStringSubmatch(name)
	return match[1], match[3]
}

// A sending is one file from Canvas.
type sending struct {
	*item
	again, number int // the later of two has the higher
	late          bool
}

// fromPlatform gives a student's files their own names back. Of those that were sent again, it keeps the latest.
func fromPlatform(student, id string, items []*item) Work {
	w := Work{Student: student, ID: id, Entry: items[0].name}
	latest := map[string]sending{}
	for _, i := range items {
		if match := moodleName.FindStringSubmatch(i.name); match != nil {
			w.files = append(w.files, i.renamed(match[3])...)
			continue
		}
		match := canvasName.FindStringSubmatch(i.name)
		s, name := sending{item: i, late: match[2] != ""}, cmp.Or(match[5], "text.html")
		s.number, _ = board.Natural(match[4])
		if again := sentAgain.FindStringSubmatch(name); again != nil {
			name = again[1] + again[3]
			s.again, _ = board.Natural(again[2])
		}
		if old := latest[name]; cmp.Or(s.again-old.again, s.number-old.number) >= 0 {
			latest[name] = s
		}
	}
	for _, name := range slices.Sorted(maps.Keys(latest)) {
		w.files = append(w.files, latest[name].renamed(name)...)
		w.Late = w.Late || latest[name].late
	}
	return w
}
