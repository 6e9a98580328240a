package chart

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	release "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/cairn-iac/cairn/internal/kube/request"
)

// Rendered is what a first install of a chart would make. An object that names
// no namespace goes to the release's, if its kind has namespaces.
type Rendered struct {
	// CRDs come from crds/: Helm installs them first and never removes them.
	// There are none when the request skips them.
	CRDs []map[string]any
	// Objects belong to the release, and are in the order of installation.
	Objects []map[string]any
	Hooks   []Hook
}

// Hook is an object that Helm makes at certain points of a release's life.
type Hook struct {
	Object map[string]any
	// Events are Helm's names, such as "pre-install" and "post-delete".
	Events []string
}

// Render renders a chart as a first install on a bare cluster of the given
// version, such as "1.33"; an empty version means the newest that Helm knows.
// It opens no connection, so lookup finds nothing. It does not hold the values
// to the chart's schema, as some may only stand in for what is not yet known.
func Render(c *Chart, r *request.Chart, kubeVersion string) (*Rendered, error) {
	rendered, err := render(c, r, kubeVersion)
	if err != nil {
		return nil, fmt.Errorf("chart %s %s: %w", c.Name, c.Version, err)
	}
	return rendered, nil
}

func render(c *Chart, r *request.Chart, kubeVersion string) (*Rendered, error) {
	capabilities, err := bareCluster(kubeVersion)
	if err != nil {
		return nil, err
	}
	ch, err := c.enabled(r.Values)
	if err != nil {
		return nil, err
	}
	if want := ch.Metadata.KubeVersion; want != "" && !chartutil.IsCompatibleRange(want, capabilities.KubeVersion.String()) {
		return nil, fmt.Errorf("requires Kubernetes %s, not %s", want, capabilities.KubeVersion.Version)
	}
	options := common.ReleaseOptions{Name: r.Release, Namespace: r.Namespace, Revision: 1, IsInstall: true}
	values, err := commonutil.ToRenderValuesWithSchemaValidation(ch, r.Values, options, capabilities, true)
	if err != nil {
		return nil, err
	}
	files, err := engine.Engine{CustomTemplateFuncs: StandInFuncs(r.Release, options.Revision)}.RenderWithContext(context.Background(), ch, values)
	if err != nil {
		return nil, err
	}
	rendered := &Rendered{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		objects, err := Objects(strings.NewReader(files[name]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		rendered.add(objects)
	}
	slices.SortStableFunc(rendered.Objects, func(a, b map[string]any) int { return installRank(a) - installRank(b) })
	if r.SkipCRDs {
		return rendered, nil
	}
	for _, crd := range ch.CRDObjects() {
		objects, err := Objects(bytes.NewReader(crd.File.Data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", crd.Filename, err)
		}
		rendered.CRDs = append(rendered.CRDs, objects...)
	}
	return rendered, nil
}

// add sorts objects into hooks and the rest. Helm's own sorter would parse
// all the YAML a second time, and that is most of the cost of a large chart.
func (r *Rendered) add(objects []map[string]any) {
	for _, object := range objects {
		events, isHook, _ := unstructured.NestedString(object, "metadata", "annotations", release.HookAnnotation)
		if !isHook {
			r.Objects = append(r.Objects, object)
			continue
		}
		hook := Hook{Object: object}
		for event := range strings.SplitSeq(events, ",") {
			hook.Events = append(hook.Events, strings.ToLower(strings.TrimSpace(event)))
		}
		r.Hooks = append(r.Hooks, hook)
	}
}

func installRank(object map[string]any) int {
	kind, _ := object["kind"].(string)
	if i := slices.Index(releaseutil.InstallOrder, kind); i >= 0 {
		return i
	}
	return len(releaseutil.InstallOrder)
}

func bareCluster(kubeVersion string) (*common.Capabilities, error) {
	capabilities := common.DefaultCapabilities.Copy()
	full, err := semver.NewVersion(cmp.Or(kubeVersion, capabilities.KubeVersion.Version))
	if err != nil {
		return nil, fmt.Errorf("%q is not a Kubernetes version", kubeVersion)
	}
	version, err := common.ParseKubeVersion(full.String())
	if err != nil {
		return nil, err
	}
	capabilities.KubeVersion, capabilities.APIVersions = *version, stableAPIs()
	return capabilities, nil
}

// stableAPIs lists what a cluster serves out of the box, kinds included. Helm's
// default has no kinds, and has every beta version that ever was.
var stableAPIs = sync.OnceValue(func() common.VersionSet {
	apis := map[string]bool{}
	add := func(gvk schema.GroupVersionKind) {
		apis[gvk.GroupVersion().String()] = true
		apis[gvk.GroupVersion().String()+"/"+gvk.Kind] = true
	}
	for gvk := range scheme.Scheme.AllKnownTypes() {
		if gvk.Version == "v1" || gvk.Version == "v2" {
			add(gvk)
		}
	}
	add(schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"})
	add(schema.GroupVersionKind{Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService"})
	return slices.Sorted(maps.Keys(apis))
})
