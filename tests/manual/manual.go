// Package manual makes the manual page and the shell completions from the same table as --help. A
// test in the folder above writes them into docs, and fails when they are stale.
package manual

import (
	"fmt"
	"strings"

	"bombs/internal/app"

	"github.com/spf13/pflag"
)

// An Entry is a term and its meaning.
type Entry struct{ Term, Meaning string }

func flagsOf(c app.Command) (flags []*pflag.Flag) {
	set, _ := c.Flags()
	set.VisitAll(func(f *pflag.Flag) { flags = append(flags, f) })
	return flags
}

// Page is the manual page, given the program's calls, the commands of the game and its own date.
func Page(table []app.Command, typed []Entry, date string) string {
	var out strings.Builder
	roff := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace
	entry := func(e Entry) { fmt.Fprintf(&out, ".TP\n\\fB%s\\fR\n\\&%s\n", roff(e.Term), roff(e.Meaning)) }
	out.WriteString(".TH BOMBS 6 " + date + "\n.SH NAME\nbombs \\- minesweeper at a prompt, and the Blasto chain reaction\n.SH SYNOPSIS\n.nf\n")
	for _, c := range table {
		out.WriteString(roff(c.Usage()) + "\n")
	}
	out.WriteString(".fi\n.SH EXAMPLES\n")
	for _, c := range table {
		for _, example := range c.Examples {
			entry(Entry{example.Line(c), example.Purpose})
		}
	}
	out.WriteString(".SH AT THE PROMPT\n")
	for _, e := range typed {
		entry(e)
	}
	out.WriteString(".SH COMMANDS\n")
	for _, c := range table {
		fmt.Fprintf(&out, ".SS %s\n%s\n", roff(c.Usage()), roff(c.Summary))
		for _, f := range flagsOf(c) {
			entry(Entry{app.FlagUsage(f), f.Usage})
		}
	}
	out.WriteString(".SH ENVIRONMENT\n")
	entry(Entry{"BOMBS_HOME", "The folder for games and scores."})
	entry(Entry{"XDG_STATE_HOME", "Without BOMBS_HOME, games and scores go in a folder called bombs in this one."})
	entry(Entry{"NO_COLOR", "Turns colour off, unless --color always is given."})
	out.WriteString(".SH EXIT STATUS\n0 when the job ran, 1 for a bad file, 2 for a wrong call, 3 when a check or an expectation failed, 128+n after signal n.\n")
	return out.String()
}

// choices is the words that a flag takes, separated by spaces, or "".
func choices(f *pflag.Flag) string {
	if name := app.ValueName(f); strings.Contains(name, "|") {
		return strings.ReplaceAll(name, "|", " ")
	}
	return ""
}

func subcommands(table []app.Command) string {
	var names []string
	for _, c := range table[1:] {
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

// lastFirst puts the call with no subcommand last, where a shell's case takes its default.
func lastFirst(table []app.Command) []app.Command {
	return append(table[1:len(table):len(table)], table[0])
}

func pattern(c app.Command) string {
	if c.Name == "" {
		return "*"
	}
	return c.Name
}

// Bash is the completion script for bash.
func Bash(table []app.Command) string {
	var out strings.Builder
	out.WriteString("_bombs() {\n  local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]} words=\n")
	// bash splits --level=ex into three words.
	out.WriteString("  [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}\n  [[ $cur == = ]] && cur=\n  case ${COMP_WORDS[1]} in\n")
	for _, c := range lastFirst(table) {
		var names []string
		fmt.Fprintf(&out, "  %s)\n    case $prev in\n", pattern(c))
		for _, f := range flagsOf(c) {
			names = append(names, "--"+f.Name)
			if app.ValueName(f) != "" {
				fmt.Fprintf(&out, "    --%s) words='%s' ;;\n", f.Name, choices(f))
			}
		}
		onlyFlags := ""
		if c.Operands != "" {
			onlyFlags = "[[ $cur == -* ]] && "
		}
		fmt.Fprintf(&out, "    *) %swords='%s' ;;\n    esac ;;\n", onlyFlags, strings.Join(names, " "))
	}
	fmt.Fprintf(&out, "  esac\n  [[ $COMP_CWORD == 1 && $cur != -* ]] && words='%s'\n", subcommands(table))
	out.WriteString("  COMPREPLY=($(compgen -W \"$words\" -- \"$cur\"))\n}\ncomplete -o default -F _bombs bombs\n")
	return out.String()
}

// Zsh is the completion function for zsh.
func Zsh(table []app.Command) string {
	var out strings.Builder
	quote := strings.NewReplacer("'", `'\''`, ":", `\:`).Replace
	out.WriteString("#compdef bombs\n\n")
	fmt.Fprintf(&out, "if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then\n  compadd %s\n  return\nfi\n\n", subcommands(table))
	out.WriteString("case $words[2] in\n")
	for _, c := range lastFirst(table) {
		fmt.Fprintf(&out, "%s)\n", pattern(c))
		if c.Name != "" {
			out.WriteString("  shift words\n  (( CURRENT-- ))\n")
		}
		out.WriteString("  _arguments")
		for _, f := range flagsOf(c) {
			value := ""
			name := app.ValueName(f)
			switch {
			case app.IsPath(name):
				value = ":file:_files"
			case choices(f) != "":
				value = fmt.Sprintf(":%s:(%s)", f.Name, choices(f))
			case name != "":
				value = ":" + name + ": "
			}
			form := "--" + f.Name
			if value != "" {
				form += "="
			}
			fmt.Fprintf(&out, " \\\n    '%s[%s]%s'", form, quote(f.Usage), value)
		}
		if c.Operands != "" {
			out.WriteString(" \\\n    '*:file:_files'")
		}
		out.WriteString(" ;;\n")
	}
	return out.String() + "esac\n"
}

// Fish is the completion script for fish.
func Fish(table []app.Command) string {
	var out strings.Builder
	quote := strings.NewReplacer("'", `\'`).Replace
	out.WriteString("complete -c bombs -f\n")
	for _, c := range table {
		start := fmt.Sprintf("complete -c bombs -n '__fish_seen_subcommand_from %s'", c.Name)
		if c.Name == "" {
			start = fmt.Sprintf("complete -c bombs -n 'not __fish_seen_subcommand_from %s'", subcommands(table))
		} else {
			fmt.Fprintf(&out, "complete -c bombs -n 'test (count (commandline -opc)) = 1' -a %s -d '%s'\n", c.Name, quote(c.Summary))
		}
		if c.Operands != "" {
			out.WriteString(start + " -F\n")
		}
		for _, f := range flagsOf(c) {
			value := ""
			if name := app.ValueName(f); app.IsPath(name) {
				value = " -r -F"
			} else if name != "" {
				value = fmt.Sprintf(" -x -a '%s'", choices(f))
			}
			fmt.Fprintf(&out, "%s -l %s%s -d '%s'\n", start, f.Name, value, quote(f.Usage))
		}
	}
	return out.String()
}
