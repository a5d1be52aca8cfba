package build

// This file finds the programs among a student's files. Each program has one main file. It also gets the other files
// that define names which it uses, as a linker would choose them from a library.

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/lists"
)

// These limit the source that is searched in one student's work.
const (
	mostSources     = 500
	mostSourceBytes = 8 << 20
)

// generatedOrFetched matches the files that a tool downloaded or wrote, and Go's test files. None of them is part of
// the student's source.
var generatedOrFetched = regexp.MustCompile(`(^|/)(node_modules|site-packages|venv|vendor|CMakeFiles|_deps)/|_test\.go$|\.min\.js$`)

// A source is one file, with the names that it defines and uses.
type source struct {
	name     string
	language *language // nil for a header
	text     string    // without comments, where those can be recognised
	defines  []string
	uses     map[string]bool
	key      string // the name by which another file includes or imports this one
	folder   string // the package that it belongs to, if its language has those
	isStart  bool
}

// Programs returns the programs among some files, whose names are relative to root. If two files in one folder define
// the same part of a program, it returns a program with each.
func Programs(root string, names []string) (found []Program, err error) {
	packages := packagesAmong(root, names)
	names = lists.Without(names, generatedOrFetched.MatchString)
	all, err := readSources(Program{Root: root}, names)
	if err != nil {
		return nil, err
	}
	starts := lists.Filter(all, func(s *source) bool { return s.language != nil && !slices.ContainsFunc(all, s.isPartOf) })
	if slices.ContainsFunc(starts, func(s *source) bool { return s.isStart }) {
		starts = lists.Filter(starts, func(s *source) bool { return s.isStart })
	} else {
		starts = starts[:min(len(starts), 1)] // no main was found, so try the first file. It may include one
	}
	for _, start := range starts {
		first := link(root, start, all, nil)
		found = append(found, first)
		for _, spare := range all {
			isBeside := slices.ContainsFunc(first.Sources[1:], func(name string) bool { return path.Dir(name) == path.Dir(spare.name) })
			if !isBeside || spare.isStart || slices.Contains(first.Sources, spare.name) {
				continue
			}
			if other := link(root, start, all, spare); slices.Contains(other.Sources, spare.name) {
				found = append(found, other)
			}
		}
	}
	for i := range found {
		found[i] = found[i].WithFiles(names)
		found[i].Packages = packages
	}
	return found, nil
}

// WithFiles returns the program with its Data and Others set from all the files in the work.
func (p Program) WithFiles(names []string) Program {
	p.Data, p.Others = nil, nil
	for _, name := range names {
		if IsSource(name) || IsHeader(name) || name == p.Sources[0] {
			p.Others = append(p.Others, name)
		} else {
			p.Data = append(p.Data, name)
		}
	}
	return p
}

// packagesAmong finds what generatedOrFetched matches, such as a node_modules folder. It maps each one's name in the
// work to its full path. Runs get a link to these, since they are too large to copy.
func packagesAmong(root string, names []string) map[string]string {
	packages := map[string]string{}
	for _, name := range names {
		if at := generatedOrFetched.FindStringIndex(name); at != nil {
			packages[path.Clean(name[:at[1]])] = filepath.Join(root, name[:at[1]])
		}
	}
	return packages
}

func readSources(p Program, names []string) (all []*source, err error) {
	bytes := 0
	for _, name := range names {
		if !IsSource(name) && !IsHeader(name) {
			continue
		}
		text, err := ReadSource(p.path(name))
		if err != nil {
			return nil, err
		}
		bytes += len(text)
		if bytes > mostSourceBytes || len(all) == mostSources {
			return nil, fmt.Errorf("it has more than %d source files, or %d MiB of them; hand in only the program",
				mostSources, mostSourceBytes>>20)
		}
		s := &source{name: name, language: languageOf(name), uses: map[string]bool{}}
		cmp.Or(s.language, languageOf(".c")).scan(s, text)
		all = append(all, s)
	}
	return all, nil
}

var (
	importLine    = regexp.MustCompile(`(?m)^[ \t]*(from|import|use)\b.*|require\b.*`)
	scriptComment = regexp.MustCompile(`(?m)^[ \t]*#.*`)
	word          = regexp.MustCompile(`[\w-]+`)
	hasMain       = regexp.MustCompile(`(^|[^.] )(_t|w)?main \( [^;{]*\{`)
)

// scanScript is the scan function for Python and JavaScript. Any file may be the main one, and files import each other
// by name.
func scanScript(s *source, text string) {
	s.text = scriptComment.ReplaceAllString(text, "")
	s.isStart = strings.TrimSpace(s.text) != ""
	s.key = strings.TrimSuffix(path.Base(s.name), path.Ext(s.name))
	s.defines = []string{s.key}
	for _, module := range Imports(text) {
		s.uses[module] = true
	}
}

// Imports lists the words on the lines where a script brings in other files.
func Imports(text string) []string {
	return word.FindAllString(strings.Join(importLine.FindAllString(text, -1), " "), -1)
}

