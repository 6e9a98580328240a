package cli_test

import (
	"bufio"
	"os"
	"os/exec"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// serve is the script command "sandbox FLAGS...". It runs cairn sandbox until the script ends, and sets the variables that it prints.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	cmd := exec.Command("cairn", append([]string{"sandbox", "--offline"}, args...)...)
	cmd.Env = []string{"HOME=" + ts.Getenv("WORK"), "TMPDIR=" + os.TempDir(), "CAIRN_CACHE=" + ts.Getenv("CAIRN_CACHE")}
	out, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	ts.Defer(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	// The variables come in one write.
	printed := bufio.NewReader(out)
	for first := true; first || printed.Buffered() > 0; first = false {
		line, err := printed.ReadString('\n')
		ts.Check(err)
		if setting, ok := strings.CutPrefix(strings.TrimSpace(line), "export "); ok {
			name, value, _ := strings.Cut(setting, "=")
			ts.Setenv(name, strings.Trim(value, "'"))
		}
	}
}
