package handin

// This file chooses one layout for a whole download, and groups its files by student. Every file either goes to a
// student or is listed as skipped.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bombs/internal/check/build"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// SheetName is the file name of the mark sheet. A folder that has this file and no source is the output of an earlier
// marking.
const SheetName = "marks.csv"

// teachersFile matches files that may lie beside the students' files, but belong to no student.
var teachersFile = regexp.MustCompile(`(?i)^(readme|licen[cs]e|makefile$|blasto\d*\.(txt|out)$|index\.html$|\.[^. ]*$)|` +
	`\.(csv|tsv|xlsx?|ods|json|md)$`)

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

// renamed returns an item's files, with the item's name replaced in each path. With "", the files move up out of its
// folder.
func (i *item) renamed(name string) (files []file) {
	for _, f := range i.files {
		if parts := append(splitPath(name), f.parts[1:]...); len(parts) > 0 {
			files = append(files, f.under(parts...))
		}
	}
	return files
}

func (i *item) holds(wanted func(name string) bool) bool {
	return slices.ContainsFunc(i.files, func(f file) bool { return !f.isFolder && wanted(f.name()) })
}

func (i *item) holdsProgram() bool { return i.holds(isProgram) }

func (i *item) isEarlierMarks() bool {
	return i.holds(func(name string) bool { return name == path.Join(i.name, SheetName) }) && !i.holds(build.IsSource)
}

func (i *item) inside() []*item { return itemsOf(i.renamed("")) }

// layoutOf returns the first layout that fits some items, and their labels. The labels are nil if no platform's layout
// fits.
func layoutOf(items []*item) (layout, map[*item]label) {
	for _, l := range layouts {
		labels := l.read(items)
		if len(labels) == 0 {
			continue
		}
		strays := lists.Filter(items, func(i *item) bool { return labels[i].key == "" && i.holdsProgram() })
		if !l.isAmbiguous || len(strays) < len(labels) && isNumberedOnce(labels) {
			return l, labels
		}
	}
	return layout{name: "a plain download, with a folder or a file for each student"}, nil
}

// isNumberedOnce reports whether each item is a file with a number of its own, as Canvas's are.
func isNumberedOnce(labels map[*item]label) bool {
	seen := map[string]bool{}
	for i, l := range labels {
		if i.isFolder || l.number != "" && seen[l.number] {
			return false
		}
		seen[l.number] = true
	}
	return true
}

// findStudents returns the items that are students' work, and the names that it skipped. If the whole class is inside
// one folder, it goes into that folder. It does not go into the folder of a class's only student.
func findStudents(items []*item, above string) (students []*item, skipped []string) {
	for _, i := range lists.Filter(items, (*item).isEarlierMarks) {
		skipped = append(skipped, above+i.name)
	}
	items = lists.Filter(items, func(i *item) bool { return !i.isEarlierMarks() })
	holders := lists.Filter(items, func(i *item) bool { return i.isFolder || i.holdsProgram() })
	if _, labels := layoutOf(items); labels != nil || len(holders) != 1 || !holders[0].isFolder {
		return items, skipped
	}
	inner, skippedInside := findStudents(holders[0].inside(), above+holders[0].name+"/")
	isOneProject := slices.ContainsFunc(inner, func(i *item) bool { return !i.isFolder && build.IsHeader(i.name) })
	if _, labels := layoutOf(inner); labels == nil && (isOneProject || len(lists.Filter(inner, (*item).holdsProgram)) < 2) {
		return items, skipped
	}
	for _, i := range lists.Filter(items, func(i *item) bool { return i != holders[0] }) {
		skipped = append(skipped, above+i.name)
	}
	return inner, append(skipped, skippedInside...)
}

// sort fills in a class from the files of its download.
func (c *Class) sort(files []file) error {
	var items []*item
	items, c.Skipped = findStudents(itemsOf(files), "")
	chosen, labels := layoutOf(items)
	c.Layout = chosen.name
	byKey := map[string][]*item{}
	for _, i := range items {
		byKey[labels[i].key] = append(byKey[labels[i].key], i)
	}
	others := byKey[""]
	delete(byKey, "")
	for _, own := range byKey {
		c.Works = append(c.Works, fromPlatform(own, labels))
	}
	if err := cmp.Or(checkNotAmbiguous(c.Works, chosen), checkNoGroupFolders(others, len(c.Works))); err != nil {
		return err
	}
	c.addPlain(others)
	slices.SortFunc(c.Works, func(a, b Work) int {
		return cmp.Or(cmp.Compare(a.sortKey(), b.sortKey()), cmp.Compare(a.Entry, b.Entry))
	})
	return nil
}

// sortKey orders names so that a letter with an accent sorts beside the plain letter.
func (w Work) sortKey() string { return norm.NFD.String(strings.ToLower(w.Student)) }

const markAlone = "If it is one student's work, mark it without --class"

// checkNotAmbiguous returns an error if the names fit Canvas's layout, but give all the files to one student, and
// several of them could be whole programs. They may really be one file for each student.
func checkNotAmbiguous(works []Work, chosen layout) error {
	if !chosen.isAmbiguous || len(works) != 1 {
		return nil
	}
	mayStart := func(f file) bool {
		return isProgram(f.name()) && (!build.IsC(f.name()) || strings.Contains(f.start(), "main"))
	}
	if first := slices.IndexFunc(works[0].files, mayStart); first < 0 || !slices.ContainsFunc(works[0].files[first+1:], mayStart) {
		return nil
	}
	return errors.New("its files may be one student's from Canvas, or a file for each student. " +
		markAlone + ". If not, put each in a folder of its own")
}

