package build

// This file is the table of languages. All that the marker knows of one is in its row.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/check/process"
)

// A language is one that can be built or run here.
type language struct {
	extensions       []string
	tools            []string // the first of these commands that is installed builds it
	install          string   // what provides them
	libraryVariables []string // those in which a teacher names folders of libraries
	askVersion       string   // the argument that makes the tool give its version
	sample           string   // a program that is known to be right. It prints the number in n.txt, and waits for a line.
	reserves         bool     // its runtime maps far more memory than it uses
	isCompiled       bool
	hasClock         bool // its programs take the stand-in clock

	// locate, if it is not nil, gives the real tool behind a command, with all that it needs.
	locate func(*Builder, process.Command) process.Command
	// scan says what a file offers to others, and what it wants from them.
	scan  func(s *source, text string)
	build func(job) (Runnable, error)

	// A refusal fails a program only if its first error is a plainMistake, which every compiler and version
	// refuses, and the line that it is about has no newerForm, which may be what caused the error.
	firstError, plainMistake, newerForm *regexp.Regexp
	// missing matches what a program says as it stops for want of something here. Its group names that thing.
	missing *regexp.Regexp
	// systemError matches an exception that comes from the machine, and from no mistake. Its group is the message. A file
	// that is not found is left out, because that is usually the program's own mistake.
	systemError *regexp.Regexp
	// exception matches what it says as an exception stops it. Its group is the message.
	exception *regexp.Regexp
	// place matches the file and the line of each call that led to an exception. The innermost comes first, or last.
	place         *regexp.Regexp
	innermostLast bool
}

var languages []*language

// The table is filled here because some of its functions also read it.
func init() {
	languages = []*language{
		{ // C and C++ are one row, because students mix the two.
			extensions: []string{".c", ".cpp", ".cc", ".cxx", ".c++"},
			tools:      []string{"$CC", "cc"}, install: "a C compiler, or name one in CC", isCompiled: true, hasClock: true,
			askVersion: "--version", sample: cSample,
			scan: scanC, build: buildC,
			firstError:   regexp.MustCompile(`(?m)(?:error: |undefined reference).*(?:\n.*)?`),
			plainMistake: plainMistakeInC,
			newerForm: regexp.MustCompile(`[^\x00-\x7f]|\d'\d|` +
				`\b(far|near|huge|_*asm|interrupt|constexpr|consteval|typeof|auto|import|this|__\w+)\b|\[\[`),
			missing:          regexp.MustCompile(`shared libraries: ([^:]+)|version .(\S+)' not found`),
			systemError:      regexp.MustCompile(`what\(\): +(locale::.*|random_device.*)|instance of '(std::\S*(?:system|filesystem)_error)'`),
			libraryVariables: []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"},
		}, {
			extensions: []string{".py"},
			tools:      []string{"python3", "python"}, install: "Python 3", hasClock: true,
			askVersion: "--version", sample: pythonSample, locate: locatePython,
			scan: scanScript, build: checkPython,
			firstError: regexp.MustCompile(`\w+Error: .*`),
			plainMistake: regexp.MustCompile(`was never closed|unmatched '|does not match opening|` +
				`expected ':'|unterminated string|IndentationError`),
			newerForm: regexp.MustCompile(`\b[fFtT]r?["']|class \w+\[|\b(match|case)\b`),
			missing: regexp.MustCompile(`No module named '?([\w.]+)|no (display) name|` +
				`cannot import name '(\w+)|module '\w+' has no attribute '(\w+)'\s*$`),
			exception: regexp.MustCompile(`(?s)Traceback \(most recent call last\):.*\n([\w.]+(?:Error|Exception|Iteration)[^\n]*)`),
			place:     regexp.MustCompile(`File "(.+)", line (\d+)`), innermostLast: true,
			systemError: regexp.MustCompile(`(?m)^((?:OS|\w*IO|Connection\w*|ProcessLookup|Timeout|\w*ZoneInfoNotFound|\S*\.URL)Error: .*|` +
				`(?:locale|termios|socket|_curses)\.\w*[eE]rror: .*)|(?:os>|os\.py)", line \d+, in __getitem__\s(?:.*\s)*?(KeyError: .*)`),
			libraryVariables: []string{"PYTHONPATH"},
		}, {
			extensions: []string{".js", ".mjs", ".cjs"},
			tools:      []string{"node", "nodejs"}, install: "Node.js", hasClock: true,
			askVersion: "--version", sample: nodeSample, locate: locateNode, reserves: true,
			scan: scanScript, build: checkNode,
			firstError:       regexp.MustCompile(`SyntaxError.*`),
			plainMistake:     regexp.MustCompile(`missing \) after|Unexpected end of input|already been declared`),
			missing:          regexp.MustCompile(`Cannot find (?:module|package) '([^']+)`),
			exception:        regexp.MustCompile(`(?m)^(\w*Error\b.*)\s+at `),
			place:            regexp.MustCompile(`at (?:.*? \()?(?:file://)?(.+):(\d+):\d+`),
			systemError:      regexp.MustCompile(`(?m)^(SystemError\b.*|Error: (?:\w+ )?E(?:PERM|NOSPC|MFILE|NOTTY|NXIO|AGAIN|ROFS|CONN\w+|AI_\w+)\b.*)`),
			libraryVariables: []string{"NODE_PATH"},
		}, {
			extensions: []string{".java"},
			tools:      []string{"javac"}, install: "a JDK", isCompiled: true,
			askVersion: "-version", sample: javaSample, locate: locateJava, reserves: true,
			scan: scanC, build: buildJava,
			firstError: regexp.MustCompile(`error: .*\n.*`),
			plainMistake: regexp.MustCompile(`';' expected|reached end of file|'else' without 'if'|` +
				`unclosed string|missing return|might not have been init`),
			newerForm:        regexp.MustCompile(`\b(case|instanceof|module|record|sealed|yield)\b|"""`),
			missing:          regexp.MustCompile(`(Headless)Exception|(Main method) (?:not found|is not static)`),
			exception:        regexp.MustCompile(`Exception in thread "\w+" (?:java\.\w+\.)?(.*)`),
			place:            regexp.MustCompile(`at [\w.$<>]+\((\w+\.java):(\d+)`),
			systemError:      regexp.MustCompile(`Exception in thread "\w+" (java\.(?:net\.|awt\.|io\.IO|nio\.file\.FileSystem|lang\.Security).*)`),
			libraryVariables: []string{"CLASSPATH"},
		}, {
			extensions: []string{".go"},
			tools:      []string{"go"}, install: "Go", isCompiled: true,
			askVersion: "version", sample: goSample, locate: locateGo, reserves: true,
			scan: scanGo, build: buildGo,
			firstError:   regexp.MustCompile(`\.go:\d+.*`),
			plainMistake: regexp.MustCompile(`syntax error: unexpected|(declared|imported) and not used|missing return`),
			missing:      regexp.MustCompile(`(?m)^go: downloading (\S+)`),
			exception:    regexp.MustCompile(`(?m)^panic: (.*)\s+(?:.*\s+)?goroutine `),
			place:        regexp.MustCompile(`([^\s/]+\.go):(\d+)`),
		},
	}
}

