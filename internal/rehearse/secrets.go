package rehearse

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cairn-iac/cairn/internal/engine"
	"github.com/cairn-iac/cairn/internal/standin"
)

// secrets keeps NoEcho parameters and Secret data out of the errors that are quoted.
type secrets struct {
	texts set[string]
	// engines know the values that nested stacks were given. One run's are as good as another's.
	engines []*engine.Engine
}

func (s *secrets) add(values ...string) {
	if s.texts == nil {
		s.texts = set[string]{}
	}
	for _, value := range values {
		if quoted := strconv.Quote(value); value != "" {
			s.texts[value], s.texts[quoted[1:len(quoted)-1]] = true, true
			s.texts[base64.StdEncoding.EncodeToString([]byte(value))] = true
		}
	}
}

func (s *secrets) learn(world *standin.World, engines []*engine.Engine) {
	s.add(world.Secrets()...)
	if s.engines == nil {
		s.engines = engines
	}
}

// tell makes an error fit to show. It must wait until all runs are over, as any of them may learn a secret.
func (s *secrets) tell(text string) string {
	// The longest go first, so that one inside another leaves nothing showing.
	for _, secret := range slices.SortedFunc(maps.Keys(s.texts), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		text = strings.ReplaceAll(text, secret, "****")
	}
	for _, e := range s.engines {
		text = e.Redact(text)
	}
	return shorten(text)
}

// shorten puts an error on one line of bounded length.
func shorten(text string) string {
	const limit = 600
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}
