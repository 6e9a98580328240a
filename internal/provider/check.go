package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	corev1 "k8s.io/api/core/v1"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/check"
	"github.com/cairn-iac/cairn/internal/config"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/live"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/provider/api"
	"github.com/cairn-iac/cairn/internal/template"
)

// mostFindings keeps a condition readable.
const mostFindings = 5

// check runs cairn check on a change, and returns an error if it finds one. A template
// that cairn cannot judge goes to CloudFormation, and is not reported as passed.
func (p *pass) check(ctx context.Context, t *template.Template) error {
	findings, unread, err := p.findings(ctx, t)
	switch {
	case live.Fatal(ctx, err), account.Passing(err):
		return err
	case err != nil:
		p.showUnchecked(account.Message(err))
	case finding.Reaches(findings, finding.Error):
		text := p.redact(summary(findings))
		p.mark(condition(api.Checked, corev1.ConditionFalse, "Errors", text))
		return errors.New("cairn check blocks the change: " + text)
	case finding.Reaches(findings, finding.Warning):
		text := p.redact(summary(findings))
		p.mark(condition(api.Checked, corev1.ConditionTrue, "Warnings", text))
		p.events.Event(p.object, event.Warning("CheckWarned", errors.New(text)))
	case len(unread) > 0:
		p.showUnchecked(strings.Join(unread, "; "))
	default:
		p.mark(condition(api.Checked, corev1.ConditionTrue, "NoFaultFound", p.redact(summary(findings))))
	}
	return nil
}

func (p *pass) showUnchecked(why string) {
	p.mark(condition(api.Checked, corev1.ConditionUnknown, "NotChecked", p.redact(why)))
}

// findings checks a template, or the deployed one if that is nil, against what is deployed and
// the account's routes and exports. unread says what it had to do without.
func (p *pass) findings(ctx context.Context, t *template.Template) (findings []finding.Finding, unread []string, err error) {
	stack := &assembly.Stack{
		Name: p.goal.Name, Template: t, Parameters: map[string]any{}, Tags: p.goal.Tags, Account: p.account.ID, Region: p.account.Config.Region,
	}
	var deployed []*live.Deployment
	if !isNew(p.stack) {
		tree, err := live.ReadTree(ctx, p.cfn, idOf(p.stack))
		if err != nil {
			return nil, nil, err
		}
		stack.Template, deployed = cmp.Or(t, tree.Template), []*live.Deployment{{Of: stack, Deployer: p.account, Stack: p.stack, Tree: tree}}
		if p.goal.Owner != nil {
			stack.Tags = merged(p.goal.Tags, map[string]string{OwnerKey: p.goal.Owner.Value})
		}
		for key, value := range live.Parameters(p.stack) {
			if slices.Contains(p.goal.Kept, key) {
				stack.Parameters[key] = value
			}
		}
	}
	for key, value := range p.goal.Parameters {
		stack.Parameters[key] = value
	}
	// Without a Fetch, a nested stack's template would be looked for among the pod's files.
	app, err := assembly.FromStacks(p.goal.Name, []*assembly.Stack{stack}, assembly.Options{Fetch: func(nested *assembly.Resource) (*template.Template, error) {
		unread = append(unread, "the nested stack "+nested.ID+" was not read")
		return nil, nil
	}})
	if err != nil {
		return nil, nil, err
	}
	var failed error
	miss := func(what string, err error) {
		if unread = append(unread, what+" could not be read ("+live.Brief(err)+")"); live.Fatal(ctx, err) || account.Passing(err) {
			failed = err
		}
	}
	network := live.NewNetwork(p.account.Config)
	input := check.Input{
		Model: needs.Build(ctx, app, needs.Options{Subnet: func(_ *assembly.Stack, id string) (needs.Way, bool) {
			subnet, err := network.Subnet(ctx, id)
			if err != nil {
				miss("subnet "+id, err)
				return needs.Way{}, false
			}
			return subnet.Once(app), true
		}}),
		Importers: func(_ *assembly.Stack, export string) []string {
			importers, err := live.Importers(ctx, p.cfn, export)
			if err != nil {
				miss("the importers of "+export, err)
			}
			return slices.DeleteFunc(importers, deployed[0].Holds)
		},
	}
	if len(deployed) > 0 {
		// Nested stacks are left out on both sides, or their resources would seem to be removed.
		top := *deployed[0]
		top.Tree = &live.Tree{ID: top.ID, Template: top.Template}
		if previous, err := live.AsDeployed(app, []*live.Deployment{&top}); err != nil {
			miss("the deployed template", err)
		} else {
			input.Previous = needs.Build(ctx, previous, needs.Options{})
		}
	}
	result := check.Run(input)
	// An ignore that is malformed hides nothing.
	if err := new(config.Config).Apply(app, &result); err != nil {
		miss("an ignore", err)
	}
	slices.Sort(unread)
	return result.Findings, slices.Compact(unread), failed
}

// summary words findings, the worst first, one a line.
func summary(findings []finding.Finding) string {
	var lines []string
	for _, f := range findings[:min(len(findings), mostFindings)] {
		var names []string
		for _, r := range f.Resources {
			names = append(names, r.LogicalID)
		}
		lines = append(lines, fmt.Sprintf("%s %s (%s): %s Fix: %s", f.Severity, f.Rule, strings.Join(names, ", "), f.Message, f.Fix))
	}
	if more := len(findings) - mostFindings; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}
