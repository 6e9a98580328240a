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
	"github.com/cairn-iac/cairn/internal/config"
	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/live"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/provider/api"
	"github.com/cairn-iac/cairn/internal/survey"
	"github.com/cairn-iac/cairn/internal/template"
)

// mostLines keeps a condition readable.
const mostLines = 5

// check runs cairn check on a change, and returns an error if it finds one. What cairn
// cannot judge, in whole or in part, goes to CloudFormation and is not reported as passed.
func (p *pass) check(ctx context.Context, t *template.Template) error {
	findings, unread, err := p.findings(ctx, t)
	if err != nil {
		return p.unchecked(ctx, err)
	}
	text, warned := p.redact(summary(findings)), finding.Reaches(findings, finding.Warning)
	switch {
	case finding.Reaches(findings, finding.Error):
		p.mark(condition(api.Checked, corev1.ConditionFalse, "Errors", text))
		return errors.New("cairn check blocks the change: " + text)
	case len(unread) > 0:
		p.mark(condition(api.Checked, corev1.ConditionUnknown, "NotChecked", strings.TrimSpace(p.redact(firstFew(unread))+"\n"+text)))
	case warned:
		p.mark(condition(api.Checked, corev1.ConditionTrue, "Warnings", text))
	default:
		p.mark(condition(api.Checked, corev1.ConditionTrue, "NoFaultFound", text))
	}
	if warned {
		p.events.Event(p.object, event.Warning("CheckWarned", errors.New(text)))
	}
	return nil
}

// unchecked lets a change go on that an error kept from being checked, unless another try may do better.
func (p *pass) unchecked(ctx context.Context, err error) error {
	if live.Fatal(ctx, err) || account.Passing(err) {
		return err
	}
	p.mark(condition(api.Checked, corev1.ConditionUnknown, "NotChecked", p.redact(account.Message(err))))
	return nil
}

// findings checks a template, or the deployed one if that is nil, against the account. unread says what it had to do without.
func (p *pass) findings(ctx context.Context, t *template.Template) (findings []finding.Finding, unread []string, err error) {
	s, err := p.survey(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	// Without a Fetch, a nested stack's template would be looked for among the pod's files.
	app, err := assembly.FromStacks(p.goal.Name, s.Stacks, assembly.Options{Fetch: func(*assembly.Resource) (*template.Template, error) { return nil, nil }})
	if err != nil {
		return nil, nil, err
	}
	result, err := s.Check(ctx, app, needs.Options{})
	if err != nil {
		return nil, nil, err
	}
	for _, miss := range s.Misses {
		if account.Passing(miss.Err) {
			return nil, nil, miss.Err
		}
		unread = append(unread, miss.String())
	}
	for _, skipped := range result.Coverage.Skipped {
		unread = append(unread, skipped.Resource.LogicalID+" was skipped: "+skipped.Reason)
	}
	for _, macro := range app.Stacks[0].Scope.Macros() {
		unread = append(unread, "what macro "+macro+" makes of the template was not read")
	}
	// An ignore that is malformed hides nothing.
	if err := new(config.Config).Apply(app, &result); err != nil {
		unread = append(unread, "an ignore could not be read: "+err.Error())
	}
	return result.Findings, unread, nil
}

// survey has the stack that the change asks for, and the one that is deployed.
func (p *pass) survey(ctx context.Context, t *template.Template) (*survey.Survey, error) {
	stack := &assembly.Stack{
		Name: p.goal.Name, Template: t, Parameters: map[string]any{}, Tags: p.goal.Tags, Account: p.account.ID, Region: p.account.Config.Region,
	}
	for key, value := range p.goal.Parameters {
		stack.Parameters[key] = value
	}
	s := &survey.Survey{Caller: p.account, Stacks: []*assembly.Stack{stack}}
	if isNew(p.stack) {
		return s, nil
	}
	tree, err := live.ReadTree(ctx, p.cfn, idOf(p.stack))
	if err != nil {
		return nil, err
	}
	stack.Template, stack.Tags = cmp.Or(t, tree.Template), p.goal.WantedTags()
	for key, value := range deploy.Inputs(p.stack) {
		if _, given := stack.Parameters[key]; !given && slices.Contains(p.goal.Kept, key) {
			stack.Parameters[key] = value
		}
	}
	s.Deployments = []*live.Deployment{{Of: stack, Deployer: p.account, Stack: p.stack, Tree: tree}}
	return s, nil
}

// summary words findings, the worst first, one a line.
func summary(findings []finding.Finding) string {
	var lines []string
	for _, f := range findings {
		var names []string
		for _, r := range f.Resources {
			names = append(names, r.LogicalID)
		}
		lines = append(lines, fmt.Sprintf("%s %s (%s): %s Fix: %s", f.Severity, f.Rule, strings.Join(names, ", "), f.Message, f.Fix))
	}
	return firstFew(lines)
}

func firstFew(lines []string) string {
	if more := len(lines) - mostLines; more > 0 {
		lines = append(lines[:mostLines:mostLines], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}
