package build

// This file makes the corrected copy of a C or C++ program that is compiled in its place. No correction
// adds a line, so the compiler's messages still point at the student's own lines.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A cCopy is the corrected copy of a C or C++ program, with every header of its own that it includes.
type cCopy struct {
	Program
	files    map[string]string // the corrected text, by name
	names    map[string]string // the name of the copy of each path
	units    []string          // the names of the files that are passed to the compiler
	included []string          // the library headers that it includes
}

// ownPrefix goes before a name that a program defines for itself, if a library here has that name too.
const ownPrefix = "standin_own_"

func copyC(p Program) (*cCopy, error) {
	c := &cCopy{Program: p, files: map[string]string{}, names: map[string]string{}}
	for _, source := range p.Sources {
		name, err := c.add(p.path(source))
		if err != nil {
			return nil, err
		}
		c.units = append(c.units, name)
	}
	renames := c.findRenames()
	for name, text := range c.files {
		c.files[name] = corrected(text, renames)
	}
	return c, nil
}

var (
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]`)
	// In Shift-JIS and Big5 a character may end in the byte of a backslash, which would join a comment to the next line.
	lostLineEnd  = regexp.MustCompile(`\x{FFFD}\\[ \t]*\n`)
	unsafeInName = regexp.MustCompile(`^[-@]|["\\\pC]`)
)

// add copies a file, and those that it includes. All the copies are in one folder.
func (c *cCopy) add(file string) (name string, err error) {
	if name, done := c.names[file]; done {
		return name, nil
	}
	text, err := ReadSource(file)
	if err != nil {
		return "", err
	}
	name = unsafeInName.ReplaceAllString(filepath.Base(file), "_")
	for c.hasFile(name) {
		name = "_" + name
	}
	text = lostLineEnd.ReplaceAllString(text, " \n")
	c.names[file] = name
	c.files[name] = ""
	c.files[name] = includeLine.ReplaceAllStringFunc(text, func(line string) string {
		parts := includeLine.FindStringSubmatch(line)
		header := strings.ReplaceAll(strings.TrimSpace(parts[2]), `\`, "/")
		if own := c.findHeader(header, filepath.Dir(file), parts[1] == `"`); own != "" {
			copied, addErr := c.add(own)
			err = cmp.Or(err, addErr)
			return fmt.Sprintf(`#include "%s"`, copied)
		}
		header = strings.ToLower(header)
		c.included = append(c.included, header)
		return fmt.Sprintf("#include <%s>", cmp.Or(oldHeaders[header], header))
	})
	return name, err
}

// paths returns the path of each original file, by the name of its copy.
func (c *cCopy) paths() map[string]string {
	paths := map[string]string{}
	for path, name := range c.names {
		paths[name] = path
	}
	return paths
}

// matches reports whether a pattern is found in any of the files, once the function Code has removed their comments.
func (c *cCopy) matches(pattern *regexp.Regexp) bool {
	for _, text := range c.files {
		if pattern.MatchString(Code(text)) {
			return true
		}
	}
	return false
}

func (c *cCopy) hasFile(name string) bool {
	for other := range c.files {
		if strings.EqualFold(other, name) {
			return true
		}
	}
	return false
}

// oldHeaders maps each DOS or Windows header that Unix lacks to the header that replaces it.
var oldHeaders = map[string]string{
	"iostream.h": "streams.h", "iomanip.h": "streams.h", "fstream.h": "streams.h",
	"stdafx.h": "tchar.h", "pch.h": "tchar.h", "process.h": "tchar.h", "alloc.h": "stdlib.h", "mem.h": "string.h",
}

// findHeader returns the path of one of the program's own headers, ignoring letter case. It returns "" if there is
// none.
func (c *cCopy) findHeader(header, folder string, quoted bool) string {
	if standin, _ := fs.Stat(standins, "standin/include/"+strings.ToLower(header)); standin != nil && !quoted {
		return ""
	}
	beside := filepath.Join(folder, header)
	if filepath.IsAbs(header) {
		beside = header
	}
	// The marker reads this file with the teacher's rights, so it must be one of the student's own.
	if inside, err := filepath.Rel(c.Root, beside); quoted && err == nil && filepath.IsLocal(inside) {
		entries, _ := os.ReadDir(filepath.Dir(beside))
		at := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), filepath.Base(beside)) })
		if _, err := os.Stat(beside); err == nil {
			return beside
		} else if at >= 0 {
			return filepath.Join(filepath.Dir(beside), entries[at].Name())
		}
	}
	for _, own := range c.Headers {
		if strings.EqualFold(path.Base(own), path.Base(header)) {
			return c.path(own)
		}
	}
	return ""
}

