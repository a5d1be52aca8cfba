package rows

import (
	"io"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
)

// A listParser finds the rows of a grid that is written as JSON, or as nested lists in a programming language. A row is
// an innermost list, or one string in a list of strings. Text outside the brackets is ignored.
type listParser struct {
	opener, closer byte

	depth  int
	quote  byte   // the quotation mark that opened the current string, or 0
	inner  []byte // the text of the current list so far
	line   int    // the line on which that list opened
	nested bool   // some list has held another, or a row as a string
	found  int    // the number of rows found so far
	flat   int    // the line of a list of cells that is inside no other list, or 0
	ready  []text
}

func newListParser(opener byte) *listParser {
	return &listParser{opener: opener, closer: map[byte]byte{'[': ']', '{': '}', '(': ')'}[opener]}
}

func (l *listParser) next(file *textfile.File) (text, error) {
	const mostLines = 10 * board.MaxSide // for one row
	for lines := 0; len(l.ready) == 0; lines++ {
		line, err := file.Next()
		switch {
		case lines > mostLines || len(l.inner) > 2*textfile.MaxLine:
			return text{}, file.Fail("this list is too long to be part of a board")
		case err == io.EOF && l.depth > 0:
			return text{}, file.Fail("the file ends inside a list; paste the whole of it")
		case err == io.EOF && l.found == 1 && l.flat > 0:
			return text{}, file.FailAt(l.flat, "this is one flat list, which does not say where its rows end; write a list of rows")
		case err != nil:
			return text{}, err
		case textfile.IsComment(line) && (l.depth == 0 || hasPhrase(line)):
			continue
		}
		if err := l.scan(line, file); err != nil {
			return text{}, err
		}
	}
	row := l.ready[0]
	l.ready = l.ready[1:]
	return row, nil
}

// all returns the rows up to the first error.
func (l *listParser) all(file *textfile.File) (rows []string) {
	for {
		row, err := l.next(file)
		if err != nil {
			return rows
		}
		rows = append(rows, row.raw)
	}
}

func (l *listParser) scan(line string, file *textfile.File) error {
	var cells []string // for a line such as [1] [ ] [X], where each list is one cell
	for _, c := range []byte(line) {
		switch {
		case l.quote != 0 || c == '"' || c == '\'' && l.depth > 0:
			l.scanString(c)
		case c == l.opener && l.depth == 0 && l.nested:
			return file.Fail(SecondGrid)
		case c == l.opener:
			l.nested = l.depth > 0
			l.depth++
			l.inner = l.inner[:0]
			l.line = file.Number()
		case c == l.closer && l.depth == 1 && len([]rune(string(l.inner))) == 1 && l.line > 0:
			cells = append(cells, `"`+string(l.inner)+`"`)
			l.depth--
		case c == l.closer && l.depth > 0:
			l.close()
		case l.depth > 0:
			l.inner = append(l.inner, c)
		}
	}
	l.quote = 0
	l.inner = append(l.inner, '\n')
	if cells != nil {
		l.add(file.Number(), strings.Join(cells, ","))
	}
	return nil
}

func (l *listParser) scanString(c byte) {
	if l.quote == 0 {
		l.quote = c
	} else if c == l.quote {
		l.quote = 0
	}
	if l.depth > 0 {
		l.inner = append(l.inner, c)
	}
}

// close handles the end of a list. If that list held no other list, its contents become one row or several.
func (l *listParser) close() {
	l.depth--
	line, inner := l.line, string(l.inner)
	l.line = 0
	if line == 0 {
		return
	}
	items := strings.Split(strings.TrimRight(inner, ", \t\n"), ",")
	first := strings.TrimSpace(items[0])
	if content := unquoted(first); content == first || len([]rune(strings.TrimRightFunc(content, IsDecoration))) < 2 {
		if l.depth == 0 && len(items) > 1 {
			l.flat = line
		}
		l.add(line, strings.ReplaceAll(strings.Trim(strings.TrimSuffix(strings.TrimRight(inner, "\n"), ","), "\n"), "\n", " "))
		return
	}
	l.nested = true
	for _, item := range items {
		line += strings.Count(item, "\n")
		l.add(line, strings.TrimSpace(item))
	}
}

func (l *listParser) add(line int, row string) {
	l.found++
	l.ready = append(l.ready, text{line, row})
}
