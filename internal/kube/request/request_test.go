package request

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"
)

type m = map[string]any

func TestParse(t *testing.T) {
	tests := []struct {
		why, kind  string
		properties m
		want       Request
	}{
		{"manifest flags are on only for true, and lists are flattened", ManifestType,
			m{"ClusterName": "c", "RoleArn": "r", "Overwrite": "TRUE", "SkipValidation": "yes", "PruneLabel": "p",
				"Manifest": `[{"kind":"A","n":1},null,{"kind":"List","items":[{"kind":"B"}]},{"kind":"AllowList"}]`},
			&Manifest{Target: Target{"c", "r"}, Overwrite: true, PruneLabel: "p",
				Objects: []m{{"kind": "A", "n": int64(1)}, {"kind": "B"}, {"kind": "AllowList"}}}},
		{"chart flags are on for any text", ChartType,
			m{"Release": "r", "Chart": "c", "Wait": false, "Atomic": "false", "SkipCrds": "", "CreateNamespace": true,
				"Timeout": "600s", "Values": `{"n":1}`},
			&Chart{Release: "r", Name: "c", Namespace: "default", Wait: true, Atomic: true, CreateNamespace: true,
				Timeout: 10 * time.Minute, Values: m{"n": 1.0}}},
		{"a timeout may be bare seconds", ChartType,
			m{"Release": "r", "ChartAssetURL": "s3://b/k", "Timeout": json.Number("90")},
			&Chart{Release: "r", AssetURL: "s3://b/k", Namespace: "default", Timeout: 90 * time.Second}},
		{"a patch is strategic by default", PatchType,
			m{"ResourceName": "deployment/coredns", "ResourceNamespace": "kube-system", "ApplyPatchJson": "{}", "RestorePatchJson": "[]"},
			&Patch{Resource: "deployment/coredns", Namespace: "kube-system", Apply: "{}", Restore: "[]", Type: StrategicPatch}},
		{"a value waits five minutes by default", ObjectValueType,
			m{"ObjectType": "svc", "ObjectName": "web", "JsonPath": ".spec"},
			&ObjectValue{Type: "svc", Name: "web", Namespace: "default", JSONPath: ".spec", Timeout: 5 * time.Minute}},
	}
	for _, test := range tests {
		got, err := Parse(test.kind, test.properties)
		if err != nil || !reflect.DeepEqual(got, test.want) || !Is(test.kind) {
			t.Errorf("%s: got %+v, %v; want %+v", test.why, got, err, test.want)
		}
	}
}

func TestParseNamesTheFaultButNotTheText(t *testing.T) {
	tests := []struct {
		kind       string
		properties m
		want       string
	}{
		{ManifestType, nil, "property Manifest is required"},
		{ManifestType, m{"Manifest": `[{"password":hunter2}]`}, "property Manifest is not valid JSON at byte 14"},
		{ManifestType, m{"Manifest": `{"password":"hunter2"}`}, "property Manifest must be a JSON array"},
		{ManifestType, m{"Manifest": `["hunter2"]`}, "property Manifest has an item that is not an object"},
		{ManifestType, m{"Manifest": []any{"hunter2"}}, "property Manifest must be a string"},
		{ChartType, m{"Release": "r"}, "property Chart or ChartAssetURL is required"},
		{ChartType, m{"Release": "r", "Chart": "c", "Values": `"hunter2"`}, "property Values must be a JSON object"},
		{ChartType, m{"Release": "r", "Chart": "c", "Timeout": "soon"}, "property Timeout must be a duration such as 300s"},
		{ChartType, m{"Release": "r", "Chart": "c", "ChartAssetURL": "s3://b/k"}, "property ChartAssetURL cannot be combined with Chart, Repository or Version"},
		{PatchType, m{"ResourceName": "a/b", "ApplyPatchJson": "{}", "RestorePatchJson": "{}", "PatchType": "x"}, "property PatchType must be strategic, merge or json"},
		{"Custom::Other", nil, "Custom::Other is not one of CDK's Kubernetes resource types"},
	}
	for _, test := range tests {
		if _, err := Parse(test.kind, test.properties); err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}
