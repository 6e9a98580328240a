//go:build clients

package release_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestInstall takes cairn from what release/run has left in dist/, as a new user with an empty home folder would.
func TestInstall(t *testing.T) {
	const script = `
		dist=$PWD/../dist && (cd "$dist" && sha256sum --quiet -c SHA256SUMS)
		cd "$HOME"
		tar -xzf "$dist"/cairn-*-linux-"$(dpkg --print-architecture)".tar.gz --strip-components 1
		dpkg-deb -x "$dist"/cairn_*_"$(dpkg --print-architecture)".deb root
		test -s root/usr/share/bash-completion/completions/cairn
		for cairn in ./cairn root/usr/bin/cairn; do
			$cairn --version
			$cairn check examples/serviceaccount-order --fail-on never
			$cairn rehearse examples/coredns-patch --offline --fail-on never
		done
		tar -tzf "$dist"/cairn-iac-cdk-*.tgz package/lib/index.js
		unzip -Z "$dist"/cairn-handler-linux-"$(dpkg --print-architecture)".zip`
	cmd := exec.CommandContext(t.Context(), "bash", "-euc", script)
	cmd.Env = []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for want, times := range map[string]int{"service-account-not-ordered": 2, "(NotFound)": 2, "version devel": 0, "-rwxr-xr-x": 1} {
		if got := strings.Count(string(out), want); got != times {
			t.Errorf("%q appears %d times, want %d, in\n%s", want, got, times, out)
		}
	}
}
