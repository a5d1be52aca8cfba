package build

// This file compiles C and C++. It tries each dialect that courses teach, until one accepts the program.

import (
	"errors"
	"math"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/check/process"
)

// lenientFlags turn off the errors that newer compilers give for code that older ones accept.
var lenientFlags = strings.Fields(`-fcommon -fsigned-char -fno-stack-protector -Wno-implicit-function-declaration -Wno-implicit-int
-Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type -Wno-return-mismatch -Wno-register -Wno-narrowing -Wno-format-security
-Wno-error=parentheses`)

// A dialect is one way to compile a program.
type dialect struct {
	cPlusPlus bool
	flags     []string
}

func (b *Builder) dialectsFor(c *cCopy) []dialect {
	usual := b.standin("usual.h")
	if c.isCPlusPlus() {
		return []dialect{
			{true, []string{"-std=gnu++17"}},
			{true, []string{"-std=gnu++20", "-DSTANDIN_ALL_USUAL", "-include", usual}},
			// Its library does not define names such as size and byte, which a student may use.
			{true, []string{"-std=gnu++11", "-include", usual}},
			{true, []string{"-std=gnu++2b"}},
		}
	}
	return []dialect{
		{false, []string{"-std=gnu11"}},
		{false, []string{"-std=c11"}}, // it does not declare the names that only Unix has, which a student may use
		{false, []string{"-std=gnu2x", "-include", "stdbool.h"}},
		{true, []string{"-std=gnu++11", "-include", usual}}, // Turbo C++ and Dev-C++ often compile .c files as C++
	}
}

// compileLibrary compiles the C stand-ins, and returns the flags that link a program with them. Windows needs none.
func (b *Builder) compileLibrary() ([]string, error) {
	if runtime.GOOS == "windows" {
		return nil, nil
	}
	cc, _ := b.findTool("$CC", "cc")
	cc.Writes = []string{b.standin("")}
	object := b.standin("library.o")
	err := b.run(withArgs(cc, "-w", "-c", "-o", object, b.standin("library.c")))
	if compileErr, isCompileErr := errors.AsType[*CompileError](err); isCompileErr {
		err = errors.New("the compiler failed: " + compileErr.Messages)
	}
	return []string{"-I", b.standin("include"), "-include", b.standin("prelude.h"), object, "-ldl", "-pthread"}, err
}

// findReturnFlags returns the flag, if this compiler needs one, that lets a C++ function end without a return
// statement.
func (b *Builder) findReturnFlags() []string {
	cc, _ := b.findTool("$CXX", "$CC", "cc")
	cc.Files = map[string]string{"empty.c": ""}
	for _, flag := range []string{"-fno-unreachable-traps", "-fno-strict-return"} {
		if b.run(withArgs(cc, flag, "-E", "empty.c")) == nil {
			return []string{flag}
		}
	}
	return nil
}

// buildC tries each dialect. If none works, it returns the error from the one that got furthest, since the others may
// have stopped only because they were the wrong dialect.
func buildC(j job) (Runnable, error) {
	library, err := j.builder.library()
	if err != nil {
		return Runnable{}, err
	}
	c, err := copyC(j.Program)
	if err != nil {
		return Runnable{}, err
	}
	flags := slices.Concat(lenientFlags, library, []string{"-lm", "-o", j.executable()}, j.strict)
	if j.strict == nil {
		flags = append(flags, "-w")
	}
	if slices.ContainsFunc(c.included, func(header string) bool { return strings.Contains(header, "curses") }) {
		flags = append(flags, "-lncurses")
	}
	if c.needsColours() {
		flags = append(flags, "-DSTANDIN_COLOURS")
	}
	var furthest *CompileError
	for _, d := range j.builder.dialectsFor(c) {
		warned, err := j.compile(c, d, flags)
		if d.cPlusPlus && c.widenLoopsFor(err) {
			warned, err = j.compile(c, d, flags)
		}
		compileErr, isCompileErr := errors.AsType[*CompileError](err)
		if !isCompileErr {
			return Runnable{Command: j.compiled(j.compilerFor(d)), warned: warned, copies: c.paths()}, err
		}
		if furthest == nil || c.progress(compileErr) > c.progress(furthest) {
			furthest = compileErr
		}
	}
	return Runnable{}, furthest
}

