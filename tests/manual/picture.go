package manual

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"bombs/internal/board"
)

// The geometry of a picture, in pixels, and its own colours.
const (
	cellWidth, cellHeight, baseline, border = 9, 19, 14, 14
	paper, ink                              = "#1c1c1c", "#dadada"
)

var piece = regexp.MustCompile("\x1b\\[([0-9;]*)m|.")

type pen struct {
	ink, paper string
	bold       bool
}

// Picture draws the program's coloured output as an SVG image of a dark terminal.
func Picture(output string) string {
	var body strings.Builder
	lines := strings.Split(output, "\n")
	widest := 0
	for row, line := range lines {
		col := 0
		p := newPen("")
		y := border + row*cellHeight
		for _, match := range piece.FindAllStringSubmatch(line, -1) {
			if match[0][0] == '\x1b' {
				p = newPen(match[1])
				continue
			}
			x := border + col*cellWidth
			col++
			if p.paper != paper {
				fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, cellWidth, cellHeight, p.paper)
			}
			if match[0] != " " {
				fmt.Fprintf(&body, `<text x="%d" y="%d"%s>%s</text>`, x, y+baseline, p.attributes(), html.EscapeString(match[0]))
			}
		}
		widest = max(widest, col)
		body.WriteByte('\n')
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="monospace" font-size="15" fill="%s">`+
		"\n"+`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n%s</svg>\n",
		2*border+widest*cellWidth, 2*border+len(lines)*cellHeight, ink, paper, &body)
}

func (p pen) attributes() (text string) {
	if p.ink != ink {
		text = fmt.Sprintf(` fill=%q`, p.ink)
	}
	if p.bold {
		text += ` font-weight="bold"`
	}
	return text
}

// newPen reads the parameters of a colour code, of the kinds that package screen uses.
func newPen(parameters string) pen {
	p := pen{ink: ink, paper: paper}
	for codes := strings.Split(parameters, ";"); len(codes) > 0; codes = codes[1:] {
		switch codes[0] {
		case "1":
			p.bold = true
		case "7":
			p.ink, p.paper = p.paper, p.ink
		case "38":
			p.ink = colour(codes[2])
			codes = codes[2:]
		case "48":
			p.paper = colour(codes[2])
			codes = codes[2:]
		}
	}
	return p
}

// colour looks up xterm's 6x6x6 cube and grey ramp.
func colour(index string) string {
	const cubeStart, greyStart, side = 16, 232, 6
	n, _ := board.Natural(index)
	if n >= greyStart {
		return "#" + strings.Repeat(fmt.Sprintf("%02x", 8+10*(n-greyStart)), 3)
	}
	n -= cubeStart
	levels := [side]string{"00", "5f", "87", "af", "d7", "ff"}
	return "#" + levels[n/side/side] + levels[n/side%side] + levels[n%side]
}
