package kube_test

import (
	"errors"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/cairn-iac/cairn/internal/kube"
	"github.com/cairn-iac/cairn/internal/kube/request"
)

func TestPatch(t *testing.T) {
	f := setUp(t)
	m := f.manifest(deployment("{name: a, image: a}"))
	must(f.Create(t.Context(), m))
	p := &request.Patch{Namespace: f.ns, Apply: `{"spec":{"replicas":3}}`, Restore: `{"spec":{"replicas":1}}`}
	for _, p.Resource = range []string{"deployment/web", "deployments/web", "deploy/web", "Deployment/web", "deployments.apps/web", "deployment.v1.apps/web"} {
		f.expect(f.Create, p, "patched deployment NS/web")
		f.equal(f.value("deploy", "web", ".spec.replicas"), "3")
		f.expect(f.Delete, p, "patched deployment NS/web")
		f.equal(f.value("deploy", "web", ".spec.replicas"), "1")
	}
	for _, step := range []struct{ kind, patch, want string }{
		{request.StrategicPatch, `{"spec":{"template":{"spec":{"containers":[{"name":"b","image":"b"}]}}}}`, "b a"},
		{request.MergePatch, `{"spec":{"template":{"spec":{"containers":[{"name":"c","image":"c"}]}}}}`, "c"},
		{request.JSONPatch, `[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"d"}]`, "d"},
	} {
		must(f.Update(t.Context(), &request.Patch{Resource: "deploy/web", Namespace: f.ns, Type: step.kind, Apply: step.patch}))
		f.equal(f.value("deploy", "web", ".spec.template.spec.containers[*].image"), step.want)
	}
	f.expect(f.Create, &request.Patch{Resource: "namespace/" + f.ns, Namespace: "default", Apply: "{}"}, "patched namespace NS")

	must(f.Delete(t.Context(), m))
	err := f.expectError(f.Delete, p, `Error from server (NotFound): deployments.apps "web" not found`)
	f.equal(apierrors.IsNotFound(err), "true")
	for _, p.Resource = range []string{"deploy", "deploy/", "a/b/c", "deploy,cm/web"} {
		if _, err := f.Create(t.Context(), p); err == nil {
			t.Errorf("%q names no object, but was patched", p.Resource)
		}
	}
}

func TestObjectValue(t *testing.T) {
	f := setUp(t)
	f.act = func() { must(f.Create(t.Context(), f.manifest(configMap("late", "", "data: {k: v}")))) }
	f.equal(f.value("configmap", "late", ".data.k"), "v")
	f.equal(f.waits, `[[configmap NS/late (Error from server (NotFound): configmaps "late" not found)]]`)

	v := &request.ObjectValue{Type: "cm", Name: "late", Namespace: f.ns, JSONPath: ".data.absent", Timeout: time.Millisecond}
	err := f.expectError(must(kube.New(admin, kube.Options{})).Create, v,
		"Timeout waiting for output from kubectl command: timed out after 1ms waiting for configmap NS/late (no value at .data.absent)")
	_, timedOut := errors.AsType[*kube.TimeoutError](err)
	f.equal(timedOut, "true")
	f.expect(f.Delete, v)
}
