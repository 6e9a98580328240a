package standin

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/catalog"
	"github.com/cairn-iac/cairn/internal/kube/request"
	"github.com/cairn-iac/cairn/internal/template"
)

// Secrets lists the Secret data that requests have held, which an error may quote.
func (w *World) Secrets() []string { return slices.Sorted(maps.Keys(w.secrets)) }

func (w *World) noteSecrets(r request.Request) {
	switch r := r.(type) {
	case *request.Manifest:
		for _, object := range r.Objects {
			if object["kind"] == "Secret" {
				w.noteData(object)
			}
		}
	case *request.Patch:
		name, _, _ := strings.Cut(r.Resource, "/")
		if kind, _ := catalog.KindOf(name); kind.Kind == "Secret" {
			for _, text := range []string{r.Apply, r.Restore} {
				var patch any
				_ = json.Unmarshal([]byte(text), &patch) // What does not parse is refused without being quoted.
				w.noteData(patch)
				for _, operation := range template.Each(patch) {
					w.noteValues(template.Get(operation, "value"), "", true)
				}
			}
		}
	case *request.Chart:
		w.noteValues(r.Values, "", false)
	}
}

func (w *World) noteData(secret any) {
	w.noteValues([]any{template.Get(secret, "data"), template.Get(secret, "stringData")}, "", true)
}

// noteValues records the scalars in a value: all of them, or else those whose keys say that they are secret.
func (w *World) noteValues(value any, key string, all bool) {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			w.noteValues(item, key, all)
		}
	case []any:
		for _, item := range v {
			w.noteValues(item, key, all)
		}
	default:
		// Anything shorter would hide parts of ordinary words, and so give itself away.
		const shortest = 4
		text := template.Text(v)
		if _, isSwitch := v.(bool); isSwitch || len(text) < shortest || !all && !soundsSecret(key) {
			return
		}
		w.secrets[text], w.secrets[base64.StdEncoding.EncodeToString([]byte(text))] = true, true
		if plain, err := base64.StdEncoding.DecodeString(text); err == nil && len(plain) >= shortest {
			w.secrets[string(plain)] = true
		}
	}
}

func soundsSecret(key string) bool {
	return slices.ContainsFunc([]string{"password", "passphrase", "token", "secret", "apikey", "accesskey", "secretkey", "privatekey"}, func(word string) bool {
		return strings.HasSuffix(strings.ToLower(strings.ReplaceAll(key, "_", "")), word)
	})
}
