package kube

import (
	"io"
	"sync"

	"github.com/cairn-iac/cairn/internal/chart"
)

// documents remembers parsed YAML. Helm has a release's manifest parsed up to
// three times in one upgrade, and most of it is the same from one revision to the next.
type documents struct{ byText sync.Map }

// objects parses a release's YAML, with light definitions if asked. The objects must not be changed.
func (d *documents) objects(stream io.Reader, light bool) ([]map[string]any, error) {
	return chart.ObjectsBy(stream, func(document []byte) (any, error) {
		if item, ok := d.byText.Load(string(document)); ok {
			return item, nil
		}
		item, err := chart.Parse(document)
		if err != nil {
			return nil, err
		}
		if object, _ := item.(map[string]any); light && object["kind"] == "CustomResourceDefinition" {
			dropDescriptions(object["spec"])
		}
		d.byText.Store(string(document), item)
		return item, nil
	})
}