// unixNames are names that Unix libraries define, but that a student on DOS or Windows is free to use.
var unixNames = strings.Fields(`access alarm bcopy bzero clock close daemon dup ffs finite gamma getline getw index j0 j1 jn
kill link nice open pause pipe poll random read rindex select signal sleep sync time times timezone truncate usleep wait write y0 y1 yn`)

// standinNames are the functions that the stand-in headers declare.
var standinNames = sync.OnceValue(func() (names []string) {
	headers, _ := fs.Glob(standins, "standin/include/*.h")
	for _, header := range append(headers, "standin/prelude.h") {
		text, _ := standins.ReadFile(header)
		for _, match := range regexp.MustCompile(`(?m)^\w[\w ]* \*?(\w+)\(`).FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return append(names, "gets")
})

var ownTruth = regexp.MustCompile(`enum (\w+ )?\{ (false|true) |const int (false|true) `)

// findRenames returns the new name for each identifier that must change. Some would clash with a library here, and
// others must call a stand-in.
func (c *cCopy) findRenames() (renames map[string]string) {
	renames = map[string]string{}
	for _, name := range []string{"gets", "fpurge", "arc4random", "arc4random_uniform"} { // only some systems have these
		renames[name] = "standin_" + name
	}
	for _, name := range []string{"gettext", "movetext"} { // conio.h reads the screen with these, which no stand-in can do
		renames[name] = "standin_" + name
	}
	if !c.matches(regexp.MustCompile(`\brandom \( \)`)) { // the stand-in for rand has Microsoft's range, and random has not
		renames["RAND_MAX"] = "STANDIN_RAND_MAX"
	}
	isCPlusPlus := c.isCPlusPlus()
	var clashes []string
	own := map[string]bool{} // the names that it defines or declares outside any function
	for _, text := range c.files {
		tokens := tokensOf(text)
		for i, t := range tokens {
			isCall := textAt(tokens, i+1) == "("
			if t.text == "random" && isCall && textAt(tokens, i+2) != ")" { // Turbo C's, which takes a limit
				renames[t.text] = "standin_random"
			}
			if t.depth > 0 || t.directive || textAt(tokens, i-1) == "::" || textAt(tokens, i-1) == "=" {
				continue
			}
			if strings.Contains("(;=[,{:", textAt(tokens, i+1)) {
				own[t.text] = true
			}
			isBoolean := t.text == "bool" || t.text == "boolean" // only some compilers have these
			if isBoolean && !t.optional && (textAt(tokens, i-1) == "enum" || textAt(tokens, i+1) == ";") {
				clashes = append(clashes, t.text)
			}
			defines := !t.optional && (!isCall || textAt(tokens, closing(tokens, i+1)+1) == "{")
			overloads := isCall && isCPlusPlus && t.text != "random"
			if defines && (slices.Contains(standinNames(), t.text) || !overloads && slices.Contains(unixNames, t.text)) {
				clashes = append(clashes, t.text)
			}
		}
	}
	if c.matches(ownTruth) {
		clashes = append(clashes, "true", "false")
	}
	for _, name := range []string{"min", "max"} { // the stdlib.h of DOS and Windows has these as macros
		if !isCPlusPlus && !own[name] {
			renames[name] = "standin_" + name
		}
	}
	for _, name := range clashes {
		renames[name] = ownPrefix + name
	}
	return renames
}

var undeclared = regexp.MustCompile(`'(\w+)' was not declared|undeclared identifier '(\w+)'`)

// widenLoopsFor handles a compile error about a variable that is used after its for loop, which Turbo C++ allows. It
// moves the declarations of loop variables out of their loops, and reports whether it did.
func (c *cCopy) widenLoopsFor(err error) bool {
	compileErr, isCompileErr := errors.AsType[*CompileError](err)
	isIncluded := func(header string) bool { return slices.Contains(c.included, header) }
	if !isCompileErr || !slices.ContainsFunc([]string{"conio.h", "dos.h", "iostream.h"}, isIncluded) {
		return false
	}
	missed := undeclared.FindStringSubmatch(compileErr.Messages)
	if missed == nil || !c.matches(regexp.MustCompile(`for \( int `+missed[1]+missed[2]+` `)) {
		return false
	}
	for name, text := range c.files {
		c.files[name] = edited(text, widenLoops(tokensOf(text)))
	}
	return true
}

// isCPlusPlus reports whether any file has a C++ extension, or includes a header such as iostream.
func (c *cCopy) isCPlusPlus() bool {
	isNotC := func(name string) bool { return !strings.EqualFold(path.Ext(name), ".c") }
	isStream := func(name string) bool { return strings.Contains(name, "stream") }
	return slices.ContainsFunc(c.units, isNotC) || slices.ContainsFunc(c.included, isStream)
}
