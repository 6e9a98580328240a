package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/check"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/template"
)

// A state is the app after some steps.
type state struct {
	app      *assembly.App
	edited   map[string][]byte
	findings []finding.Finding
}

const cycleRule = "dependency-cycle"

// try applies steps to the original app. It objects if they cannot be written, or leave something worse than it is now.
func (p *planner) try(steps []Step) (next state, objection string, err error) {
	load := p.Load
	if load.Edited, load.StackOrder, objection = apply(p.plan.App, steps, p.Undeployed); objection != "" {
		return next, objection, nil
	}
	next.edited = load.Edited
	if next.app, err = assembly.Load(p.plan.App.Input, load); err != nil {
		return next, "", err
	}
	if next.findings, err = p.Check(next.app); err != nil {
		return next, "", err
	}
	return next, worsening(p.state.findings, next.findings), p.ctx.Err()
}

// worsening describes the first finding that is new or has grown worse.
func worsening(before, after []finding.Finding) string {
	type mention struct{ rule, stack, id string }
	known, knotted := map[mention]finding.Severity{}, map[string]bool{}
	root := func(r finding.Resource) string { name, _, _ := strings.Cut(r.Stack, "/"); return name }
	for _, f := range before {
		for _, r := range f.Resources {
			if key := (mention{f.Rule, r.Stack, r.LogicalID}); f.Severity.Rank() > known[key].Rank() {
				known[key] = f.Severity
			}
			knotted[root(r)] = knotted[root(r)] || f.Rule == cycleRule
		}
	}
	for _, f := range after {
		// A loop hides a stack's other findings, so those that show once it is cut are not new.
		if f.Severity == finding.Note || slices.ContainsFunc(f.Resources, func(r finding.Resource) bool {
			return known[mention{f.Rule, r.Stack, r.LogicalID}].Rank() >= f.Severity.Rank() || knotted[root(r)] && f.Rule != cycleRule
		}) {
			continue
		}
		var names []string
		for _, r := range f.Resources {
			names = append(names, r.Name)
		}
		if f.Rule == cycleRule {
			return "it would close a loop: " + strings.Join(names, " -> ")
		}
		return fmt.Sprintf("it would cause %s on %s", f.Rule, strings.Join(names, ", "))
	}
	return ""
}

// locate finds the resource that a finding names.
func locate(app *assembly.App, r finding.Resource) *assembly.Resource {
	names := strings.Split(r.Stack, "/")
	stack := app.Stack(names[0])
	for _, id := range names[1:] {
		stack = stack.Resource(id).Child
	}
	return stack.Resource(r.LogicalID)
}

// dropImplied removes the edges that the edges of other findings have made unnecessary.
func (p *planner) dropImplied() error {
	app := p.plan.App
	edgeOf := func(r finding.Repair) check.Edge {
		return check.Edge{From: locate(app, r.Resource), To: locate(app, *r.WaitFor)}
	}
	var edges []check.Edge
	for _, step := range p.plan.Taken {
		for _, repair := range step.Repairs {
			if repair.WaitFor != nil {
				edges = append(edges, edgeOf(repair))
			}
		}
	}
	wanted := map[check.Edge]bool{}
	for _, edge := range check.Fewest(app, edges) {
		wanted[edge] = true
	}
	if len(wanted) == len(edges) {
		return nil
	}
	var fewer []Step
	for _, step := range p.plan.Taken {
		step.Repairs = slices.DeleteFunc(slices.Clone(step.Repairs), func(r finding.Repair) bool {
			if r.WaitFor == nil {
				return false
			}
			defer delete(wanted, edgeOf(r))
			return !wanted[edgeOf(r)]
		})
		if len(step.Repairs) > 0 {
			fewer = append(fewer, step)
		}
	}
	// What implied an edge may be one that a cut has removed, so this too is tried first.
	next, objection, err := p.try(fewer)
	if err == nil && objection == "" && len(next.findings) <= len(p.state.findings) {
		p.plan.Taken, p.state = fewer, next
	}
	return err
}

// impossible says why an edge cannot be declared, or is empty.
func impossible(from, to *assembly.Resource) string {
	switch {
	case from.Stack != to.Stack && from.Stack.CDK == nil:
		return "templates cannot declare an order between stacks: import a value, or deploy them in that order"
	case from.Stack != to.Stack && from.Stack.CDK.Dir != to.Stack.CDK.Dir:
		return "CDK cannot declare an order between stacks of different stages"
	case from.Stack == to.Stack && to.Condition != "" && to.Condition != from.Condition && !implies(from, to):
		return fmt.Sprintf("%s exists only under condition %s, and DependsOn cannot be conditional", to.Name(), to.Condition)
	}
	return ""
}

// implies reports whether to exists whenever from does, whatever the parameters, and not only for today's.
func implies(from, to *assembly.Resource) bool {
	open := map[string]any{}
	for _, parameter := range from.Stack.Template.Parameters {
		open[parameter.Name] = template.Unknown(parameter.Name)
	}
	scope, err := from.Stack.Template.Bind(template.Inputs{Parameters: open})
	return err == nil && !template.Together(scope.When(from.Condition), scope.When(to.Condition).Not())
}
