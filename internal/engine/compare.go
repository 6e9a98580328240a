package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/template"
)

// same compares values as CloudFormation does, to which 1 and "1" are one value.
func same(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, same)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, same)
	case nil:
		return b == nil
	}
	switch b.(type) {
	case map[string]any, []any, nil:
		return false
	}
	return template.Text(a) == template.Text(b)
}

// differAt reports whether two sets of properties differ at any of a schema's paths.
func differAt(paths []string, a, b map[string]any) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return !same(valuesAt(a, path), valuesAt(b, path)) })
}

// valuesAt follows a dotted path. A * gathers what the rest of the path finds in every item.
func valuesAt(value any, path string) any {
	if path == "" {
		return value
	}
	key, rest, _ := strings.Cut(path, ".")
	if key != "*" {
		return valuesAt(template.Get(value, key), rest)
	}
	items := template.Each(value)
	if entries, ok := value.(map[string]any); ok {
		items = nil
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			items = append(items, entries[key])
		}
	}
	var found []any
	for _, item := range items {
		if v := valuesAt(item, rest); v != nil {
			found = append(found, v)
		}
	}
	if found == nil {
		return nil
	}
	return found
}
