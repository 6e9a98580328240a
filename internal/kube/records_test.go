package kube_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"helm.sh/helm/v4/pkg/release/common"
	release "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage"
	"helm.sh/helm/v4/pkg/storage/driver"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cairn-iac/cairn/internal/kube"
	"github.com/cairn-iac/cairn/internal/kube/request"
)

// helms is Helm's own way to the records.
func (f *fixture) helms() *storage.Storage {
	return storage.Init(driver.NewSecrets(api.CoreV1().Secrets(f.ns)))
}

func TestHelmsDriverAndOursReadEachOthersRecords(t *testing.T) {
	f := setUp(t)
	helms := f.helms()
	must(f.Create(t.Context(), f.chart(values{"maps": []any{"a"}})))
	first := must(helms.Deployed("r")).(*release.Release)
	f.equal([]any{first.Version, first.Config, first.Chart.Name(), strings.Contains(first.Manifest, "name: a")}, "[1 map[maps:[a]] web true]")

	first.Labels, first.Info.Status = map[string]string{"team": "shop"}, common.StatusFailed
	if err := helms.Update(first); err != nil {
		t.Fatal(err)
	}
	f.expect(f.Update, f.chart(values{"maps": []any{"b"}}), "applied configmap NS/b", "deleted configmap NS/a")
	second := must(helms.Get("r", 2)).(*release.Release)
	f.equal([]any{second.Info.Status, second.Labels}, "[deployed map[team:shop]]")
}

func TestEveryRevisionStaysWhole(t *testing.T) {
	f := setUp(t)
	for range 11 {
		must(f.Update(t.Context(), f.chart(values{"maps": []any{"a"}})))
	}
	unready := f.chart(values{"deployment": true})
	unready.Wait = true
	_, _ = f.Update(t.Context(), unready)
	unready.Atomic = true
	_, _ = f.Update(t.Context(), unready)

	var got []string
	for version := 5; version <= 14; version++ {
		rel := must(f.helms().Get("r", version)).(*release.Release)
		got = append(got, fmt.Sprint(rel.Info.Status, " ", rel.Chart.Name(), " ", strings.Contains(rel.Manifest, "name: a")))
	}
	f.equal(slices.Compact(got), "[superseded web true failed web false deployed web true]")
	must(f.Delete(t.Context(), unready))
	f.equal(f.records(), "[]")
}

func TestAnUnfinishedUninstallKeepsTheWholeManifest(t *testing.T) {
	f := setUp(t)
	r := f.chart(values{"maps": []any{"a"}})
	must(f.Create(t.Context(), r))
	before := must(f.helms().Last("r")).(*release.Release)
	must(f.Create(t.Context(), &request.Patch{Resource: "cm/a", Namespace: f.ns, Apply: `{"metadata":{"finalizers":["example.com/hold"]}}`}))
	var during *release.Release
	r.Wait, f.act = true, func() { during = must(f.helms().Last("r")).(*release.Release) }
	_, _ = f.Delete(t.Context(), r)
	f.equal([]any{during.Info.Status, during.Manifest == before.Manifest}, "[uninstalling true]")
}

func TestAFailedUninstallRecordsHowFarItsHooksCame(t *testing.T) {
	f := setUp(t)
	r := f.chart(values{"maps": []any{"m"}, "more": []any{annotated("a", "helm.sh/hook", "pre-delete"), annotated("b_", "helm.sh/hook", "pre-delete")}})
	must(f.Create(t.Context(), r))
	_, _ = f.Delete(t.Context(), r)
	left := must(f.helms().Last("r")).(*release.Release)
	f.equal([]any{left.Hooks[0].LastRun.Phase, left.Hooks[1].LastRun.Phase, strings.Contains(left.Manifest, "lookup:")}, "[Succeeded Running true]")
}

func TestARollbackGoesByRecordsAndNotTheirLabels(t *testing.T) {
	f := setUp(t)
	must(f.Create(t.Context(), f.chart(values{"maps": []any{"a"}})))
	unready := f.chart(values{"deployment": true})
	unready.Wait = true
	_, _ = f.Update(t.Context(), unready)
	must(f.Create(t.Context(), &request.Patch{Resource: "secret/sh.helm.release.v1.r.v2", Namespace: f.ns, Apply: `{"metadata":{"labels":{"status":"superseded"}}}`}))
	unready.Atomic = true
	_, _ = f.Update(t.Context(), unready)
	f.equal(must(f.helms().Last("r")).(*release.Release).Info.Description, "Rollback to 1")
}

func TestARecordTooLargeForASecretFailsAsWithHelm(t *testing.T) {
	f := setUp(t)
	noise := make([]byte, 900<<10)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	f.expect(f.Create, f.chart(values{"noise": base64.StdEncoding.EncodeToString(noise)}),
		`Error: create: failed to create: Secret "sh.helm.release.v1.r.v1" is invalid: data: Too long: may not be more than 1048576 bytes`)
}

func TestLaterRunsKeepOnlyTheSchemasInUse(t *testing.T) {
	f := setUp(t)
	f.options.Manifests = &kube.Manifests{}
	f.Client = must(kube.New(admin, f.options))
	definition := f.manifest(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gears.light.example}, spec: {group: light.example,
  scope: Namespaced, names: {kind: Gear, plural: gears}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, properties: {teeth: {type: integer, description: How many}}}}}]}}`)
	r := f.chart(values{"more": []any{definition.Objects[0]}})
	teeth := func() string {
		must(f.Update(t.Context(), r))
		got := must(apiextensions.NewForConfigOrDie(admin).ApiextensionsV1().CustomResourceDefinitions().Get(t.Context(), "gears.light.example", metav1.GetOptions{}))
		property := got.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["teeth"]
		return property.Type + "/" + property.Description
	}
	f.equal(teeth(), "integer/")
	f.options.Manifests.Again()
	f.equal(teeth(), "/")
	f.react()
	must(f.Create(t.Context(), f.manifest("{apiVersion: light.example/v1, kind: Gear, metadata: {name: a, namespace: NS}}")))
	f.equal(teeth(), "integer/")
	_, _ = f.Create(t.Context(), definition) // It exists already.
	f.equal(teeth(), "integer/How many")
}
