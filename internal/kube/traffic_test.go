package kube_test

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	release "helm.sh/helm/v4/pkg/release/v1"
	"k8s.io/client-go/rest"

	"github.com/cairn-iac/cairn/internal/kube"
)

// traffic notes the requests of a fixture's client.
type traffic struct {
	next http.RoundTripper
	mu   sync.Mutex
	seen []*http.Request
	// hold, if set, is called before each request is sent.
	hold func(*http.Request)
}

func (f *fixture) traffic() *traffic {
	t, config := &traffic{}, rest.CopyConfig(admin)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { t.next = next; return t })
	f.Client = must(kube.New(config, f.options))
	return t
}

func (t *traffic) RoundTrip(req *http.Request) (*http.Response, error) {
	t.mu.Lock()
	t.seen = append(t.seen, req)
	t.mu.Unlock()
	if t.hold != nil {
		t.hold(req)
	}
	return t.next.RoundTrip(req)
}

// on lists, sorted, the requests for a resource since it was last called. A star marks those for metadata alone.
func (t *traffic) on(resource string) (lines []string) {
	for _, req := range t.seen {
		if strings.Contains(req.URL.Path, "/"+resource) {
			line := req.Method + ":" + path.Base(req.URL.Path)
			if strings.Contains(req.Header.Get("Accept"), "PartialObjectMetadata") {
				line += "*"
			}
			lines = append(lines, line)
		}
	}
	t.seen = nil
	slices.Sort(lines)
	return lines
}

func TestAReleaseReadsEachObjectOnceAndOnlyItsMetadata(t *testing.T) {
	f := setUp(t)
	traffic, r := f.traffic(), f.chart(values{"maps": []any{"a", "b"}})
	must(f.Create(t.Context(), r))
	f.equal(traffic.on("configmaps"), "[GET:a* GET:b* PATCH:a* PATCH:b*]")
	must(f.Update(t.Context(), r))
	f.equal(traffic.on("configmaps"), "[GET:a* GET:b* PATCH:a* PATCH:b*]")
	must(f.Delete(t.Context(), r))
	f.equal(traffic.on("configmaps"), "[DELETE:a* DELETE:b* GET:a* GET:b*]")
}

func TestOwnersAreLookedUpSideBySide(t *testing.T) {
	f := setUp(t)
	traffic, r := f.traffic(), f.chart(values{"maps": []any{"a", "b"}})
	meeting := make(chan struct{})
	traffic.hold = func(req *http.Request) {
		if req.Method == http.MethodGet && strings.Contains(req.URL.Path, "/configmaps/") {
			select {
			case meeting <- struct{}{}:
			case <-meeting:
			case <-time.After(time.Minute):
				t.Errorf("%s was read alone", req.URL.Path)
			}
		}
	}
	f.expect(f.Create, r, "applied configmap NS/a", "applied configmap NS/b")
	f.expect(f.Delete, r, "deleted configmap NS/a", "deleted configmap NS/b")
}

func TestAClientSideReleaseIsComparedWithWholeObjects(t *testing.T) {
	f := setUp(t)
	r := f.chart(values{"maps": []any{"a"}})
	must(f.Create(t.Context(), r))
	first := must(f.helms().Deployed("r")).(*release.Release)
	first.ApplyMethod = ""
	must(0, f.helms().Update(first))

	traffic := f.traffic()
	must(f.Update(t.Context(), r))
	f.equal(slices.Compact(traffic.on("configmaps")), "[GET:a]")
}

func TestHooksAddNoWritesOfTheRecord(t *testing.T) {
	f := setUp(t)
	traffic := f.traffic()
	must(f.Create(t.Context(), f.chart(values{"more": []any{annotated("a", "helm.sh/hook", "pre-install"), annotated("b", "helm.sh/hook", "post-install")}})))
	f.equal(traffic.on("secrets"), "[GET:secrets POST:secrets* PUT:sh.helm.release.v1.r.v1*]")
	hooks := must(f.helms().Deployed("r")).(*release.Release).Hooks
	f.equal([]any{hooks[0].LastRun.Phase, hooks[1].LastRun.Phase}, "[Succeeded Succeeded]")
}
