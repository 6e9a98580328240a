package engine

import (
	"slices"

	"github.com/cairn-iac/cairn/internal/template"
)

// The engine reads and compares properties as check does.
var (
	same     = template.Equal
	valuesAt = template.At
)

// differAt reports whether two sets of properties differ at any of a schema's paths.
func differAt(paths []string, a, b map[string]any) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return !same(valuesAt(a, path), valuesAt(b, path)) })
}
