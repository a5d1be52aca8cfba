package marks

// This file saves the sheet, and a file of feedback for each student.

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/cases"

	"bombs/internal/check/handin"
	"bombs/internal/check/report"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// ByteOrderMark goes at the start of a CSV file. Without it, Excel does not read the file as UTF-8.
const ByteOrderMark = "\uFEFF"

// MakeFolder makes the folder that results will be saved in. It refuses one that holds anything.
func MakeFolder(folder string) error {
	entries, _ := os.ReadDir(folder)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and marks are never written over; give --out a new folder", folder)
	}
	err := os.MkdirAll(folder, 0o777)
	if err == nil { // it is better to learn now than after the marking that nothing can be written
		trial := filepath.Join(folder, handin.SheetName)
		if err = writeNew(trial, ""); err == nil {
			err = os.Remove(trial)
		}
	}
	return cannotWrite(folder, err)
}

func cannotWrite(folder string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write in %s: %w", folder, textfile.Cause(err))
}

// Save writes the sheet and the pages. It never overwrites a file. If one file cannot be written, it still writes the
// others.
func (rs Results) Save(folder string) error {
	var sheet strings.Builder
	Results{All: rs.All, IsClass: true}.PrintSheet(&sheet)
	err := writeNew(filepath.Join(folder, handin.SheetName), ByteOrderMark+sheet.String())
	errs := []error{err}
	if !rs.Downloaded.IsZero() {
		errs = append(errs, writeNew(filepath.Join(folder, DetailsName), rs.details()))
	}
	taken := map[string]bool{}
	for _, r := range rs.All {
		errs = append(errs, writeNew(filepath.Join(folder, r.fileName(taken)), rs.feedback(r)))
	}
	return cannotWrite(folder, cmp.Or(errs...))
}

// writeNew creates a file. If the write fails, as on a full disk, it removes the file, so that half a page is never
// sent to a student.
func writeNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	closeErr := file.Close()
	err = cmp.Or(err, closeErr)
	if err != nil {
		os.Remove(path)
	}
	return err
}

var (
	unsafeInName = regexp.MustCompile(`[^\pL\pM\pN _-]|^[ -]| $`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)\pN|)$`) // Windows reserves these names
)

// Stem returns the part of a student's name that is used in the file name of their page.
func Stem(student string) string {
	const longest = 50 // characters, of up to four bytes
	name := []rune(student)
	return string(name[:min(len(name), longest)])
}

// fileName returns a name for a student's page that is valid on Windows, macOS and Linux. It differs from every name in
// taken by more than letter case, and is added to taken.
func (r Result) fileName(taken map[string]bool) string {
	const longestID = 25
	stem := Stem(r.Student)
	if r.ID != "" {
		stem += "_" + r.ID[:min(len(r.ID), longestID)]
	}
	stem = deviceName.ReplaceAllString(unsafeInName.ReplaceAllString(stem, "_"), "${1}_")
	unique := stem
	for count := 2; taken[cases.Fold().String(unique)]; count++ {
		unique = fmt.Sprint(stem, "-", count)
	}
	taken[cases.Fold().String(unique)] = true
	return unique + ".txt"
}

// feedback returns a student's page. It shows no grade, since the teacher may change that.
func (rs Results) feedback(r Result) string {
	heading := "Feedback for " + words.Visible(r.Student)
	if r.ID != "" {
		heading += " (" + r.ID + ")"
	}
	checklist := r.checklist("Your work", replay{forAStudent, rs.playCommand(cmp.Or(r.Start, "."))})
	return heading + "\n\n" + introduction + "\n\n" + checklist + r.requirements()
}

const introduction = "This feedback is from an automatic marker, which runs your program and types at it as a person would."

var pageHeading = regexp.MustCompile(`^\x{FEFF}?Feedback for (.*) \((\w+)\)\r?\n`)

// Addressee returns the student and the id in the heading of a page. Both are "" if there is no heading with an id.
func Addressee(page string) (student, id string) {
	if match := pageHeading.FindStringSubmatch(page); match != nil {
		return match[1], match[2]
	}
	return "", ""
}

// UpdateWording rewrites a page that an earlier release wrote. Those pages said, for example, that untested checks
// "earn nothing". The teacher may have given credit for them by hand, so such sentences are replaced before the page is
// sent.
var UpdateWording = strings.NewReplacer(
	" was not marked, for the reason above. It must be marked by hand, or handed in again.", notMarked,
	"A program ran your work as a person would, and made these checks.", introduction,
	" cannot be made, and earn nothing.", " cannot be tested.",
	" cannot be made, and earns nothing.", " cannot be tested.",
).Replace

// requirements returns the end of a page, which says what is needed to pass each check that did not pass.
func (r Result) requirements() string {
	if r.Passed {
		return ""
	}
	text := "\nWhat it takes to pass:\n"
	for _, c := range r.Checks {
		if c.Status != report.Pass {
			text += fmt.Sprintf("  %-10s %s\n", c.Name, c.Purpose)
		}
	}
	return text
}
