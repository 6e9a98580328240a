package engine

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
)

const mask = "****"

// secrets are the texts to hide, longest first so that one inside another leaves nothing showing.
type secrets []string

// with returns a set that also holds the values, as they are and as they are commonly encoded.
func (s secrets) with(values ...string) secrets {
	for _, value := range values {
		if value != "" && !slices.Contains(s, value) {
			quoted := strconv.Quote(value)
			s = append(slices.Clip(s), value, quoted[1:len(quoted)-1], base64.StdEncoding.EncodeToString([]byte(value)))
			slices.SortStableFunc(s, func(a, b string) int { return len(b) - len(a) })
		}
	}
	return s
}

func (s secrets) hide(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, mask)
	}
	return text
}

// reason words an error for an event.
func (s secrets) reason(err error) string { return s.hide(asError(err).Message) }

func (s secrets) hideIn(value any) any {
	if len(s) == 0 {
		return value
	}
	return mapText(value, s.hide)
}

// Redact hides the NoEcho parameters and secure dynamic references of every stack in a text.
func (e *Engine) Redact(text string) string {
	for _, s := range e.stacks {
		text = s.secrets.hide(text)
	}
	return text
}

// mapText copies a value with every string passed through f.
func mapText(value any, f func(string) string) any {
	switch v := value.(type) {
	case string:
		return f(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = mapText(item, f)
		}
		return items
	case map[string]any:
		if v == nil {
			return v
		}
		entries := make(map[string]any, len(v))
		for key, item := range v {
			entries[key] = mapText(item, f)
		}
		return entries
	}
	return value
}
