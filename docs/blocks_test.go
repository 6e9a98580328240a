package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fence = regexp.MustCompile("^ *(?:```+|~~~+) *(.*)")
	// A command in an sh block goes on over indented lines.
	shellCommand = regexp.MustCompile(`(?m)^\S.*(\n[ \t]+.*)*`)
	workflowStep = regexp.MustCompile(`^[ -]*run: (\w.*)`)
	commandLike  = regexp.MustCompile(`^\s*(\$ |\.?\.?/\S+|(\.ci|release)/run\b|[- ]*run:|(\w+=\S* )*` +
		`(cairn(-\w+)?|go|git|npm|npx|node|cdk|aws|kubectl|helm|docker|crossplane|sudo|apt|curl|tar|cd|export|sh|bash) [^:=])`)
)

// commandsOf lists the commands of a page that TestCommands runs: those in sh blocks, and the steps of workflows.
// unrun has each other block, or line of one, that may show a command.
func commandsOf(page string) (commands, unrun []string) {
	var language, script string
	fenced, indented := false, false
	previous := ""
	for i, line := range strings.Split(page, "\n") {
		miss := func() { unrun = append(unrun, fmt.Sprintf("%d: %s", i+1, line)) }
		indented = !fenced && (strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")) && (indented || previous == "")
		switch edge, step := fence.FindStringSubmatch(line), workflowStep.FindStringSubmatch(line); {
		case edge != nil && fenced:
			fenced, commands, script = false, append(commands, shellCommand.FindAllString(script, -1)...), ""
		case edge != nil:
			fenced, language = true, edge[1]
			if line != "```sh" && !slices.Contains([]string{"text", "json", "yaml", "ts", "js", "go", "mermaid"}, language) {
				miss()
			}
		case fenced && language == "sh":
			script += line + "\n"
		case fenced && language == "yaml" && step != nil:
			commands = append(commands, step[1])
		case (fenced || indented) && commandLike.MatchString(line):
			miss()
		}
		previous = line
	}
	return commands, unrun
}

func pages() []string {
	return append(must(filepath.Glob("*.md")), "../README.md", "../CHANGELOG.md", "../cdk/README.md")
}

func TestNoPageShowsACommandThatIsNotRun(t *testing.T) {
	for _, page := range pages() {
		_, unrun := commandsOf(string(must(os.ReadFile(page))))
		for _, line := range unrun {
			t.Errorf("%s:%s\nno test runs this: put a command in an sh block, and name any other block's language", page, line)
		}
	}
}

func TestCommandsAreFoundInEveryKindOfBlock(t *testing.T) {
	for page, want := range map[string]string{
		"```sh\na &&\n  b\n\nc\n```":           `["a &&\n  b" "c"] []`,
		"```yaml\n- run: npx cdk synth\n```":   `["npx cdk synth"] []`,
		"```yaml\n- run: |\n```":               `[] ["2: - run: |"]`,
		"```text\nfix: a\ndocker build .\n```": `[] ["3: docker build ."]`,
		"```text\n$ anything\n```":             `[] ["2: $ anything"]`,
		"```\nanything\n```":                   "[] [\"1: ```\"]",
		"~~~bash\nanything\n~~~":               `[] ["1: ~~~bash"]`,
		"cairn finds faults.\n\n    cairn fix": `[] ["3:     cairn fix"]`,
	} {
		commands, unrun := commandsOf(page)
		if got := fmt.Sprintf("%q %q", commands, unrun); got != want {
			t.Errorf("%q: got %s, want %s", page, got, want)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