var errorPlace = regexp.MustCompile(`(?m)^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: `)

// progress returns a number that is larger the further a compiler got before its first error. An error with no line
// number comes from the linker, which runs last.
func (c *cCopy) progress(r *CompileError) int {
	const linesInAFile = 1 << 20
	place := errorPlace.FindStringSubmatch(r.Messages)
	switch {
	case place == nil && strings.Contains(r.Messages, "cc1plus"): // there is no C++ compiler
		return 0
	case place == nil:
		return math.MaxInt32
	case !c.hasFile(place[1]):
		return 0
	}
	line, _ := strconv.Atoi(place[2])
	return (slices.Index(c.units, place[1])+1)*linesInAFile + line
}

var (
	setsColours = regexp.MustCompile(`\btext(color|background|attr) \(`)
	ownColours  = regexp.MustCompile(`(enum [^;]*|int )\b(BLACK|BLUE|GREEN|RED|YELLOW|WHITE) [,=}]`)
)

// needsColours reports whether a program uses Turbo C's colour functions without defining names such as RED itself.
func (c *cCopy) needsColours() bool { return c.matches(setsColours) && !c.matches(ownColours) }

func (j job) compilerFor(d dialect) process.Command {
	if !d.cPlusPlus {
		return j.tool
	}
	cc, _ := j.builder.findTool("$CXX", "$CC", "cc")
	return cc
}

func (j job) compile(c *cCopy, d dialect, flags []string) (warned string, err error) {
	cc := withArgs(j.tool, slices.Concat(d.flags, []string{"-x", "c"}, c.units, []string{"-x", "none"}, flags)...)
	if d.cPlusPlus {
		cc = j.compilerFor(d)
		// A compiler that is installed by itself may have a newer library than the system's.
		library := []string{"-lstdc++", "-Wl,-rpath," + filepath.Join(cc.Path, "..", "..", "lib")}
		units := slices.Concat([]string{"-fpermissive", "-x", "c++"}, c.units, []string{"-x", "none"})
		returnFlags, _ := j.builder.returnFlags()
		cc = withArgs(cc, slices.Concat(d.flags, returnFlags, units, flags, library)...)
	}
	cc.Files = c.files
	warned, err = j.runCompiler(cc)
	if compileErr, isCompileErr := errors.AsType[*CompileError](err); isCompileErr {
		compileErr.Messages = c.asWritten(notAboutWork.ReplaceAllString(compileErr.Messages, ""))
	}
	return warned, err
}

var (
	placeInMessage = regexp.MustCompile(`^(?:\./)?(.+?):\d+:`)
	quotedLine     = regexp.MustCompile(`^( *(\d+) \| ).*`)
	pointerLine    = regexp.MustCompile(`^ +\|`)
	addedPrefixes  = strings.NewReplacer(ownPrefix, "", "standin_", "", "STANDIN_", "")
)

// asWritten makes a compiler's messages quote the student's own source, and not the corrected copy. Where the two differ,
// it drops the lines that point at a column.
func (c *cCopy) asWritten(messages string) string {
	paths := c.paths()
	var source []string // the lines of the file that the last message was about
	var lines []string
	differs := false
	for line := range strings.SplitSeq(messages, "\n") {
		if differs && pointerLine.MatchString(line) {
			continue
		}
		shown := addedPrefixes.Replace(line)
		if quote := quotedLine.FindStringSubmatch(line); quote != nil {
			if number, _ := strconv.Atoi(quote[2]); 0 < number && number <= len(source) {
				shown = quote[1] + withoutTabs(source[number-1])
			}
		} else if place := placeInMessage.FindStringSubmatch(line); place != nil && len(lines) < mostMessageLines {
			text, _ := ReadSource(paths[place[1]])
			source = strings.Split(text, "\n")
		}
		differs = strings.TrimSpace(shown) != strings.TrimSpace(line)
		lines = append(lines, shown)
	}
	return strings.Join(lines, "\n")
}

// notAboutWork matches the parts of gcc's messages that say nothing about the student's code. Those are complaints
// about flags that are meant for another compiler, and the names of temporary files.
var notAboutWork = regexp.MustCompile(`(?m)^(cc1(plus)?: (warning|note): .*|At (top level|global scope):)\n?|\S*\bcc\w{6}\.o: ?`)