// checkNoGroupFolders returns an error if one folder or zip in the download may hold several students.
func checkNoGroupFolders(items []*item, fromPlatform int) error {
	holders := lists.Filter(items, (*item).holdsProgram)
	isAlone := fromPlatform == 0 && len(holders) == 1 && !slices.ContainsFunc(items, func(i *item) bool { return i.isFolder })
	if isAlone && isArchive(holders[0].name) {
		return fmt.Errorf("it holds only %s, which may be a whole class. If so, give that file to --class. %s",
			words.Clip(holders[0].name), markAlone)
	}
	// The folders inside different students' work share names, such as src. The folders of students inside two tutor
	// groups do not.
	names := map[string]int{}
	for _, i := range holders {
		for _, inner := range lists.Filter(i.inside(), (*item).holdsProgram) {
			names[strings.ToLower(inner.name)]++
		}
	}
	isGroup := func(i *item) bool {
		inside := lists.Filter(i.inside(), (*item).holdsProgram)
		isStudent := func(inner *item) bool {
			return (inner.isFolder || isArchive(inner.name)) && names[strings.ToLower(inner.name)] == 1
		}
		return len(inside) > 1 && len(lists.Filter(inside, isStudent)) == len(inside)
	}
	groups := lists.Filter(holders, func(i *item) bool { return holdsDownload(i.inside()) })
	if len(groups) == 0 && len(lists.Filter(holders, isGroup)) == len(holders) {
		groups = holders
	}
	if len(groups) == 0 {
		return nil
	}
	return fmt.Errorf("its folder %s may hold several students. If so, give that folder to --class. %s",
		words.Clip(groups[0].name), markAlone)
}

// holdsDownload reports whether a platform has named some items as those of several students.
func holdsDownload(items []*item) bool {
	_, labels := layoutOf(items)
	keys := map[string]bool{}
	for _, l := range labels {
		keys[l.key] = true
	}
	return len(keys) > 1
}

// addPlain adds the items that no platform has named. Each folder or program is one student. A document outside any
// folder counts as a student only if programs were handed in that way too.
func (c *Class) addPlain(items []*item) {
	isLoose := func(i *item) bool { return !i.isFolder && !isProgram(i.name) }
	headers := lists.Filter(items, func(i *item) bool { return isLoose(i) && build.IsHeader(i.name) })
	hasLooseWork, headersUsed := false, false
	byName := map[string]int{}
	for _, i := range lists.Filter(items, func(i *item) bool { return !isLoose(i) }) {
		w := i.asWork()
		hasLooseWork = hasLooseWork || !i.isFolder
		if !i.isFolder && build.IsC(i.name) {
			for _, header := range headers {
				w.files = slices.Concat(w.files, header.files)
			}
			headersUsed = true
		}
		byName[w.Student] = len(c.Works)
		c.Works = append(c.Works, w)
	}
	hasLooseWork = hasLooseWork || len(c.Works) == 0
	for _, i := range lists.Filter(items, isLoose) {
		w := i.asWork()
		owner, isOwned := byName[w.Student]
		switch {
		case build.IsHeader(i.name) && headersUsed:
		case isOwned: // a document with the same name as a program belongs to that student
			c.Works[owner].files = slices.Concat(c.Works[owner].files, i.files)
		case hasLooseWork && !teachersFile.MatchString(i.name) && !build.IsHeader(i.name):
			byName[w.Student] = len(c.Works)
			c.Works = append(c.Works, w)
		default:
			c.Skipped = append(c.Skipped, i.name)
		}
	}
}

func (i *item) asWork() Work {
	if i.isFolder {
		return Work{Student: i.name, Entry: i.name, files: i.renamed("")}
	}
	return Work{Student: cmp.Or(strings.TrimSuffix(i.name, path.Ext(i.name)), i.name), Entry: i.name, files: i.files}
}

var emptyPage = regexp.MustCompile(`<body>\s*</body>`)

// fromPlatform builds one student's Work from the items that a platform has named. It keeps only the latest attempt,
// and restores the files' own names.
func fromPlatform(items []*item, labels map[*item]label) (w Work) {
	attempts := map[string]bool{}
	for _, i := range items {
		attempts[labels[i].attempt] = true
		if l := labels[i]; w.Student == "" {
			w.Student, w.ID = l.student, l.id
		}
	}
	w.Student = cmp.Or(w.Student, w.ID)
	latest := slices.Max(slices.Collect(maps.Keys(attempts)))
	if len(attempts) > 1 {
		w.Note = fmt.Sprintf("It was sent %d times. The latest, of %s, was marked, and the rest were skipped.", len(attempts), latest)
	}
	items = lists.Filter(items, func(i *item) bool { return labels[i].attempt == latest })
	// Canvas shows feedback under the name of one of the student's files, so that should be source.
	w.Entry = slices.Concat(lists.Filter(items, func(i *item) bool { return i.holds(build.IsSource) }), items)[0].name
	var own []label
	for _, i := range items {
		own = append(own, labels[i])
	}
	for k, i := range items {
		w.Late = w.Late || own[k].late
		for _, place := range placesFor(own[k], own) {
			if place != receipt {
				w.files = append(w.files, i.renamed(place)...)
			}
		}
	}
	// Moodle writes this page for everyone, if online text is allowed at all.
	w.files = slices.DeleteFunc(w.files, func(f file) bool { return f.name() == onlineText && emptyPage.MatchString(f.start()) })
	return w
}
