package request

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Secrets lists the texts in a request that no output may quote, plain and in
// base64: a Secret's data, a repository's login, and the chart values whose keys say that they are secret.
func Secrets(r Request) []string {
	found := secrets{}
	switch r := r.(type) {
	case *Manifest:
		for _, object := range r.Objects {
			if object["kind"] == "Secret" {
				found.addData(object)
			}
		}
	case *Patch:
		kind, _, _ := strings.Cut(strings.ToLower(r.Resource), "/")
		if kind, _, _ = strings.Cut(kind, "."); kind == "secret" || kind == "secrets" {
			found.addPatch(r.Apply)
			found.addPatch(r.Restore)
		}
	case *Chart:
		found.add(r.Values, "", false)
		if address, err := url.Parse(r.Repository); err == nil && address.User != nil {
			password, _ := address.User.Password()
			found.add([]any{address.User.String(), password}, "", true)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

type secrets map[string]bool

func (s secrets) addData(secret map[string]any) {
	s.add([]any{secret["data"], secret["stringData"]}, "", true)
}

func (s secrets) addPatch(text string) {
	var patch any
	_ = json.Unmarshal([]byte(text), &patch) // What does not parse is refused without being quoted.
	switch patch := patch.(type) {
	case map[string]any:
		s.addData(patch)
	case []any:
		for _, item := range patch {
			operation, _ := item.(map[string]any)
			s.add(operation["value"], "", true)
		}
	}
}

// add records the scalars in a value: all of them, or else those whose keys say that they are secret.
func (s secrets) add(value any, key string, all bool) {
	switch v := value.(type) {
	case nil, bool:
	case map[string]any:
		for key, item := range v {
			s.add(item, key, all)
		}
	case []any:
		for _, item := range v {
			s.add(item, key, all)
		}
	case float64:
		s.add(strconv.FormatFloat(v, 'f', -1, 64), key, all)
	default:
		// Anything shorter would hide parts of ordinary words, and so give itself away.
		const shortest = 4
		text := fmt.Sprint(v)
		if len(text) < shortest || !all && !soundsSecret(key) {
			return
		}
		s[text], s[base64.StdEncoding.EncodeToString([]byte(text))] = true, true
		if plain, err := base64.StdEncoding.DecodeString(text); err == nil && len(plain) >= shortest {
			s[string(plain)] = true
		}
	}
}

func soundsSecret(key string) bool {
	return slices.ContainsFunc([]string{"password", "passphrase", "token", "secret", "apikey", "accesskey", "secretkey", "privatekey"}, func(word string) bool {
		return strings.HasSuffix(strings.ToLower(strings.ReplaceAll(key, "_", "")), word)
	})
}
