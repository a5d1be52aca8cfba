package build

// This file finds the programs among a student's files. Each has one file where it starts, and takes in
// the others that it needs, as a linker does from a library.

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"bombs/internal/lazy"
)

// The most source that is looked through for one student.
const (
	mostSources     = 500
	mostSourceBytes = 8 << 20
)

// IsHeader goes by a file's extension.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".hh", ".hxx"}, strings.ToLower(path.Ext(name)))
}

// notOwn matches the files that a tool fetched or wrote, and tests in Go, which cannot be built into a program.
var notOwn = lazy.MustCompile(`(^|/)(node_modules|site-packages|venv|vendor|CMakeFiles|_deps)/|_test\.go$|\.min\.js$`)

// A source is what one file offers to others, and wants from them.
type source struct {
	name    string
	text    string // without its comments, where they can be told
	defines []string
	uses    map[string]bool
	isStart bool
}

// A Found is a program, and the text of its files.
type Found struct {
	Program
	Text string
}

// Programs lists the programs among some files, which are named relative to a root.
func Programs(root string, names []string) ([]Found, error) {
	all, err := readSources(Program{Root: root}, slices.DeleteFunc(slices.Clone(names), notOwn().MatchString))
	if err != nil {
		return nil, err
	}
	var found []Found
	var withoutMain *source
	for _, s := range all {
		switch {
		case IsHeader(s.name) || slices.ContainsFunc(all, s.isPartOf):
		case s.isStart:
			found = append(found, link(root, s, all))
		case withoutMain == nil:
			withoutMain = s
		}
	}
	if found == nil && withoutMain != nil { // it includes its main, or its compiler will say what is wrong
		found = append(found, link(root, withoutMain, all))
	}
	return found, nil
}

func readSources(p Program, names []string) (all []*source, err error) {
	bytes := 0
	for _, name := range names {
		if LanguageOf(name) == "" && !IsHeader(name) {
			continue
		}
		text, err := ReadSource(p.path(name))
		if err != nil {
			return nil, err
		}
		bytes += len(text)
		if bytes > mostSourceBytes || len(all) == mostSources {
			return nil, fmt.Errorf("it has more than %d source files, or %d MiB of them; hand in only the program", mostSources, mostSourceBytes>>20)
		}
		all = append(all, readSource(name, text))
	}
	return all, nil
}

var (
	importLine    = lazy.MustCompile(`(?m)^[ \t]*(from|import)\b.*|require\(.*`)
	pythonComment = lazy.MustCompile(`(?m)^[ \t]*#.*`)
	word          = lazy.MustCompile(`[\w-]+`)
	hasMain       = lazy.MustCompile(`(^|[^.] )(_t)?main \( [^;{]*\{`)
	isTest        = lazy.MustCompile(`(?i)(^|/)tests?[/_]|[._]test\.\w+$`)
)

func readSource(name, text string) *source {
	tokens := tokensOf(text)
	s := &source{name: name, text: spell(tokens), uses: map[string]bool{}}
	language := LanguageOf(name)
	s.isStart = language != "" && hasMain().MatchString(s.text)
	switch language {
	case Python, JavaScript:
		s.text = pythonComment().ReplaceAllString(text, "")
		s.isStart = true
		s.defines = []string{strings.TrimSuffix(path.Base(name), path.Ext(name))}
		for _, module := range word().FindAllString(strings.Join(importLine().FindAllString(text, -1), " "), -1) {
			s.uses[module] = true
		}
	case Go: // the files of one folder are one package
		s.defines = []string{name}
	default:
		s.defines = definedBy(tokens)
		for _, t := range tokens {
			s.uses[t.text] = s.uses[t.text] || t.depth > 0 || t.directive || language != ""
		}
		for _, match := range includeLine().FindAllStringSubmatch(text, -1) {
			s.uses[includeKey(match[2])] = true
		}
	}
	return s
}

