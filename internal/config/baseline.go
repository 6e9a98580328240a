package config

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/cairn-iac/cairn/internal/document"
	"github.com/cairn-iac/cairn/internal/finding"
)

const baselineVersion = 1

// A Baseline is the findings that a team has chosen to live with for now. It names no lines, so it survives edits.
type Baseline struct {
	Version  int        `json:"version"`
	Findings []Accepted `json:"findings"`
}

// Accepted is one finding of a Baseline.
type Accepted struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	// Resources are written Stack/LogicalId.
	Resources []string `json:"resources"`
}

func accept(f finding.Finding) Accepted {
	accepted := Accepted{f.Rule, f.Severity, []string{}}
	for _, r := range f.Resources {
		accepted.Resources = append(accepted.Resources, r.Stack+"/"+r.LogicalID)
	}
	slices.Sort(accepted.Resources)
	return accepted
}

// NewBaseline accepts all the findings of some results.
func NewBaseline(results []finding.Result) *Baseline {
	baseline := &Baseline{baselineVersion, []Accepted{}}
	for _, result := range results {
		for _, f := range result.Findings {
			baseline.Findings = append(baseline.Findings, accept(f))
		}
	}
	return baseline
}

// Text is the Baseline as a file holds it.
func (b *Baseline) Text() ([]byte, error) {
	text, err := json.MarshalIndent(b, "", "  ")
	return append(text, '\n'), err
}

// LoadBaseline reads a baseline file.
func LoadBaseline(file string) (*Baseline, error) {
	root, err := document.Load(file)
	if err != nil {
		return nil, err
	}
	if version := root.Get("version").Scalar(); version != strconv.Itoa(baselineVersion) {
		return nil, document.Errorf(file, 0, "not a baseline of version %d, which is what this cairn reads", baselineVersion)
	}
	baseline := &Baseline{Version: baselineVersion}
	for _, node := range root.Get("findings").Each() {
		accepted := Accepted{Rule: node.Get("rule").Scalar(), Severity: finding.Severity(node.Get("severity").Scalar())}
		for _, resource := range node.Get("resources").Each() {
			accepted.Resources = append(accepted.Resources, resource.Text)
		}
		baseline.Findings = append(baseline.Findings, accepted)
	}
	return baseline, nil
}

// Apply removes the accepted findings from a result. One that has grown worse, or hurts another resource, stays.
func (b *Baseline) Apply(result *finding.Result) {
	hide(result, func(f finding.Finding) bool {
		now := accept(f)
		return slices.ContainsFunc(b.Findings, func(was Accepted) bool {
			return was.Rule == now.Rule && was.Severity.Rank() >= now.Severity.Rank() &&
				!slices.ContainsFunc(now.Resources, func(r string) bool { return !slices.Contains(was.Resources, r) })
		})
	})
}
