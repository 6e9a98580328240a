package kube

import (
	"maps"
	"slices"
	"strings"

	helmkube "helm.sh/helm/v4/pkg/kube"
	helmrelease "helm.sh/helm/v4/pkg/release"
	release "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage/driver"
	"sigs.k8s.io/yaml"

	"github.com/cairn-iac/cairn/internal/chart"
	"github.com/cairn-iac/cairn/internal/kube/request"
)

// outlining is the records of an uninstall. Helm marks the release as being deleted, and then goes through
// its manifest three times for the objects' names. While the mark is written, this cuts Helm's copy down to those.
type outlining struct {
	driver.Driver
	// manifest is the whole one, once it has been outlined.
	manifest string
}

func (d *outlining) Update(key string, r helmrelease.Releaser) error {
	rel, ok := r.(*release.Release)
	if !ok {
		return d.Driver.Update(key, r)
	}
	stored := *rel
	if d.manifest != "" {
		stored.Manifest = d.manifest
		return d.Driver.Update(key, &stored)
	}
	d.manifest = rel.Manifest
	written := make(chan error)
	go func() { written <- d.Driver.Update(key, &stored) }()
	// Helm has its own words for a manifest that does not parse.
	if short, err := outline(rel.Manifest); err == nil {
		rel.Manifest = short
	}
	return <-written
}

// outline keeps of each document only what an uninstall goes by.
func outline(manifest string) (string, error) {
	heads, err := chart.Documents(strings.NewReader(manifest), func(document []byte) (string, error) {
		item, err := chart.Parse(document)
		if item == nil || err != nil {
			return "", err
		}
		objects, err := request.Flatten([]any{item})
		if err != nil {
			return "", err
		}
		for _, object := range objects {
			cutToHead(object)
		}
		// Helm sorts and keeps a list as one, so it stays a list.
		if list, _ := item.(map[string]any); list["items"] != nil {
			cutToHead(list)
			list["items"] = objects
		}
		head, err := yaml.Marshal(item)
		return "---\n" + string(head), err
	})
	return strings.Join(heads, ""), err
}

func cutToHead(object map[string]any) {
	keep := func(value any, keys ...string) map[string]any {
		fields, _ := value.(map[string]any)
		maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(keys, key) })
		return fields
	}
	keep(object, "apiVersion", "kind", "metadata")
	metadata := keep(object["metadata"], "name", "generateName", "namespace", "annotations")
	keep(metadata["annotations"], helmkube.ResourcePolicyAnno)
}
