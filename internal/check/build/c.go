package build

// This file compiles C and C++. It tries the dialects that courses teach, until one takes the program.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"bombs/internal/check/process"
	"bombs/internal/lazy"
)

// lenientFlags turn off what newer compilers refuse and older ones let pass.
var lenientFlags = strings.Fields(`-w -fcommon -fsigned-char -fno-stack-protector -Wno-implicit-function-declaration -Wno-implicit-int
-Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type -Wno-return-mismatch -Wno-register -Wno-narrowing -Wno-format-security`)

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
			{true, []string{"-std=gnu++11", "-include", usual}}, // it leaves names such as size and byte to the program
		}
	}
	return []dialect{
		{false, []string{"-std=gnu11"}},
		{false, []string{"-std=c11"}}, // it hides the names that only Unix has
		{false, []string{"-std=gnu11", "-include", "stdbool.h"}},
		{true, []string{"-std=gnu++11", "-include", usual}}, // Turbo C++ and Dev-C++ are often set to take .c files
	}
}

// compiler is the command that $CC names. For C++ it is $CXX, if that is set.
func compiler(cPlusPlus bool) (*process.Command, error) {
	words := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc"))
	if other := strings.Fields(os.Getenv("CXX")); cPlusPlus && len(other) > 0 {
		words = other
	}
	tool := findTool(words[0])
	if tool == nil {
		return nil, fmt.Errorf("there is no C compiler called %s; install one, or name it in CC", words[0])
	}
	return new(with(tool, words[1:]...)), nil
}

// compileLibrary gives the flags that supply the stand-ins. Windows has the real things.
func (b *Builder) compileLibrary() ([]string, error) {
	cc, err := compiler(false)
	if err != nil || runtime.GOOS == "windows" {
		return nil, err
	}
	object := b.standin("library.o")
	messages, err := b.runTool(with(cc, "-w", "-c", "-o", object, b.standin("library.c")), nil)
	if messages != "" {
		err = errors.New("the compiler failed: " + messages)
	}
	return []string{"-I", b.standin("include"), "-include", b.standin("prelude.h"), object, "-ldl", "-pthread"}, err
}

// findReturnFlags gives the flag, if this compiler needs one, that lets a C++ function end without its return.
func (b *Builder) findReturnFlags() []string {
	cc, _ := compiler(true)
	for _, flag := range []string{"-fno-unreachable-traps", "-fno-strict-return"} {
		if messages, err := b.runTool(with(cc, flag, "-E", "empty.c"), map[string]string{"empty.c": ""}); messages == "" && err == nil {
			return []string{flag}
		}
	}
	return nil
}

var cursesHeader = lazy.MustCompile(`^n?cursesw?\b`)

func (b *Builder) buildC(p Program, built string) (process.Command, error) {
	library, err := b.library()
	if err != nil {
		return process.Command{}, err
	}
	c, err := copyC(p)
	if err != nil {
		return process.Command{}, err
	}
	flags := slices.Concat(lenientFlags, library, []string{"-lm", "-o", built})
	if slices.ContainsFunc(c.included, cursesHeader().MatchString) {
		flags = append(flags, "-lncurses")
	}
	if c.needsColours() {
		flags = append(flags, "-DSTANDIN_COLOURS")
	}
	var failures []failure
	for _, d := range b.dialectsFor(c) {
		messages, err := b.compile(c, d, flags)
		if d.cPlusPlus && c.widenLoopsFor(c.readFailure(messages).missingName) {
			messages, err = b.compile(c, d, flags)
		}
		if err != nil || messages == "" {
			return process.Command{Path: built}, err
		}
		failures = append(failures, c.readFailure(messages))
		if failures[len(failures)-1].missingHeader != "" { // no other dialect has it either
			break
		}
	}
	return process.Command{}, c.blame(failures)
}

var ownColours = lazy.MustCompile(`(enum [^;]*|int )\b(BLACK|BLUE|GREEN|RED|YELLOW|WHITE) [,=}]`)

// needsColours reports whether a program sets colours as Turbo C does, and has no names of its own for them.
func (c *cCopy) needsColours() bool {
	return c.matches(regexp.MustCompile(`\btext(color|background|attr) \(`)) && !c.matches(ownColours())
}

func (b *Builder) compile(c *cCopy, d dialect, flags []string) (messages string, err error) {
	cc, err := compiler(d.cPlusPlus)
	if err != nil {
		return "", err
	}
	args := slices.Concat(d.flags, []string{"-x", "c"}, c.units, []string{"-x", "none"}, flags)
	if d.cPlusPlus {
		// A compiler that is installed by itself may have a newer library than the system's.
		library := []string{"-lstdc++", "-Wl,-rpath," + filepath.Join(cc.Path, "..", "..", "lib")}
		args = slices.Concat(d.flags, b.returnFlags(), []string{"-fpermissive", "-x", "c++"}, c.units, []string{"-x", "none"}, flags, library)
	}
	messages, err = b.runTool(with(cc, args...), c.files)
	messages = aboutFlags().ReplaceAllString(messages, "")
	return strings.NewReplacer(ownPrefix, "", "standin_", "").Replace(messages), err
}

// aboutFlags matches what gcc says of the flags that are meant for another compiler or language.
var aboutFlags = lazy.MustCompile(`(?m)^(cc1(plus)?: (warning|note): .*|At (top level|global scope):)\n?`)
