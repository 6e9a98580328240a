package config_test

import (
	"os"
	"testing"

	"github.com/cairn-iac/cairn/internal/config"
)

func TestMistakesAreWordedForTheFilesAuthor(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"- rule: two-owners":                      "expected a map",
		"ignores: []":                             "field ignores not found",
		"components: [{name: a, charts: a}]":      "expected a list",
		"components: [{name: [a]}]":               "expected text",
		"components: [{name: a, network: maybe}]": "expected true or false",
	} {
		if err := os.WriteFile(config.FileName, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := config.Load(config.FileName); err == nil || err.Error() != "cairn.yaml:1: "+want {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
