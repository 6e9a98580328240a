package fix_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cairn-iac/cairn/internal/fix"
)

func TestAWriteThatFailsMidwayChangesNothing(t *testing.T) {
	var rewrites []fix.Rewrite
	for _, mode := range []os.FileMode{0o644, 0o444} {
		file := filepath.Join(t.TempDir(), "template.yaml")
		if err := os.WriteFile(file, []byte("old"), mode); err != nil {
			t.Fatal(err)
		}
		rewrites = append(rewrites, fix.Rewrite{File: file, Before: []byte("old"), After: []byte("new")})
	}
	err := fix.Write(rewrites)
	if text, _ := os.ReadFile(rewrites[0].File); err == nil || string(text) != "old" {
		t.Fatalf("got %v, and the first file holds %q", err, text)
	}
}
