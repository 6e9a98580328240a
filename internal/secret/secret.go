// Package secret keeps NoEcho values and the like out of text that is shown.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mostShort is the length up to which a secret is hidden only where it stands alone. Inside a word it is chance, and stars there would give it away.
const mostShort = 4

// Stars stand for a secret, as they do in CloudFormation's own answers.
const Stars = "****"

// A Set is the values to hide. The zero value hides nothing.
type Set []string

// With returns a set that also holds values. It leaves s as it is.
func (s Set) With(values ...string) Set {
	for _, value := range values {
		if value != "" && !slices.Contains(s, value) {
			s = append(slices.Clip(s), value)
		}
	}
	return s
}

// forms lists each secret as it is, quoted, encoded, and item by item if it is a list.
func (s Set) forms() []string {
	var forms []string
	for _, secret := range s {
		asJSON, _ := json.Marshal(secret) // Text always marshals.
		quoted := strconv.Quote(secret)
		forms = append(forms, secret, quoted[1:len(quoted)-1], string(asJSON[1:len(asJSON)-1]), base64.StdEncoding.EncodeToString([]byte(secret)))
		for item := range strings.FieldsFuncSeq(secret, func(r rune) bool { return r == ',' || r == '\n' }) {
			if item = strings.TrimSpace(item); len(item) > mostShort {
				forms = append(forms, item)
			}
		}
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return strings.TrimSpace(form) == "" })
	// The longest go first, so that one inside another leaves nothing showing.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(forms)
}

// Hide returns text with stars for the secrets in it. Use it before the text is wrapped or painted.
func (s Set) Hide(text string) string {
	for _, form := range s.forms() {
		var out strings.Builder
		from := 0
		for i := strings.Index(text, form); i >= 0; i = strings.Index(text[from:], form) {
			start, end := from+i, from+i+len(form)
			before, _ := utf8.DecodeLastRuneInString(text[:start])
			after, _ := utf8.DecodeRuneInString(text[end:])
			if len(form) <= mostShort && (inWord(before) || inWord(after)) {
				out.WriteString(text[from:end])
			} else {
				out.WriteString(text[from:start] + Stars)
			}
			from = end
		}
		text = out.String() + text[from:]
	}
	return text
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }
