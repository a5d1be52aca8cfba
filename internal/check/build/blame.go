package build

// This file decides whose fault it is that a C or C++ program does not compile: the student's, or this machine's.

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"bombs/internal/lazy"
	"bombs/internal/words"
)

// A failure is what one attempt to compile a program came to.
type failure struct {
	messages      string
	firstError    string
	progress      int // how far it got before its first error, or 0 if that is not in the program at all
	missingHeader string
	missingName   string
	missingTool   string
}

// These match the words of both gcc and clang.
var (
	errorLine     = lazy.MustCompile(`(?m)^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: .*`)
	missingHeader = lazy.MustCompile(`error: (?:(\S+): No such file|'(\S+)' file not found)`)
	unknownName   = lazy.MustCompile(`'(\w+)' (?:undeclared|was not declared|does not name a type|has not been declared)|(?:undeclared identifier|unknown type name) '(\w+)'`)
	unlinkedName  = lazy.MustCompile("undefined reference to .([\\w:]+)|\"_?([\\w:]+).*\", referenced from")
	missingTool   = lazy.MustCompile(`cannot find -l([\w+]+)|library (?:not found for -l|')([\w+]+)|execute .(cc1plus)`)
)

func firstGroup(pattern *regexp.Regexp, text string) string {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	return cmp.Or(match[1:]...)
}

func (c *cCopy) readFailure(messages string) failure {
	const linesInAFile = 1 << 20
	f := failure{messages: messages, missingTool: firstGroup(missingTool(), messages)}
	first := errorLine().FindStringSubmatch(messages)
	if first == nil {
		f.missingName = firstGroup(unlinkedName(), messages)
		if f.missingName != "" {
			f.progress = math.MaxInt32
		}
		return f
	}
	f.firstError = first[0]
	f.missingHeader = firstGroup(missingHeader(), messages)
	f.missingName = firstGroup(unknownName(), first[0])
	if c.hasFile(first[1]) {
		line, _ := strconv.Atoi(first[2])
		f.progress = (slices.Index(c.units, first[1])+1)*linesInAFile + line
	}
	return f
}

// blame shows the attempt that got furthest, since the errors of the others may be only those of a wrong dialect.
func (c *cCopy) blame(failures []failure) *Refusal {
	f := slices.MaxFunc(failures, func(a, b failure) int { return a.progress - b.progress })
	last := failures[len(failures)-1]
	return refuse(f.messages, c.doubt(f, last.missingHeader, cmp.Or(f.missingTool, last.missingTool)))
}

var (
	platformHeaders = []string{"windows.h", "conio.h", "dos.h", "stdafx.h", "tchar.h", "process.h", "iostream.h"}
	standardHeaders = strings.Fields("stdio stdlib string ctype time math stdbool iostream conio")
	standardNames   = strings.Fields("printf scanf getchar putchar toupper tolower srand strlen strcmp fgets fopen fscanf system return while switch")

	// Every compiler refuses these, unless they come of a word that only some compilers know.
	plainMistake = lazy.MustCompile(`expected (.*'[;)}\]]'|declaration or statement|expression)|missing terminating|without a previous|stray|` +
		`too (few|many) arguments|redefinition|not (with)?in (a )?(loop|switch)|duplicate case|lvalue required|not assignable|subscripted value`)
	extensionWord = lazy.MustCompile(`\b(far|near|huge) *\*|\b(_*asm|interrupt|__\w+)\b`)

	// No library names a function as students do theirs, as in drawGrid or draw_grid.
	studentsName  = lazy.MustCompile(`^[a-z]+(_[a-z0-9]{2,}|[A-Z0-9])`)
	microsoftName = lazy.MustCompile(`^_|_s$`)
)

// isForDOS reports whether a program includes a header of DOS or Windows.
func (c *cCopy) isForDOS() bool {
	return slices.ContainsFunc(c.included, func(header string) bool { return slices.Contains(platformHeaders, header) })
}

// doubt says why the student's own compiler may have taken a program, or gives "" if it cannot have.
func (c *cCopy) doubt(f failure, header, tool string) string {
	const elsewhere = "; build it with the compiler that it was written for"
	switch {
	case header != "":
		return headerDoubt(header)
	case tool == "ncurses":
		return headerDoubt("ncurses.h")
	case tool != "" && (c.isForDOS() || f.progress == 0):
		return "it needs a C++ compiler; install g++, or name one in CXX"
	case f.progress == 0:
		return "it does not build here, but the error is not in its own files" + elsewhere
	case f.missingName != "" && c.mayBePlatformName(f.missingName):
		return "it uses " + f.missingName + ", which is not known here" + elsewhere
	case f.missingName == "" && c.isForDOS() && (!plainMistake().MatchString(f.firstError) || extensionWord().MatchString(f.messages)):
		return "it does not build here, but a compiler for DOS or Windows may take it" + elsewhere
	}
	return ""
}

// mayBePlatformName reports whether a missing name could be a function, a type or a constant of another system.
func (c *cCopy) mayBePlatformName(name string) bool {
	isSlipFor := func(known string) bool {
		return len(name) > 3 && levenshtein.ComputeDistance(name, known) <= len(name)/3
	}
	isSlip := slices.ContainsFunc(slices.AppendSeq(slices.Clone(standardNames), maps.Keys(c.own)), isSlipFor)
	switch {
	case name == "main" || c.own[name] || strings.Contains(name, "::"):
		return false
	case microsoftName().MatchString(name):
		return true
	case name[0] < 'a':
		return c.isForDOS()
	case c.isForDOS() && c.matches(regexp.MustCompile(`\b`+name+` (\* )?[A-Za-z_]`)): // it is used as a type
		return !isSlip
	}
	return c.matches(regexp.MustCompile(`\b`+name+` \(`)) && !isSlip && !studentsName().MatchString(name)
}

func headerDoubt(header string) string {
	stem := strings.TrimSuffix(header, path.Ext(header))
	nearest, close := words.Nearest(stem, standardHeaders)
	switch {
	case cursesHeader().MatchString(header):
		return "it needs ncurses; install that library and its headers, which Debian calls libncurses-dev"
	case header == "iostream":
		return "it needs a C++ compiler; install g++, or name one in CXX"
	case close && !strings.HasPrefix(stem, "conio") && (nearest != stem || nearest != "iostream"): // a slip, such as studio.h
		return ""
	}
	return fmt.Sprintf("it needs %s, which was not handed in and is not installed here; add it, or build the program where it is", header)
}
