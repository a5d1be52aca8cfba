package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/pflag"

	"bombs/internal/check"
	"bombs/internal/check/process"
	"bombs/internal/console"
	"bombs/internal/files/textfile"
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
			{Args: "class/*.c --csv", Purpose: "a mark sheet for a class"},
			{Args: "--run 'python3 {}' blasto.py", Purpose: "a program in another language"},
			{Args: "--blasto --write-cases cases", Purpose: "test files for your own grader"},
		},
		Bind: bindCheck,
	}
}

func bindCheck(flags *pflag.FlagSet) Job {
	var run, casesFolder string
	allBlasto := flags.Bool("blasto", false, "check as Blasto, whatever the file is called")
	textFlag(flags, &run, "run", "COMMAND", "how to run a file that is not C; {} is the file")
	asCSV := flags.Bool("csv", false, "print a mark sheet")
	asJSON := flags.Bool("json", false, "print a line of JSON for each program")
	textFlag(flags, &casesFolder, "write-cases", "DIR", "write Blasto's test files and their outputs")
	return func(_ string, std console.Streams) error {
		programs := flags.Args()
		if err := cmp.Or(exclude(flags, "csv", "json"), exclude(flags, "write-cases", "run", "csv", "json")); err != nil {
			return err
		}
		switch {
		case casesFolder != "" && (!*allBlasto || len(programs) > 0):
			return wrongCall("--write-cases goes with --blasto, and with no program")
		case casesFolder != "":
			return writeCases(casesFolder)
		case len(programs) == 0:
			return wrongCall("name the programs to check")
		}
		options := check.Options{Interpreter: commandWords(run)}
		if *allBlasto {
			options.Exercise = check.Blasto
		}
		reports, err := markAll(programs, options, std)
		if err != nil {
			return err
		}
		print := printTable
		switch {
		case *asCSV:
			print = printSheet
		case *asJSON:
			print = printReportLines
		case len(reports) == 1:
			print = printChecklist
		}
		if err := print(std.Out, reports); err != nil {
			return err
		}
		if slices.ContainsFunc(reports, func(r check.Report) bool { return !r.Passed }) {
			return errNotAllPassed
		}
		return nil
	}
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

func markAll(programs []string, options check.Options, std console.Streams) ([]check.Report, error) {
	const perCore = 5 // marking is mostly waiting
	// A goroutine that waits for a program holds up the others, unless Go has threads to spare.
	atOnce := perCore * runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(atOnce))
	programs = expand(programs)
	for _, program := range programs {
		if _, err := check.Find(program); err != nil {
			return nil, err
		}
	}
	marker, err := check.NewMarker(options, process.SystemWatcher())
	if err != nil {
		return nil, err
	}
	bar := console.NewProgress(std.Err)
	std.Guard.Defer(bar.End)
	std.Guard.Ensure(marker.Close)
	reports := make([]check.Report, len(programs))
	turns := make(chan struct{}, atOnce)
	var marked atomic.Int64
	var jobs sync.WaitGroup
	for i, program := range programs {
		jobs.Go(func() {
			turns <- struct{}{}
			reports[i] = marker.Mark(program)
			marked.Add(1)
			<-turns
		})
	}
	bar.During(jobs.Wait, func() (float64, string) {
		done := marked.Load()
		return float64(done) / float64(len(programs)), fmt.Sprintf("%d of %d marked", done, len(programs))
	})
	std.Guard.Finish()
	return reports, nil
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
	for _, c := range check.Cases() {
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