func includeKey(name string) string {
	return "#" + strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

// definedBy lists the functions, variables and classes that a file of C, C++ or Java gives to others.
func definedBy(tokens []token) (names []string) {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.directive })
	first := 0 // token of the present declaration
	for i, t := range tokens {
		next := textAt(tokens, i+1)
		switch {
		case t.depth > 0:
		case t.text == ";" || t.text == "}":
			first = i + 1
		case !word().MatchString(t.text) || slices.Contains([]string{"static", "extern", "typedef", "using", "const"}, tokens[first].text) && next != "(":
		case slices.Contains([]string{"class", "interface", "enum", "record", "namespace"}, textAt(tokens, i-1)),
			next == "(" && textAt(tokens, closing(tokens, i+1)+1) != ";",
			slices.Contains([]string{";", ",", "=", "["}, next):
			names = append(names, t.text)
		}
	}
	return names
}

// isPartOf reports whether another file includes or imports this one, which is then no program by itself.
func (s *source) isPartOf(other *source) bool {
	if other == s || isTest().MatchString(other.name) || path.Dir(other.name) != path.Dir(s.name) && s.isStart && LanguageOf(s.name).IsCompiled() {
		return false
	}
	if language := LanguageOf(s.name); !language.IsCompiled() {
		return LanguageOf(other.name) == language && other.uses[s.defines[0]] && !s.uses[other.defines[0]]
	}
	return other.uses[includeKey(s.name)]
}

// link takes the nearest file that defines each name, so that a draft in another folder is left out.
func link(root string, start *source, all []*source) Found {
	language := LanguageOf(start.name)
	others := slices.Clone(all)
	slices.SortStableFunc(others, func(a, b *source) int {
		return cmp.Or(sharedFolders(b.name, start.name)-sharedFolders(a.name, start.name), Likelihood(b.name)-Likelihood(a.name))
	})
	f := Found{Program: Program{Root: root}}
	uses, defined := map[string]bool{}, map[string]bool{}
	take := func(s *source) {
		f.Text += s.text + "\n"
		for name, used := range s.uses {
			uses[name] = uses[name] || used
		}
		if !IsHeader(s.name) {
			for _, name := range s.defines {
				defined[name] = true
			}
		}
		if !IsHeader(s.name) && !uses[includeKey(s.name)] {
			f.Sources = append(f.Sources, s.name)
		}
		delete(uses, includeKey(s.name))
		defined[includeKey(s.name)] = true
	}
	isNeeded := func(s *source) bool {
		switch {
		case uses[includeKey(s.name)]:
			return !defined[includeKey(s.name)]
		case LanguageOf(s.name) != language || s.isStart && language != Java && language.IsCompiled():
			return false
		case language == Go:
			return path.Dir(s.name) == path.Dir(start.name) && !defined[s.name]
		}
		return slices.ContainsFunc(s.defines, func(name string) bool { return uses[name] && !defined[name] })
	}
	take(start)
	for at := slices.IndexFunc(others, isNeeded); at >= 0; at = slices.IndexFunc(others, isNeeded) {
		take(others[at])
	}
	for _, s := range others {
		if IsHeader(s.name) {
			f.Headers = append(f.Headers, s.name)
		}
	}
	return f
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

var (
	finalWord = lazy.MustCompile(`(?i)final|latest|fixed|finished|submi[st]`)
	draftWord = lazy.MustCompile(`(?i)draft|(^|[^a-z])old|backup|bak\b|copy|test|te?mp\b|wip\b|attempt|scratch|unused|example|template|starter`)
	version   = lazy.MustCompile(`(?i)(?:^|[^a-z])v(?:er|ersion)?[ _]?(\d)`)
)

// Likelihood ranks a file by what its path says: a final one above a later version, and that above a draft.
func Likelihood(name string) int {
	const perWord = 10
	rank := perWord * (len(finalWord().FindAllString(name, -1)) - 2*len(draftWord().FindAllString(name, -1)))
	if versions := version().FindAllStringSubmatch(name, -1); versions != nil {
		rank += int(versions[len(versions)-1][1][0] - '0')
	}
	return rank
}
