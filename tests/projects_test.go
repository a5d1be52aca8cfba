//go:build unix

package tests

// These tests mark correct work that is more than one plain file.

import (
	"fmt"
	"testing"

	"bombs/tests/testkit"
)

func TestAProgramRunsBesideItsOwnFilesAndAsItsToolsWouldStartIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	testkit.Need(t, "python3")
	const run = "package main\nimport (\"os\"; \"os/exec\")\nfunc run() { out, _ := exec.Command(\"bombs\", \"blasto\", \"blasto1.txt\").Output(); os.Stdout.Write(out) }"
	class := export{
		// It fails unless each run has a fresh copy of its data, and the marker's file in place of its own.
		"a/exam.c":           "int main() { return system(\"rm data/help.txt && bombs blasto BLASTO1.TXT && cmp -s Blasto1.Txt blasto1.txt || echo no\"); }",
		"a/data/help.txt":    "Help",
		"a/Blasto1.Txt":      "not the test file",
		"b/exam/__init__.py": "",
		"b/exam/__main__.py": "from .field import run\nrun()",
		"b/exam/field.py":    "import os\ndef run(): os.system('bombs blasto blasto1.txt')",
		"c/main.go":          "package main\nfunc main() { run() }",
		"c/run_unix.go":      "//go:build unix\n\n" + run,
		"c/run_windows.go":   run,
	}
	expectStarts(t, markClass(t, class.asZip(t)), "a||blasto|false|passed", "b||blasto|false|passed", "c||blasto|false|passed")
}

func TestTheBestOfAFewRivalsIsReportedWhateverTheirNames(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const untidy = "#!/bin/sh\nbombs blasto blasto1.txt; echo\n"
	class := export{"a/final": "#!/bin/sh\necho Missile at home\n", "a/latest": untidy, "a/old": "#!/bin/sh\necho Missile at sea\n", "b/final": untidy, "b/unfinished": scriptBlasto}
	for i := range 5 {
		class[fmt.Sprint("c/", i)] = fmt.Sprint(scriptBlasto, "# ", i)
		class[fmt.Sprint("d/", i)] = scriptBlasto
	}
	expectStarts(t, markClass(t, class.asZip(t)),
		"a||blasto|false|fail layout",
		"b||blasto|false|passed The program in unfinished was marked. The one in final would score no higher.",
		"c|||false|untested compiles It holds more than 4 programs",
		"d||blasto|false|passed")
}

func TestAProgramThatDoesNotStartUnderRunIsTriedInTheMarkersOwnWay(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "g++")
	class := export{"a/exam.sh": "bombs blasto blasto1.txt", "b/exam.cpp": "#include <iostream>\n" + rightBlasto}
	expectStarts(t, markClass(t, class.asZip(t), "--run", "sh {}"), "a||blasto|false|passed", "b||blasto|false|passed")
}
