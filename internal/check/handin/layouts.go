package handin

// This file is the table of layouts. Each row recognises the top-level names in one platform's downloads.

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bombs/internal/check/build"
	"bombs/internal/lists"
)

// A label is what a platform's name for a file or a folder says about it.
type label struct {
	key     string // it is the same for all of one student's items, and for no other's
	student string
	id      string
	late    bool
	file    string // the student's own name for the file, or "" for a folder of the student's files
	number  string // the platform's number for this one file
	attempt string // when it was sent, if the platform exports every attempt. A later one sorts later.
}

// A layout is how one platform names a download's files.
type layout struct {
	name     string
	platform Platform
	// readings returns every way that one name can be parsed. It is needed only for a layout that marks can be handed
	// back to.
	readings func(name string) []label
	// read returns the label of each item whose name fits this layout.
	read func(items []*item) map[*item]label
	// isAmbiguous says that an ordinary file could have such a name by chance. The layout is then chosen only if most
	// of the download fits it.
	isAmbiguous bool
}

// Moodle's names are known from downloads that versions 4.4 and 4.5 wrote, and its flat form was made up to match.
// Canvas's are known from its source, and Blackboard's and Brightspace's from public tools that read their downloads.
var layouts = []layout{
	{name: "a Moodle download", read: byPattern(moodleName, moodleLabel),
		platform: Moodle, readings: oneReading(moodleName, moodleLabel)},
	{name: "a Blackboard download", read: byPattern(blackboardName, blackboardLabel)},
	{name: "a Brightspace download", read: byPattern(brightspaceName, brightspaceLabel)},
	{name: "an anonymous Canvas download", read: byPattern(anonymousName, anonymousLabel), isAmbiguous: true,
		platform: AnonymousCanvas, readings: oneReading(anonymousName, anonymousLabel)},
	{name: "the download of a Canvas quiz", read: byPattern(quizName, quizLabel), isAmbiguous: true,
		platform: CanvasQuiz, readings: oneReading(quizName, quizLabel)},
	{name: "a Canvas download", read: readCanvas, isAmbiguous: true,
		platform: Canvas, readings: canvasReadings},
}

