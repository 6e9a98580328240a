//go:build clients

package cli_test

import (
	"fmt"
	"net"
	"os/exec"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestAgainstMoto holds deploy and destroy to an implementation of CloudFormation that shares no code with the sandbox.
func TestAgainstMoto(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	_ = listener.Close()
	moto := exec.CommandContext(t.Context(), "moto_server", "-H", "127.0.0.1", "-p", fmt.Sprint(address.Port))
	if err := moto.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = moto.Wait() })
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address.String()); err == nil {
			_ = conn.Close()
			break
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/clients/moto.txtar"},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "AWS_ENDPOINT_URL=http://"+address.String(), "AWS_REGION=us-east-1",
				"AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy", "AWS_EC2_METADATA_DISABLED=true")
			return nil
		},
	})
}
