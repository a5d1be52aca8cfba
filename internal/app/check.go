package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"bombs/internal/check"
	"bombs/internal/check/blasto"
	"bombs/internal/check/bombs"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/handin"
	"bombs/internal/check/marks"
	"bombs/internal/check/report"
	"bombs/internal/console"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// errNotAllPassed only sets the exit status.
var errNotAllPassed = errors.New("unmet")

func checkCommand() Command {
	return Command{
		Name:     "check",
		Summary:  "Mark other people's solutions to Bombs or Blasto.",
		Operands: programs,
		Examples: []Example{
			{Args: "bombs.c", Purpose: "a checklist for one program"},
			{Args: "--class class.zip --out marks", Purpose: "a mark sheet and feedback"},
			{Args: "--play bombs.c", Purpose: "play a student's program yourself"},
			{Args: "--run 'sh {}' blasto.sh", Purpose: "a program in another language"},
			{Args: "--blasto --write-cases cases", Purpose: "test files for your own grader"},
		},
		Bind: bindCheck,
	}
}

func bindCheck(flags *pflag.FlagSet) Job {
	job := marking{options: check.Options{Assignment: bombs.Classic, Weights: check.UsualWeights()}}
	var run, casesFolder string
	outOf, seed := 100, 0
	textFlag(flags, &job.class, "class", pathValue, "mark each student in a zip or a folder")
	textFlag(flags, &job.out, "out", folderValue, "save a mark sheet and feedback in a new folder")
	numberFlag(flags, &outOf, "out-of", 1, highestGrade, "the highest grade, which is 100 by default")
	flags.Var(value{"LIST", func(list string) error { return setWeights(job.options.Weights, list) }}, "weights", "weights of checks, such as 'win=3 grid=0'")
	assignment := &job.options.Assignment
	sizeFlag(flags, &assignment.Size, drive.MaxSide, "the grid that was set, which is 10x10 by default")
	numberFlag(flags, &assignment.Bombs, "bombs", 1, drive.MaxSide*drive.MaxSide, "the bombs that were set, which is 10 by default")
	isPlay := flags.Bool("play", false, "build one program, and play it yourself")
	numberFlag(flags, &seed, "seed", 1, highestSeed, "with --play, have a failure's board again")
	isBlasto := flags.Bool("blasto", false, "mark as Blasto, or with =false as Bombs")
	textFlag(flags, &run, "run", "COMMAND", "how to run a file that is not C; {} is the file")
	isUnconfined := flags.Bool("unconfined", false, "let programs reach your files and the network")
	asCSV := flags.Bool("csv", false, "print a mark sheet")
	asJSON := flags.Bool("json", false, "print a line of JSON for each program")
	textFlag(flags, &casesFolder, "write-cases", folderValue, "write Blasto's test files and their outputs")
	return func(_ string, std console.Streams) error {
		job.programs = expand(flags.Args())
		if err := cmp.Or(exclude(flags, "csv", "json"), exclude(flags, "write-cases", "run", "csv", "json", "class", "out", "play"),
			exclude(flags, "play", "csv", "json", "class", "out", "out-of", "weights")); err != nil {
			return err
		}
		switch {
		case casesFolder != "" && (!*isBlasto || job.programs != nil):
			return wrongCall("--write-cases goes with --blasto, and with no program")
		case casesFolder != "":
			return writeCases(casesFolder)
		case assignment.Validate() != nil:
			return wrongCall(assignment.Validate().Error())
		case *isPlay && len(job.programs) != 1:
			return wrongCall("--play takes one program")
		case seed != 0 && !*isPlay:
			return wrongCall("--seed goes with --play")
		case job.class != "" && job.programs != nil:
			return wrongCall("--class takes one zip or folder, and no other program")
		case job.class == "" && job.programs == nil:
			return wrongCall("name the programs to check, or give a download to --class")
		}
		if err := job.confine(*isUnconfined, std); err != nil {
			return err
		}
		job.options.Interpreter = commandWords(run)
		if *isBlasto {
			job.options.Exercise = report.Blasto
		} else if flags.Changed("blasto") {
			job.options.Exercise = report.Bombs
		}
		if *isPlay {
			return playProgram(job.options, job.programs[0], seed, std)
		}
		job.options.OutOf = float64(outOf)
		for _, name := range []string{"blasto", "run"} {
			if flags.Changed(name) {
				job.results.Flags = append(job.results.Flags, "--"+name+"="+cmp.Or(flags.Lookup(name).Value.String(), run))
			}
		}
		if *isUnconfined {
			job.results.Flags = append(job.results.Flags, "--unconfined")
		}
		results, err := job.run(std)
		print := results.PrintText
		switch {
		case results.All == nil:
			return err
		case *asCSV:
			print = results.PrintSheet
		case *asJSON:
			print = results.PrintJSON
		}
		printErr := print(std.Out) // even if the results could not be saved
		if err := cmp.Or(err, printErr); err != nil {
			return err
		}
		if results.IsClass && (*asCSV || *asJSON) {
			fmt.Fprintln(std.Err, words.Lines(results.Heading(), results.SkippedFiles()))
		}
		std.Warn(results.MachineFaults()...)
		if job.out != "" {
			fmt.Fprintf(std.Err, "The sheet is %s, and each student's feedback is beside it.\n", words.Visible(filepath.Join(job.out, handin.SheetName)))
		}
		if slices.ContainsFunc(results.All, func(r marks.Result) bool { return !r.Passed }) {
			return errNotAllPassed
		}
		return nil
	}
}

const highestGrade, highestWeight, highestSeed = 100_000, 1000, 400_000

// setWeights reads a list such as "win=3 grid=0".
func setWeights(weights report.Weights, list string) error {
	pairs := strings.FieldsFunc(list, func(c rune) bool { return unicode.IsSpace(c) || c == ',' })
	for _, pair := range pairs {
		name, number, _ := strings.Cut(strings.ToLower(pair), "=")
		if _, known := weights[report.Name(name)]; !known {
			return fmt.Errorf("only these checks have weight: %s", strings.Trim(fmt.Sprint(check.Names()[1:]), "[]"))
		}
		weight, err := strconv.ParseFloat(number, 64)
		if err != nil || !(0 <= weight && weight <= highestWeight) {
			return fmt.Errorf("give %s a weight from 0 to %d, as in %[1]s=2", name, highestWeight)
		}
		weights[report.Name(name)] = weight
	}
	if len(pairs) == 0 {
		return errors.New("it needs a list, such as 'win=3 grid=0'")
	}
	return nil
}

var shellWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
var shellQuotes = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)

// commandWords splits the value of --run at spaces that are not in quotation marks. No shell sees it, so
// a file's name can do no harm. The file goes last if it has no place of its own.
func commandWords(command string) (words []string) {
	for _, word := range shellWord.FindAllString(command, -1) {
		words = append(words, shellQuotes.ReplaceAllString(word, "$1$2"))
	}
	if words != nil && !strings.Contains(command, check.FileMark) {
		words = append(words, check.FileMark)
	}
	return words
}

// expand does what the shells of Windows leave to programs: it replaces a pattern by the files that match it.
func expand(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if _, err := os.Stat(pattern); err == nil || matches == nil {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func writeCases(folder string) error {
	err := os.MkdirAll(folder, 0o777)
	for _, c := range blasto.Cases() {
		for name, text := range map[string]string{c.Name + ".txt": c.Input(), c.Name + ".out": c.Output()} {
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666)
			}
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", folder, textfile.Cause(err))
	}
	return nil
}