// plainMistakeInC has gcc's words for each mistake, and then clang's if they differ. The line of source follows the message.
var plainMistakeInC = regexp.MustCompile(`^error: (` + strings.Join([]string{
	`expected (',' or )?'[;)}\]]'`,
	`expected declaration or statement`,
	`expected identifier or '\(' before '\}'|extraneous closing brace`,
	`expected declaration specifiers or '...' before '\{'|expected parameter declarator\n.*\( *\{`,
	`missing terminating "|expected expression\n[^"']*"[^"']*$`,
	`'else' without a previous|expected expression\n[^|]*\|[\s}]*else\b`,
	`.*not (with)?in (a )?(loop|switch)`,
	`duplicate case`,
	`lvalue required|expression is not assignable`,
}, "|") + `)`)

const (
	cSample = `#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
#endif
int main() {
	int n = 0;
	fscanf(fopen("n.txt", "r"), "%d", &n);
	printf("%d\n", n);
	getchar();
	return 0;
}
`
	pythonSample = `import random, sys
print(int(open("n.txt").read()))
sys.stdin.readline()
`
	nodeSample = `Promise.all([import("fs"), import("readline")]).then(([fs, readline]) => {
	console.log(Number(fs.readFileSync("n.txt")));
	readline.createInterface({ input: process.stdin }).on("line", () => process.exit());
});
`
	javaSample = `class A {
	public static void main(String[] a) throws Exception {
		System.out.println(new java.util.Scanner(new java.io.File("n.txt")).nextInt());
		System.in.read();
	}
}
`
	goSample = `package main
import ("fmt"; "os")
func main() {
	n, _ := os.ReadFile("n.txt")
	fmt.Println(string(n))
	fmt.Scanln()
}
`
)

// languageOf goes by a file's extension, in any letter case. It gives nil for a file that is not source.
func languageOf(name string) *language {
	extension := strings.ToLower(path.Ext(name))
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) {
			return l
		}
	}
	return nil
}

// IsSource reports whether a file is in one of the languages, by its name.
func IsSource(name string) bool { return languageOf(name) != nil }

// IsC reports whether a file is C or C++ source, and so may take headers.
func IsC(name string) bool { return IsSource(name) && languageOf(name) == languageOf(".c") }

// IsHeader goes by a file's extension.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".hh", ".hxx"}, strings.ToLower(path.Ext(name)))
}
