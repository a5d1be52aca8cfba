package build

// This file is the table of languages. Everything that the marker knows about a language is in its row.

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
	install          string   // what to tell the teacher to install if none is found
	libraryVariables []string // the environment variables that name folders of libraries
	askVersion       string   // the argument that makes the tool give its version
	sample           string   // a program that is known to be right. It prints the number in n.txt, and waits for a line.
	reservesMemory   bool     // its runtime maps far more memory than it uses
	isCompiled       bool
	usesStandInClock bool // its programs take the stand-in clock

	// locate, if it is not nil, finds the real tool behind a command that may be a wrapper script, and the files that
	// it needs.
	locate func(*Builder, process.Command) process.Command
	// scan records which names a file defines and which it uses.
	scan  func(s *source, text string)
	build func(job) (Runnable, error)

	// firstError finds the first error in a compiler's messages. The check "compiles" fails only if that matches
	// plainMistake, which lists errors that every compiler and version gives. Even then it is untested if the source
	// matches newerForm, which lists syntax that only some versions know.
	firstError, plainMistake, newerForm *regexp.Regexp
	// missing matches the message for a library or feature that is not installed. Its group is the name of what is
	// missing.
	missing *regexp.Regexp
	// systemError matches an exception that the machine causes, such as an unknown locale. Its group is the message. It
	// does not match a missing file, which is usually the program's own mistake.
	systemError *regexp.Regexp
	// exception matches the output of an uncaught exception. Its group is the message.
	exception *regexp.Regexp
	// place matches the file and the line of each call in a stack trace. innermostLast says that the call that failed
	// is printed last.
	place         *regexp.Regexp
	innermostLast bool
}

var languages []*language

// The table is filled here because some of its functions also read it.
func init() {
	languages = []*language{
		{ // C and C++ are one row, because students mix the two.
			extensions: []string{".c", ".cpp", ".cc", ".cxx", ".c++"},
			tools:      []string{"$CC", "cc"}, install: "a C compiler, or name one in CC", isCompiled: true, usesStandInClock: true,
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
			tools:      []string{"python3", "python"}, install: "Python 3", usesStandInClock: true,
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
			tools:      []string{"node", "nodejs"}, install: "Node.js", usesStandInClock: true,
			askVersion: "--version", sample: nodeSample, locate: locateNode, reservesMemory: true,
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
			askVersion: "-version", sample: javaSample, locate: locateJava, reservesMemory: true,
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
			askVersion: "version", sample: goSample, locate: locateGo, reservesMemory: true,
			scan: scanGo, build: buildGo,
			firstError:   regexp.MustCompile(`\.go:\d+.*`),
			plainMistake: regexp.MustCompile(`syntax error: unexpected|(declared|imported) and not used|missing return`),
			missing:      regexp.MustCompile(`(?m)^go: downloading (\S+)`),
			exception:    regexp.MustCompile(`(?m)^panic: (.*)\s+(?:.*\s+)?goroutine `),
			place:        regexp.MustCompile(`([^\s/]+\.go):(\d+)`),
		},
	}
}

// plainMistakeInC has gcc's wording of each error, and then clang's if that differs. The text that it is matched
// against has the quoted line of source after the message.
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

// languageOf returns the language of a file by its extension, in any letter case. It returns nil for a file that is not
// source.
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

// IsHeader reports whether a file is a C or C++ header, by its extension.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".hh", ".hxx"}, strings.ToLower(path.Ext(name)))
}
