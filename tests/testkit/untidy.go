package testkit

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Untidy gives, by name, the forms in which people and their programs might save a clean text. The
// forms that only suit a grid are included on request.
func Untidy(clean string, grid bool) map[string]string {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	forms := map[string]string{
		"CRLF":                crlf,
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"no final newline":    strings.TrimSuffix(clean, "\n"),
		"Ctrl-Z":              crlf + "\x1a",
		"byte-order mark":     "\ufeff" + clean,
		"UTF-16LE":            little,
		"UTF-16BE":            big,
		"non-breaking spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"blank lines":         "\n" + strings.ReplaceAll(clean, "\n", "\n \n"),
		"comments":            "# caf\xe9, in Latin-1\n" + strings.ReplaceAll(clean, "\n", "\n# a note\n"),
		"spaces round lines":  " " + strings.ReplaceAll(clean, "\n", " \t\n  "),
	}
	if grid {
		forms["title"] = "Board 1, for the demo\n" + clean
		forms["tabs"] = recell(clean, "", "\t", "")
		forms["commas"] = recell(clean, "", ", ", "")
		forms["quoted"] = recell(clean, `"`, `";"`, `"`)
		forms["spreadsheet"] = ",,,\n" + recell(clean, ",", ",", ",,")
	}
	return forms
}

func recell(clean, before, between, after string) string {
	var out strings.Builder
	for line := range strings.Lines(clean) {
		cells := strings.Split(strings.Join(strings.Fields(line), ""), "")
		out.WriteString(before + strings.Join(cells, between) + after + "\n")
	}
	return out.String()
}

// Endless is an input that repeats a text for ever.
type Endless string

func (e Endless) Read(p []byte) (int, error) {
	n := copy(p, e)
	for ; 2*n <= len(p); n *= 2 {
		copy(p[n:], p[:n])
	}
	return n, nil
}
