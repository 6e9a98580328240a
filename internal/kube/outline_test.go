package kube

import "testing"

func TestOutline(t *testing.T) {
	for manifest, want := range map[string]string{
		"# Source: empty\n": "",
		`{apiVersion: v1, kind: A, items: [1], spec: {}, metadata: {name: "no", namespace: n1, labels: {a: b}}}`: "---\napiVersion: v1\nkind: A\nmetadata:\n  name: \"no\"\n  namespace: n1\n",
		`{kind: A, metadata: {annotations: {"<<": x, helm.sh/resource-policy: keep}}}`:                           "---\nkind: A\nmetadata:\n  annotations:\n    helm.sh/resource-policy: keep\n",
		`{kind: List, items: [{kind: List, items: [{kind: A, spec: {"<<": shift}}]}]}`:                           "---\nitems:\n- kind: A\nkind: List\n",
		"{kind: List, items: null}\n---\n{kind: B}":                                                              "---\nitems: null\nkind: List\n---\nkind: B\n",
	} {
		if got, err := outline(manifest); got != want || err != nil {
			t.Errorf("%s: got %q, %v", manifest, got, err)
		}
	}
}