// IsGoMain reports whether the text of a Go file has a main function.
func IsGoMain(text string) bool { return hasGoMain(Code(text)) }

// hasGoMain is IsGoMain for a text that has been through Code already.
func hasGoMain(code string) bool { return strings.Contains(code, "func main ( )") }

// scanGo is the scan function for Go. All the files in one folder are one package.
func scanGo(s *source, text string) {
	s.text = Code(text)
	s.isStart = hasGoMain(s.text)
	s.defines = []string{s.name}
	s.folder = path.Dir(s.name)
}

// scanC is the scan function for C, C++ and Java.
func scanC(s *source, text string) {
	tokens := tokensOf(text)
	s.text = joinTokens(tokens)
	s.isStart = s.language != nil && hasMain.MatchString(s.text)
	s.key = includeKey(s.name)
	s.defines = definedBy(tokens)
	for _, t := range tokens {
		s.uses[t.text] = s.uses[t.text] || t.depth > 0 || t.directive || s.language != nil
	}
	for _, match := range includeLine.FindAllStringSubmatch(text, -1) {
		s.uses[includeKey(match[2])] = includeKey(match[2]) != s.key
	}
}

func includeKey(name string) string {
	return "#" + strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

// fileLocalKeywords start a declaration that defines no variable for other files to use.
var fileLocalKeywords = []string{"static", "extern", "typedef", "using", "const"}

// definedBy lists the functions, variables and classes that a file of C, C++ or Java gives to others.
func definedBy(tokens []token) (names []string) {
	tokens = lists.Without(tokens, func(t token) bool { return t.directive })
	first := 0 // the index of the first token of the current declaration
	for i, t := range tokens {
		next := textAt(tokens, i+1)
		switch {
		case t.depth > 0:
		case t.text == ";" || t.text == "}":
			first = i + 1
		case !word.MatchString(t.text) || slices.Contains(fileLocalKeywords, tokens[first].text) && next != "(":
		case slices.Contains([]string{"class", "interface", "enum", "record", "namespace"}, textAt(tokens, i-1)),
			next == "(" && textAt(tokens, closing(tokens, i+1)+1) != ";",
			slices.Contains([]string{";", ",", "=", "["}, next):
			names = append(names, t.text)
		}
	}
	return names
}

// isPartOf reports whether the other file includes or imports this one, which is then not a program by itself. A test
// file does not count. Nor does a file in another folder, if this one is compiled and has a main, since that may mean a
// different copy.
func (s *source) isPartOf(other *source) bool {
	isTest := strings.Contains(strings.ToLower(other.name), "test") && !strings.Contains(strings.ToLower(s.name), "test")
	elsewhere := path.Dir(other.name) != path.Dir(s.name) && s.isStart && s.language.isCompiled
	sameKind := other.language == s.language || other.language == nil
	return other != s && sameKind && !isTest && !elsewhere && other.uses[s.key] && !s.uses[other.key]
}

// link returns the program that starts in a file. For each name that is used, it adds the nearest file that defines it,
// so that a draft in another folder is left out. If spare is not nil, that file is preferred to all others.
func link(root string, start *source, all []*source, spare *source) Program {
	others := slices.Clone(all)
	slices.SortStableFunc(others, func(a, b *source) int {
		return cmp.Or(sharedFolders(b.name, start.name)-sharedFolders(a.name, start.name), len(a.name)-len(b.name))
	})
	if spare != nil {
		others = slices.Insert(others, 0, spare)
	}
	p := Program{Root: root}
	uses := map[string]bool{}
	defined := map[string]bool{}
	taken := map[*source]bool{}
	isIncluded := func(s *source) bool { return uses[includeKey(s.name)] && !defined[includeKey(s.name)] }
	take := func(s *source) {
		taken[s] = true
		p.Text += s.text + "\n"
		if s.language != nil && !isIncluded(s) {
			p.Sources = append(p.Sources, s.name)
		}
		defined[includeKey(s.name)] = true
		for name, used := range s.uses {
			uses[name] = uses[name] || used
		}
		for _, name := range s.defines {
			defined[name] = defined[name] || s.language != nil
		}
	}
	isNeeded := func(s *source) bool {
		switch {
		case taken[s] || isIncluded(s):
			return !taken[s]
		case s.language != start.language || s.isStart && (IsC(s.name) || s.folder != ""):
			return false
		case s.folder != "":
			return s.folder == start.folder
		}
		return slices.ContainsFunc(s.defines, func(name string) bool { return uses[name] && !defined[name] })
	}
	take(start)
	for at := slices.IndexFunc(others, isNeeded); at >= 0; at = slices.IndexFunc(others, isNeeded) {
		take(others[at])
	}
	for _, s := range others {
		if s.language == nil {
			p.Headers = append(p.Headers, s.name)
		}
	}
	return p
}

func sharedFolders(a, b string) (shared int) {
	x, y := strings.Split(path.Dir(a), "/"), strings.Split(path.Dir(b), "/")
	for shared < min(len(x), len(y)) && x[shared] == y[shared] {
		shared++
	}
	if slices.Equal(x, y) {
		shared++
	}
	return shared
}
