package handin

// This file chooses one layout for a whole download, and sorts its files by student. Each file goes to a student, or
// is named as passed over.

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

// SheetName is that of the mark sheet. A folder that holds one, and no source, is the marks of an earlier run.
const SheetName = "marks.csv"

// These lie beside students' files, and are no student's.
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

// renamed gives an item's files, with another name for the item. With "" they move up out of its folder.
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

// layoutOf gives the first layout that fits some items, and its labels. It gives no labels if none fits.
func layoutOf(items []*item) (layout, map[*item]label) {
	for _, l := range layouts {
		labels := l.read(items)
		if len(labels) == 0 {
			continue
		}
		strays := lists.Filter(items, func(i *item) bool { return labels[i].key == "" && i.holdsProgram() })
		if !l.isWeak || len(strays) < len(labels) && isNumberedOnce(labels) {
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

// findStudents goes down through the folders that hold the whole class, but not into a lone student's.
func findStudents(items []*item, above string) (students []*item, passedOver []string) {
	for _, i := range lists.Filter(items, (*item).isEarlierMarks) {
		passedOver = append(passedOver, above+i.name)
	}
	items = lists.Filter(items, func(i *item) bool { return !i.isEarlierMarks() })
	holders := lists.Filter(items, func(i *item) bool { return i.isFolder || i.holdsProgram() })
	if _, labels := layoutOf(items); labels != nil || len(holders) != 1 || !holders[0].isFolder {
		return items, passedOver
	}
	inner, passedInside := findStudents(holders[0].inside(), above+holders[0].name+"/")
	isOneProject := slices.ContainsFunc(inner, func(i *item) bool { return !i.isFolder && build.IsHeader(i.name) })
	if _, labels := layoutOf(inner); labels == nil && (isOneProject || len(lists.Filter(inner, (*item).holdsProgram)) < 2) {
		return items, passedOver
	}
	for _, i := range lists.Filter(items, func(i *item) bool { return i != holders[0] }) {
		passedOver = append(passedOver, above+i.name)
	}
	return inner, append(passedOver, passedInside...)
}

// sort fills in a class from the files of its download.
func (c *Class) sort(files []file) error {
	var items []*item
	items, c.PassedOver = findStudents(itemsOf(files), "")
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
	if err := cmp.Or(doubtOneStudent(c.Works, chosen), doubtFolders(others, len(c.Works))); err != nil {
		return err
	}
	c.addPlain(others)
	slices.SortFunc(c.Works, func(a, b Work) int {
		return cmp.Or(cmp.Compare(a.sortKey(), b.sortKey()), cmp.Compare(a.Entry, b.Entry))
	})
	return nil
}

// sortKey puts a letter with an accent beside the plain one.
func (w Work) sortKey() string { return norm.NFD.String(strings.ToLower(w.Student)) }

const markAlone = "If it is one student's work, mark it without --class"

// doubtOneStudent refuses files that have Canvas's names only if they are all one student's, if several could be programs.
func doubtOneStudent(works []Work, chosen layout) error {
	if !chosen.isWeak || len(works) != 1 {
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

// doubtFolders refuses a download in which one folder or zip may hold several students.
func doubtFolders(items []*item, fromPlatform int) error {
	holders := lists.Filter(items, (*item).holdsProgram)
	isAlone := fromPlatform == 0 && len(holders) == 1 && !slices.ContainsFunc(items, func(i *item) bool { return i.isFolder })
	if isAlone && isArchive(holders[0].name) {
		return fmt.Errorf("it holds only %s, which may be a whole class. If so, give that file to --class. %s",
			words.Clip(holders[0].name), markAlone)
	}
	// Students' own folders share names such as src and final, and the students in two groups do not.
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

// addPlain takes each folder or program for a student. A loose document is one only if others handed in loose files too.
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
		case isOwned: // a report beside a program
			c.Works[owner].files = slices.Concat(c.Works[owner].files, i.files)
		case hasLooseWork && !teachersFile.MatchString(i.name) && !build.IsHeader(i.name):
			byName[w.Student] = len(c.Works)
			c.Works = append(c.Works, w)
		default:
			c.PassedOver = append(c.PassedOver, i.name)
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

// fromPlatform gives the files of one student's latest attempt their own names back.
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
