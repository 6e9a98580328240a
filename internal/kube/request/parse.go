package request

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	kubejson "k8s.io/apimachinery/pkg/util/json"
)

const defaultValueTimeout = 5 * time.Minute

// reader reads properties and keeps the first fault it meets.
type reader struct {
	properties map[string]any
	err        error
}

func (p *reader) manifest(target Target) *Manifest {
	var items []any
	p.decode("Manifest", p.required("Manifest"), "a JSON array", kubejson.Unmarshal, &items)
	objects, err := Flatten(items)
	if err != nil {
		p.fail("Manifest", err.Error())
	}
	return &Manifest{
		Target:         target,
		Objects:        objects,
		PruneLabel:     p.text("PruneLabel"),
		Overwrite:      strings.EqualFold(p.text("Overwrite"), "true"),
		SkipValidation: strings.EqualFold(p.text("SkipValidation"), "true"),
	}
}

// Flatten returns decoded documents as objects. As kubectl does, it replaces
// each list by its items and drops nulls.
func Flatten(items []any) ([]map[string]any, error) {
	var objects []map[string]any
	for _, item := range items {
		if item == nil {
			continue
		}
		object, ok := item.(map[string]any)
		if !ok {
			return nil, errors.New("has an item that is not an object")
		}
		kind, _ := object["kind"].(string)
		list, hasItems := object["items"]
		if !hasItems || !strings.HasSuffix(kind, "List") {
			objects = append(objects, object)
			continue
		}
		inner, _ := list.([]any)
		flat, err := Flatten(inner)
		if err != nil {
			return nil, err
		}
		objects = append(objects, flat...)
	}
	return objects, nil
}

func (p *reader) chart(target Target) *Chart {
	c := &Chart{
		Target:     target,
		Release:    p.required("Release"),
		Name:       p.text("Chart"),
		AssetURL:   p.text("ChartAssetURL"),
		Version:    p.text("Version"),
		Repository: p.text("Repository"),
		Namespace:  cmp.Or(p.text("Namespace"), DefaultNamespace),
		Timeout:    p.duration("Timeout"),
		// The handler takes any text for yes, even "false".
		Wait:            p.text("Wait") != "",
		CreateNamespace: p.text("CreateNamespace") != "",
		SkipCRDs:        p.text("SkipCrds") != "",
		Atomic:          p.text("Atomic") != "",
	}
	if values := p.text("Values"); values != "" {
		p.decode("Values", values, "a JSON object", json.Unmarshal, &c.Values)
	}
	switch {
	case c.Name == "" && c.AssetURL == "":
		p.fail("Chart", "or ChartAssetURL is required")
	case c.AssetURL != "" && c.Name+c.Repository+c.Version != "":
		p.fail("ChartAssetURL", "cannot be combined with Chart, Repository or Version")
	}
	return c
}

func (p *reader) patch(target Target) *Patch {
	patch := &Patch{
		Target:    target,
		Resource:  p.required("ResourceName"),
		Namespace: cmp.Or(p.text("ResourceNamespace"), DefaultNamespace),
		Apply:     p.required("ApplyPatchJson"),
		Restore:   p.required("RestorePatchJson"),
		Type:      strings.ToLower(cmp.Or(p.text("PatchType"), StrategicPatch)),
	}
	if patch.Type != StrategicPatch && patch.Type != MergePatch && patch.Type != JSONPatch {
		p.fail("PatchType", "must be strategic, merge or json")
	}
	return patch
}

func (p *reader) objectValue(target Target) *ObjectValue {
	return &ObjectValue{
		Target:    target,
		Type:      p.required("ObjectType"),
		Name:      p.required("ObjectName"),
		Namespace: cmp.Or(p.text("ObjectNamespace"), DefaultNamespace),
		JSONPath:  p.required("JsonPath"),
		Timeout:   cmp.Or(p.duration("TimeoutSeconds"), defaultValueTimeout),
	}
}

// text returns a property as CloudFormation would deliver it.
func (p *reader) text(name string) string {
	switch v := p.properties[name].(type) {
	case nil:
		return ""
	case string, bool, json.Number, int, int64, float64:
		return fmt.Sprint(v)
	default:
		p.fail(name, "must be a string")
		return ""
	}
}

func (p *reader) required(name string) string {
	s := p.text(name)
	if s == "" {
		p.fail(name, "is required")
	}
	return s
}

// duration reads "300s", or a bare number of seconds.
func (p *reader) duration(name string) time.Duration {
	s := cmp.Or(p.text(name), "0")
	if _, err := strconv.ParseFloat(s, 64); err == nil {
		s += "s"
	}
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 {
		p.fail(name, "must be a duration such as 300s")
	}
	return d
}

// decode drops the decoder's own error, which quotes the text.
func (p *reader) decode(name, text, want string, unmarshal func([]byte, any) error, into any) {
	if unmarshal([]byte(text), into) == nil {
		return
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(any))); ok {
		p.fail(name, fmt.Sprintf("is not valid JSON at byte %d", syntax.Offset))
		return
	}
	p.fail(name, "must be "+want)
}

func (p *reader) fail(name, fault string) {
	if p.err == nil {
		p.err = fmt.Errorf("property %s %s", name, fault)
	}
}
