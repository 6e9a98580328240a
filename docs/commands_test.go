//go:build clients

package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestCommands runs each sh block of the docs, but for the lines that .ci/run runs itself. A command that begins with
// "go" runs in the checkout. Any other runs in a CDK app that has the examples beside it.
// Exit status 1, for a fault found, is fine unless cairn also complains on standard error.
func TestCommands(t *testing.T) {
	root := must(filepath.Abs(".."))
	bin := t.TempDir()
	env := append(os.Environ(), "CHECKOUT="+root, "GOBIN="+bin, "CAIRN_CACHE="+t.TempDir(), "CDK_DISABLE_CLI_TELEMETRY=true", "CDK_NOTICES=false",
		"AWS_ENDPOINT_URL=http://127.0.0.1:1", "AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy", "AWS_EC2_METADATA_DISABLED=true",
		"PATH="+strings.Join([]string{bin, filepath.Join(root, "cdk/node_modules/.bin"), os.Getenv("PATH")}, string(os.PathListSeparator)))
	shell := func(t *testing.T, dir, script string) {
		cmd := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", script)
		var stderr strings.Builder
		cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &stderr
		err := cmd.Run()
		found := cmd.ProcessState.ExitCode() == 1 && strings.Contains(script, "cairn ") && strings.Trim(strings.ReplaceAll(stderr.String(), "exit status 1", ""), "\n") == ""
		if err != nil && !found {
			t.Fatalf("%s\n%v\n%s", script, err, stderr.String())
		}
	}
	app := t.TempDir()
	shell(t, root, "go build -o "+bin+" ./cmd/cairn")
	shell(t, app, `cp -r "$CHECKOUT/examples" "$CHECKOUT"/examples/serviceaccount-order-fixed/{app.js,cdk.json,chart} . &&
		ln -s "$CHECKOUT/cdk/node_modules" . && cdk synth --quiet --no-notices`)

	ci := string(must(os.ReadFile("../.ci/run")))
	for _, page := range append(must(filepath.Glob("*.md")), "../README.md") {
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			for _, command := range regexp.MustCompile(`(?m)^\S.*(\n\s+.*)*`).FindAllString(block[1], -1) {
				if bare, _, _ := strings.Cut(command, "  #"); strings.Contains(ci, "\n"+strings.TrimSpace(bare)+"\n") {
					continue
				}
				t.Run(filepath.Base(page), func(t *testing.T) {
					if strings.HasPrefix(command, "go ") {
						shell(t, root, command)
					} else {
						shell(t, app, command)
					}
				})
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
