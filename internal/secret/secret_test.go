package secret_test

import (
	"testing"

	"github.com/cairn-iac/cairn/internal/secret"
)

func TestMask(t *testing.T) {
	mask := secret.Set{"1", "hunter", "hunter2-more", `say "when"`, "first,second", ""}
	for text, want := range map[string]string{
		"us-east-1 refused 1 of 12": "us-east-1 refused **** of 12",
		"pw-hunter2-more":           "pw-****",
		`{"a": "say \"when\""}`:     `{"a": "****"}`,
		"aHVudGVy":                  "****",
		"[first, second]":           "[****, ****]",
	} {
		if got := mask.Hide(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
