package report

import (
	"encoding/json"
	"io"

	"github.com/cairn-iac/cairn/internal/finding"
)

type object = map[string]any

// JSON writes all results as one document.
func JSON(w io.Writer, results []finding.Result) error {
	document := struct {
		Findings []finding.Finding  `json:"findings"`
		Coverage []finding.Coverage `json:"coverage"`
	}{Findings: []finding.Finding{}}
	for _, result := range results {
		for _, f := range result.Findings {
			if f.Resources == nil {
				f.Resources = []finding.Resource{}
			}
			document.Findings = append(document.Findings, f)
		}
		document.Coverage = append(document.Coverage, result.Coverage)
	}
	return WriteJSON(w, document)
}

// WriteJSON writes any value in the form that all of cairn's JSON has.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
