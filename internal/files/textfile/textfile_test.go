package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"bombs/tests/testkit"
)

func readAll(f *File) (lines []string, err error) {
	for {
		line, err := f.Next()
		if err == io.EOF {
			return lines, nil
		} else if err != nil {
			return lines, err
		}
		if !IsComment(line) {
			lines = append(lines, line)
		}
	}
}

func TestUntidyTextGivesTheCleanLinesHoweverItArrives(t *testing.T) {
	for name, text := range testkit.Untidy("r e5\nm a1\n", false) {
		got, err := readAll(NewFile("f", iotest.OneByteReader(strings.NewReader(text))))
		if err != nil || !slices.Equal(got, []string{"r e5", "m a1"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFilesThatWereJoinedLoseEveryByteOrderMark(t *testing.T) {
	got, err := readAll(NewFile("f", strings.NewReader("\ufeffr e5\r\n\ufeffm a1\r\n")))
	if err != nil || !slices.Equal(got, []string{"r e5", "m a1"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	longest := strings.Repeat("a", MaxLine)
	for text, want := range map[string]string{
		"a\r\n\r\nb\xff\n":             "f:3: the line is not readable text; save it as UTF-8",
		"#\n#\n#\n\r\n\r\n\r\n\xff":    "f:7: the line is not readable text",
		"a\x00b\x00":                   "f:1: the line is not readable text",
		longest + "\n" + longest + "a": "f:2: the line is over the limit of 1024 KiB",
	} {
		if _, err := readAll(NewFile("f", strings.NewReader(text))); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	testkit.Slow(t)
	const want = "the input is over the limit of 256 MiB"
	if _, err := readAll(NewFile(Stdin, testkit.Endless("#"+strings.Repeat("-", 999)+"\n"))); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("a file: got %v", err)
	}
	for _, idle := range []testkit.Endless{"\n", "#\r\n"} {
		const want = "stdin:5000001: the input is over the limit of 5000000 blank lines and comments in a row"
		if _, err := readAll(NewFile(Stdin, idle)); fmt.Sprint(err) != want {
			t.Errorf("%q: got %v", idle, err)
		}
	}
	script := NewReader(testkit.Endless("a"), MaxCommand)
	_, first := script.Line()
	_, second := script.Line()
	if _, bad := errors.AsType[*BadLine](first); !bad || second != ErrTooLarge {
		t.Errorf("a script: got %v, then %v", first, second)
	}
}

func TestAFileIsMeasuredBeforeItIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	for size, refused := range map[int64]bool{MaxFile: false, MaxFile + 1: true} {
		if err := errors.Join(os.WriteFile(path, []byte("text"), 0o666), os.Truncate(path, size)); err != nil {
			t.Fatal(err)
		}
		file, err := Open(path, nil)
		if err == nil {
			file.Close()
		}
		if refused != (err != nil) {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, text := range testkit.Untidy("r e5\n0 1\n", true) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		whole, wholeErr := readAll(NewFile("f", strings.NewReader(text)))
		dripped, drippedErr := readAll(NewFile("f", iotest.OneByteReader(strings.NewReader(text))))
		if !slices.Equal(whole, dripped) || (wholeErr == nil) != (drippedErr == nil) {
			t.Fatalf("%q, %v at once but %q, %v byte by byte", whole, wholeErr, dripped, drippedErr)
		}
		for _, line := range whole {
			if line == "" || strings.ContainsAny(line, "\r\n\x00") || !utf8.ValidString(line) {
				t.Fatalf("bad line %q", line)
			}
		}
	})
}
