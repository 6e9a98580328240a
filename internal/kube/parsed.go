package kube

import (
	"bytes"
	"crypto/sha256"
	"io"

	"github.com/cairn-iac/cairn/internal/chart"
)

// objects parses a release's YAML, and each text only once. The objects must not be changed.
//
// Definitions lose their descriptions. Those change nothing that the server
// does, and are most of what it would decode at every request for a large chart.
func (m *Manifests) objects(stream io.Reader) ([]map[string]any, error) {
	if m == nil {
		return chart.Objects(stream)
	}
	text, err := io.ReadAll(stream)
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(text)
	if objects, ok := m.parsed.Load(digest); ok {
		return objects.([]map[string]any), nil
	}
	objects, err := chart.Objects(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		if object["kind"] == "CustomResourceDefinition" {
			dropDescriptions(object["spec"])
		}
	}
	m.parsed.Store(digest, objects)
	return objects, nil
}

func dropDescriptions(schema any) {
	switch schema := schema.(type) {
	case map[string]any:
		// A property of that name is a map.
		if _, isText := schema["description"].(string); isText {
			delete(schema, "description")
		}
		for key, part := range schema {
			if key != "default" && key != "enum" { // These hold values.
				dropDescriptions(part)
			}
		}
	case []any:
		for _, part := range schema {
			dropDescriptions(part)
		}
	}
}
