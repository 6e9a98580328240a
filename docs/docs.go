// Package docs embeds the manual of rules, so that cairn explain and docs/rules.md cannot drift apart.
package docs

import (
	_ "embed"
	"strings"
)

//go:embed rules.md
var manual string

// A Rule is one section of rules.md.
type Rule struct {
	ID string
	// Summary is the section's first paragraph, and Text all of it.
	Summary, Text string
}

// Rules lists every rule, in the manual's order.
func Rules() []Rule {
	var rules []Rule
	for _, section := range strings.Split(strings.ReplaceAll(manual, "\r\n", "\n"), "\n## ")[1:] {
		id, text, _ := strings.Cut(section, "\n")
		text = strings.TrimSpace(text)
		summary, _, _ := strings.Cut(text, "\n\n")
		rules = append(rules, Rule{id, strings.ReplaceAll(summary, "\n", " "), text})
	}
	return rules
}

// Find looks a rule up by its id.
func Find(id string) (Rule, bool) {
	for _, rule := range Rules() {
		if rule.ID == id {
			return rule, true
		}
	}
	return Rule{}, false
}