var (
	// Kim Lee_12_assignsubmission_file, which is a folder or is followed by the file's own name. The default group has no number.
	moodleName = regexp.MustCompile(`^(?s)(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$`)
	// Bombs_klee_attempt_2026-10-01-12-00-00_a.c. The receipt has only .txt after the time.
	blackboardName = regexp.MustCompile(`^(?s)(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`)
	// 397063-2557369 - Kim Lee - Sep 24, 2024 926 PM
	brightspaceName = regexp.MustCompile(`^(?s)((\d+)-\d+ - (.+)) - (.*\d{4}.*)$`)
	// LATE_anon_Ab3dE_9001_a.c
	anonymousName = regexp.MustCompile(`^(?s)(LATE_)?anon_([A-Za-z0-9]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// lee_kim1234_question_550_9001_a.c
	quizName = regexp.MustCompile(`^(?s)(.*?)(\d+)_question_\d+_(\d+)_(.+)$`)
	// leekim_LATE_1234_9001_a.c, where the second number is the file's. A link or a typed text has none.
	canvasTail = regexp.MustCompile(`^(?s)_(?i:(LATE)_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
)

func byPattern(pattern *regexp.Regexp, labelOf func(i *item, match []string) label) func([]*item) map[*item]label {
	return func(items []*item) map[*item]label {
		labels := map[*item]label{}
		for _, i := range items {
			if match := pattern.FindStringSubmatch(i.name); match != nil {
				labels[i] = labelOf(i, match)
			}
		}
		return labels
	}
}

func oneReading(pattern *regexp.Regexp, labelOf func(i *item, match []string) label) func(string) []label {
	return func(name string) []label {
		if match := pattern.FindStringSubmatch(name); match != nil {
			return []label{labelOf(&item{name: name}, match)}
		}
		return nil
	}
}

func moodleLabel(_ *item, match []string) label {
	return label{key: match[1] + "/" + match[2], student: match[1], id: match[2], file: match[3]}
}

// receipt is a placeholder name for the receipt that Blackboard adds to each attempt. No real file can have this name.
const receipt = "/receipt"

var receiptName = regexp.MustCompile(`Name: (.*) \((.+)\)`)

func blackboardLabel(i *item, match []string) label {
	user := match[1][strings.LastIndex(match[1], "_")+1:]
	l := label{key: match[1], id: user, file: cmp.Or(match[3], receipt), attempt: match[2]}
	if l.file != receipt {
		return l
	}
	if named := receiptName.FindStringSubmatch(i.files[0].start()); named != nil && strings.HasSuffix(l.key, "_"+named[2]) {
		l.student, l.id = named[1], named[2]
	}
	return l
}

var minutes = regexp.MustCompile(`\d\d [AP]M$`)

// brightspaceLabel parses a Brightspace name. If the date cannot be parsed, the latest attempt is not known, so every
// attempt is kept in its own folder.
func brightspaceLabel(_ *item, match []string) label {
	l := label{key: match[1], student: match[3], id: match[2], file: match[4]}
	withColon := minutes.ReplaceAllString(match[4], ":$0")
	if sent, err := time.Parse("Jan 2, 2006 3:04 PM", withColon); err == nil {
		l.file = ""
		l.attempt = sent.Format("2006-01-02 15:04")
	}
	return l
}

func anonymousLabel(_ *item, match []string) label {
	return label{key: match[2], student: "anon", id: match[2], late: match[1] != "", number: match[3], file: match[4] + match[5]}
}

func quizLabel(_ *item, match []string) label {
	return label{key: match[1] + match[2], student: cmp.Or(match[1], match[2]), id: match[2], number: match[3], file: match[4]}
}

// canvasReadings returns every way to parse a Canvas name. There may be several, since the student's name and the
// file's name can both contain numbers. Canvas never puts capitals in the student's name.
func canvasReadings(name string) (all []label) {
	for at, c := range name {
		if 'A' <= c && c <= 'Z' || len(all) > 0 && all[0].late {
			break
		}
		if c != '_' {
			continue
		}
		if match := canvasTail.FindStringSubmatch(name[at:]); match != nil {
			all = append(all, label{
				key: name[:at] + "/" + match[2], student: name[:at], id: match[2],
				late: match[1] != "", number: match[3], file: match[4] + match[5],
			})
		}
	}
	return all
}

// readCanvas works out which student each file of a Canvas download belongs to. A name such as team_1_234_9001_a.c has
// more than one possible student id and file number. Canvas numbers files as they arrive, so one class's file numbers
// are close together. So it chooses the reading whose file number is nearest to those of the unambiguous names. If
// every name is ambiguous, it chooses the first reading that gives different students different names.
func readCanvas(items []*item) map[*item]label {
	readings := map[*item][]label{}
	var sure []float64
	for _, i := range items {
		if all := canvasReadings(i.name); all != nil && !i.isFolder {
			readings[i] = all
		}
		if all := readings[i]; len(all) == 1 && all[0].number != "" {
			sure = append(sure, magnitude(all[0].number))
		}
	}
	slices.Sort(sure)
	labels := map[*item]label{}
	for i, all := range readings {
		chosen := all[0]
		switch {
		case all[len(all)-1].late || all[len(all)-1].number == "" && len(all) <= 2:
			chosen = all[len(all)-1]
		case len(all) == 1:
		case sure != nil:
			distance := func(l label) float64 { return math.Abs(magnitude(l.number) - sure[len(sure)/2]) }
			chosen = slices.MinFunc(all, func(a, b label) int { return cmp.Compare(distance(a), distance(b)) })
		case isSharedName(chosen, readings):
			chosen = all[1]
		}
		labels[i] = chosen
	}
	return labels
}

func magnitude(number string) float64 {
	n, _ := strconv.ParseFloat(number, 64)
	return math.Log(n + 1)
}

// isSharedName reports whether a way of parsing gives two different students the same name, as "team" would for team_1
// and team_2.
func isSharedName(l label, readings map[*item][]label) bool {
	for _, others := range readings {
		if o := others[0]; o.student == l.student && (o.id != l.id || o.number == l.number && o.file != l.file) {
			return true
		}
	}
	return false
}

// usedBefore matches the suffix, such as -1, that Canvas adds when a student has uploaded a file of that name before.
var usedBefore = regexp.MustCompile(`-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]*)?$`)

// placesFor returns the names under which one of a student's files is unpacked. Canvas's suffix is removed, unless two
// files would then have the same name. A data file or a header gets both names, since the program may use either.
func placesFor(l label, all []label) []string {
	plain := func(l label) string { return usedBefore.ReplaceAllString(l.file, "$1") }
	others := lists.Without(all, func(other label) bool { return other == l })
	switch {
	case l.number == "":
		return []string{l.file}
	case slices.ContainsFunc(others, func(other label) bool { return other.file == l.file }):
		return []string{path.Join(l.number, l.file)}
	case plain(l) == l.file || slices.ContainsFunc(others, func(other label) bool { return plain(other) == plain(l) }):
		return []string{l.file}
	case build.IsSource(l.file) || isArchive(l.file):
		return []string{plain(l)}
	}
	return []string{plain(l), l.file}
}
