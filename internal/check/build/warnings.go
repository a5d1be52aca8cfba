package build

// This file finds the lines of a program that are wrong, from what its compiler, a sanitizer or an exception says.
// The idea of telling a beginner what each means is that of UNSW's dcc.

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// meanings translates messages into a beginner's words, in which $1 is the pattern's group. A compiler warning that is
// not listed seldom affects what a program does, so it is not shown.
var meanings = []struct {
	message  *regexp.Regexp
	sentence string
}{
	{
		regexp.MustCompile(`(?:expects argument of|format specifies) type '[^']*\*',? but .* has type '[^'*]*'`),
		"The format needs an address here, but is given a value. In scanf and fscanf, put & before the variable.",
	}, {
		regexp.MustCompile(`(?:expects argument of|format specifies) type 'int \*',? but .* has type 'char \*'`),
		"%d stores an int, but this variable is a char, so the variables beside it are overwritten.",
	},
	{regexp.MustCompile(`expects a matching|more '%' conversions`), "The format has more % signs than there are values after it."},
	{regexp.MustCompile(`assignment used as truth|result of an assignment`), "= stores a value, and does not compare it. A test needs ==."},
	{regexp.MustCompile(`'(\w+)' is (?:used )?uninitialized`), "$1 is used here before it has been given a value."},
	{regexp.MustCompile(`empty body`), "The semicolon ends this test, so the line after it always runs."},
	{
		regexp.MustCompile(`does not guard|misleading indentation`),
		"Only the first statement belongs to this if or loop, though more are indented. Use braces.",
	},
	{regexp.MustCompile(`may fall through|unannotated fall-through`), "There is no break after this, so the next case runs too."},
	{
		regexp.MustCompile(`comparison (?:with string|against a string|between pointer and integer)`),
		"== cannot compare with text in double quotes. Use single quotes for one letter, or strcmp.",
	},
	{
		regexp.MustCompile(`statement (?:with|has) no effect|(?:expression|comparison) result unused`),
		"This statement does nothing. To store a value, use =, and to call a function, add ().",
	},
	{
		regexp.MustCompile(`collectively exhaustive|non-zero constant|` +
			`comparisons like|evaluate to true|'\|\|' with constant|chained comparison`),
		"This test is always true. Write each comparison in full, and check && against ||.",
	},
	{
		regexp.MustCompile(`mutually exclusive|evaluate to false`),
		"This test is never true, since both sides cannot hold at once. It probably needs ||, and not &&.",
	},
	{regexp.MustCompile(`index (-?\d+) out of bounds`), "The index was $1 here, which is outside the array."},
	{regexp.MustCompile(`insufficient space|IndexError|OutOfBounds|index out of range`), "An index is outside its array or list here."},
	{regexp.MustCompile(`null pointer|NullPointer|of undefined|NoneType`), neverSet},
	{regexp.MustCompile(`(?:division|/) by zero`), "A number is divided by zero here."},
	{
		regexp.MustCompile(`ValueError|NumberFormat|InputMismatch`),
		"What was read is not in the form that this line expects. Check it first, or catch the error.",
	},
	{
		regexp.MustCompile(`NameError|UnboundLocalError|ReferenceError`),
		"A name is used here that has no value yet. Check its spelling, and where it is set.",
	},
	{regexp.MustCompile(`TypeError`), "A value of the wrong kind is used here, such as text in place of a number."},
	{regexp.MustCompile(`FileNotFound|NoSuchFile|ENOENT`), "The file could not be opened by this name."},
}

const neverSet = "Something that was never set, opened or found is used here."

// meaningOf returns the beginner's version of a message, or "" if there is none.
func meaningOf(message string) string {
	for _, m := range meanings {
		if match := m.message.FindStringSubmatchIndex(message); match != nil {
			return string(m.message.ExpandString(nil, m.sentence, message, match))
		}
	}
	return ""
}

// Inspect builds a C or C++ program again, with warnings, and with the sanitizer for undefined behaviour if that
// is installed. It reports whether it could.
func (b *Builder) Inspect(p Program) (Runnable, bool) {
	if !IsC(p.Sources[0]) {
		return Runnable{}, false
	}
	tool, _ := b.tools[languageOf(p.Sources[0])]()
	warn := []string{"-Wall", "-Wextra", "-Wlogical-op", "-Wimplicit-fallthrough"}
	built, err := b.buildWith(tool, p, append(warn, "-fsanitize=undefined")...)
	if err != nil {
		built, err = b.buildWith(tool, p, warn...)
	}
	return built, err == nil
}

// diagnostic matches a warning or a sanitizer's error. It is not anchored, because the program's own output may come
// first on the line.
var diagnostic = regexp.MustCompile(`:(\d+):\d+: (?:warning|runtime error): (.*)`)

// Warnings returns the lines of source that look wrong, from the compiler's warnings and from what a program built by
// Inspect printed.
func (p Program) Warnings(inspected Runnable, said string) (all []report.Warning) {
	for line := range strings.Lines(inspected.warned + "\n" + said) {
		match := diagnostic.FindStringSubmatch(line)
		if match == nil || meaningOf(match[2]) == "" {
			continue
		}
		before, _, _ := strings.Cut(line, match[0])
		longest := ""
		for name := range inspected.copies {
			if strings.HasSuffix(before, name) && !strings.Contains(before, "/include/") && len(name) > len(longest) {
				longest = name
			}
		}
		if longest != "" {
			all = append(all, p.warning(inspected.copies[longest], match[1], meaningOf(strings.ReplaceAll(match[2], ownPrefix, ""))))
		}
	}
	return all
}

// Exception returns the line of the student's source at which an uncaught exception stopped the program, or nil.
func (p Program) Exception(said string) []report.Warning {
	l := languageOf(p.Sources[0])
	if l == nil || find(l.exception, said) == "" {
		return nil
	}
	exception := FirstLine(find(l.exception, said))
	places := l.place.FindAllStringSubmatch(said, -1)
	if l.innermostLast {
		slices.Reverse(places)
	}
	for _, place := range places {
		if at := slices.IndexFunc(p.Sources, func(source string) bool { return p.isCalled(source, place[1]) }); at >= 0 {
			message := strings.TrimSpace(meaningOf(exception) + ` It stopped the program with "` + exception + `".`)
			return []report.Warning{p.warning(p.path(p.Sources[at]), place[2], message)}
		}
	}
	return nil
}

// isCalled reports whether a name in a stack trace means a source file. A Java file is compiled under the name of its
// public class.
func (p Program) isCalled(source, name string) bool {
	text, _ := ReadSource(p.path(source))
	class, _ := javaClasses(text)
	isItsCopy := path.Clean(filepath.ToSlash(name)) == source // the run's folder has been taken off the name
	return isItsCopy || strings.EqualFold(name, path.Base(source)) || name == class+".java"
}

func (p Program) warning(file, line, message string) report.Warning {
	const longestLine = 400
	name, err := filepath.Rel(p.Root, file)
	if err != nil || !filepath.IsLocal(name) {
		name = filepath.Base(file)
	}
	w := report.Warning{File: words.Visible(filepath.ToSlash(name)), Message: words.Visible(message)}
	w.Line, _ = board.Natural(line)
	text, _ := ReadSource(file)
	if lines := strings.Split(text, "\n"); 0 < w.Line && w.Line <= len(lines) {
		w.Source = words.ClipTo(strings.TrimSpace(withoutTabs(lines[w.Line-1])), longestLine)
	}
	return w
}
