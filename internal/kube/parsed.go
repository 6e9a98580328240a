package kube

import (
	"io"
	"sync"

	"github.com/cairn-iac/cairn/internal/chart"
)

// documents remembers parsed YAML. Helm has a release's manifest parsed up to
// three times in one upgrade, and most of it is the same from one revision to the next.
type documents struct{ byText sync.Map }

// objects parses a release's YAML. The objects must not be changed.
func (c *helmClient) objects(stream io.Reader) ([]map[string]any, error) {
	return chart.ObjectsBy(stream, func(document []byte) (any, error) {
		item, known := c.parsed.byText.Load(string(document))
		if !known {
			var err error
			if item, err = chart.Parse(document); err != nil {
				return nil, err
			}
			if object, _ := item.(map[string]any); c.op.Manifests != nil && object["kind"] == definitionKind {
				item = newDefinition(object)
			}
			c.parsed.byText.Store(string(document), item)
		}
		if d, ok := item.(*definition); ok {
			c.definitions.Store(d.name, d)
			return c.op.Manifests.schemas.form(d), nil
		}
		return item, nil
	})
}
