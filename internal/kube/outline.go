package kube

import (
	"cmp"
	"maps"
	"strings"

	helmrelease "helm.sh/helm/v4/pkg/release"
	release "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage/driver"
	"sigs.k8s.io/yaml"

	"github.com/cairn-iac/cairn/internal/chart"
)

// outlining is the records of an uninstall. Helm marks the release as being deleted, and then goes through
// its manifest three times for the objects' names. While the mark is written, this cuts Helm's copy down to those.
type outlining struct {
	driver.Driver
	manifest string
}

func (d *outlining) Update(key string, r helmrelease.Releaser) error {
	rel, ok := r.(*release.Release)
	if !ok {
		return d.Driver.Update(key, r)
	}
	d.manifest = cmp.Or(d.manifest, rel.Manifest)
	stored := *rel
	stored.Manifest = d.manifest
	written := make(chan error)
	go func() { written <- d.Driver.Update(key, &stored) }()
	// Helm has its own words for a manifest that does not parse.
	if short, err := outline(rel.Manifest); err == nil {
		rel.Manifest = short
	}
	return <-written
}

// outline keeps of each document what says which objects it holds.
func outline(manifest string) (string, error) {
	heads, err := chart.Documents(strings.NewReader(manifest), func(document []byte) (string, error) {
		item, err := chart.Parse(document)
		if item == nil || err != nil {
			return "", err
		}
		object, _ := item.(map[string]any)
		maps.DeleteFunc(object, func(key string, _ any) bool {
			return key != "apiVersion" && key != "kind" && key != "metadata" && key != "items"
		})
		head, err := yaml.Marshal(item)
		return "---\n" + string(head), err
	})
	return strings.Join(heads, ""), err
}
