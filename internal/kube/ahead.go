package kube

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"k8s.io/cli-runtime/pkg/resource"
)

// readAhead spares round trips. Before Helm installs or uninstalls a release, it reads each object in
// turn to see whose it is. At the first of those reads, this transport makes them all side by side.
type readAhead struct {
	next http.RoundTripper

	mu sync.Mutex
	// Both are by path. An answer is given once, and never after an object is written.
	expected map[string]*url.URL
	answers  map[string]*http.Response
}

// readAhead applies to the objects that are built from now on.
func (c *helmClient) readAhead() {
	if !c.op.OneByOne {
		c.ahead = &readAhead{next: c.op.config.Transport}
		c.op.config.Transport = c.ahead
	}
}

// expect names the objects that may be read next.
func (t *readAhead) expect(infos []*resource.Info) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expected, t.answers = map[string]*url.URL{}, map[string]*http.Response{}
	for _, info := range infos {
		read := info.Client.Get().NamespaceIfScoped(info.Namespace, info.Namespaced()).Resource(info.Mapping.Resource.Resource).Name(info.Name)
		if address := read.URL(); read.Error() == nil {
			t.expected[address.Path] = address
		}
	}
}

func (t *readAhead) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method != http.MethodGet {
		t.expect(nil)
	} else if req.Header.Get("Accept") == metadataOnly {
		if answer := t.take(req); answer != nil {
			return answer, nil
		}
	}
	return t.next.RoundTrip(req)
}

func (t *readAhead) take(req *http.Request) *http.Response {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.expected[req.URL.Path] != nil {
		addresses := slices.Collect(maps.Values(t.expected))
		for i, answer := range together(addresses, func(address *url.URL) *http.Response { return t.read(req, address) }) {
			t.answers[addresses[i].Path] = answer
		}
		t.expected = nil
	}
	defer delete(t.answers, req.URL.Path)
	return t.answers[req.URL.Path]
}

// read repeats a request at another address. If no answer comes it returns nil, and Helm asks for itself.
func (t *readAhead) read(like *http.Request, address *url.URL) *http.Response {
	req := like.Clone(like.Context())
	req.URL = address
	answer, err := t.next.RoundTrip(req)
	if err != nil {
		return nil
	}
	body, err := io.ReadAll(answer.Body)
	if answer.Body.Close() != nil || err != nil {
		return nil
	}
	answer.Body = io.NopCloser(bytes.NewReader(body))
	return answer
}
