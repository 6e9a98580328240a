package rehearse

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/engine"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/standin"
	"github.com/cairn-iac/cairn/internal/template"
)

// A task is a step that CloudFormation is ready to take.
type task struct {
	*engine.Step
	engine *engine.Engine
	// resource is nil for one that only this account and region would have.
	resource resource
}

func (t task) hasEffects() bool { return t.resource != nil && standin.HasEffects(t.Type) }

// stacks deploys an app's top-level stacks as the CDK CLI may: each as soon as those it waits for are done.
type stacks struct {
	*rehearsal
	onFailure engine.OnFailure
	// engines are the accounts' CloudFormation.
	engines     []*engine.Engine
	deployments []*deployment
}

// A deployment is one top-level stack in one run.
type deployment struct {
	stack  *assembly.Stack
	engine *engine.Engine
	region engine.Region
	name   string
	// id is set once the stack has been accepted, and refusal if it was not.
	id       string
	refusal  error
	deleting bool
}

func newStacks(r *rehearsal, rollBack bool) *stacks {
	s := &stacks{rehearsal: r, onFailure: engine.DoNothing}
	if rollBack {
		s.onFailure = engine.Rollback
	}
	// A stack that may go anywhere goes where the others do.
	var account, region string
	for _, stack := range r.app.Stacks {
		account, region = cmp.Or(account, stack.Account), cmp.Or(region, stack.Region)
	}
	byAccount := map[string]*engine.Engine{}
	for i, stack := range r.app.Stacks {
		id := cmp.Or(stack.Account, account)
		if byAccount[id] == nil {
			byAccount[id] = engine.New(s.config(id))
			s.engines = append(s.engines, byAccount[id])
		}
		d := &deployment{stack: stack, engine: byAccount[id], region: byAccount[id].In(cmp.Or(stack.Region, region, "us-east-1")), name: stack.Name}
		// A file's name need not be a valid stack name, nor a unique one.
		if !validName(d.name) || slices.ContainsFunc(s.deployments, func(other *deployment) bool { return other.name == d.name }) {
			d.name = fmt.Sprint("stack", i)
		}
		s.deployments = append(s.deployments, d)
	}
	return s
}

func validName(name string) bool {
	valid, _ := regexp.MatchString(`^[a-zA-Z][-a-zA-Z0-9]{0,127}$`, name) // The pattern compiles.
	return valid
}

// config makes all that lies outside the app exist, with unknown values.
func (s *stacks) config(account string) engine.Config {
	return engine.Config{
		Account: account,
		Template: func(url string) (*template.Template, error) {
			t, _ := s.app.Template(url)
			return t, nil
		},
		Resolve: func(_, reference string) (string, error) { return template.Unknown(reference), nil },
		Import:  func(_, name string) (string, bool) { return template.Unknown("import:" + name), true },
		StackOutput: func(_, name, output string) (string, bool) {
			for _, d := range s.deployments {
				for _, o := range d.describe().Outputs {
					if d.stack.Name == name && o.Name == output {
						return o.Value, true
					}
				}
			}
			return template.Unknown("output:" + name + "." + output), true
		},
		Tolerate: func(error) {},
	}
}

// empty reports whether the CDK CLI would pass over the stack.
func (d *deployment) empty() bool { return d.stack.CDK != nil && len(d.stack.Resources) == 0 }

func (d *deployment) describe() engine.Stack {
	described, _ := d.region.Stack(d.id) // One that was never accepted has no status.
	return described
}

func (s *stacks) status(stack *assembly.Stack) engine.Status {
	return s.deployments[slices.Index(s.app.Stacks, stack)].describe().Status
}

// ready begins the stack operations that a phase now allows, and returns the steps that can start.
func (s *stacks) ready(phase finding.Phase) []task {
	for moved := true; moved; {
		moved = false
		for _, d := range s.deployments {
			moved = phase == finding.Create && s.beginCreate(d) || phase == finding.Destroy && s.beginDelete(d) || moved
		}
	}
	var tasks []task
	for _, e := range s.engines {
		for _, step := range e.Ready() {
			d := s.deployments[slices.IndexFunc(s.deployments, func(d *deployment) bool { return d.name == step.Root })]
			tasks = append(tasks, task{step, e, find(d.stack, step.Path)})
		}
	}
	return tasks
}

func find(stack *assembly.Stack, path []string) resource {
	var r resource
	for _, id := range path {
		if stack == nil {
			return nil
		}
		if r = stack.Resource(id); r == nil {
			return nil
		}
		stack = r.Child
	}
	return r
}

func (s *stacks) beginCreate(d *deployment) bool {
	if d.id != "" || d.refusal != nil || d.empty() || slices.ContainsFunc(s.deployments, func(other *deployment) bool {
		return s.app.StackWaitsFor(d.stack, other.stack) && !other.empty() && other.describe().Status != engine.CreateComplete
	}) {
		return false
	}
	parameters := map[string]string{}
	for _, p := range d.stack.Template.Parameters {
		if value, given := d.stack.Parameters[p.Name]; given {
			parameters[p.Name] = template.Text(value)
		} else if _, hasDefault := p.DefaultText(); !hasDefault {
			parameters[p.Name] = template.Unknown("parameter:" + p.Name)
		}
	}
	d.id, d.refusal = d.region.CreateStack(engine.StackInput{
		Name: d.name, Template: d.stack.Template, Parameters: parameters, OnFailure: s.onFailure,
		Settings: engine.Settings{Capabilities: engine.AllCapabilities(), Tags: d.stack.Tags},
	})
	return true
}

func (s *stacks) beginDelete(d *deployment) bool {
	if d.id == "" || d.deleting || slices.ContainsFunc(s.deployments, func(other *deployment) bool {
		return s.app.StackWaitsFor(other.stack, d.stack) && other.id != "" && other.describe().Status != engine.DeleteComplete
	}) {
		return false
	}
	d.deleting = true
	return d.region.DeleteStack(engine.DeleteInput{Name: d.id}) == nil
}

// noteRefusals records the stacks that CloudFormation itself would not create, whatever their providers said.
func (s *stacks) noteRefusals() {
	for _, d := range s.deployments {
		reason, at := d.failure()
		if reason == "" {
			continue
		}
		// Templates that claim one export are alternatives.
		if !template.Known(reason) || strings.Contains(reason, standin.MadeUp) || strings.Contains(reason, "is already exported") {
			s.assumed[fmt.Sprintf("stack %s can be created, though it stops here: %s", d.stack.Name, template.Display(reason))] = true
			continue
		}
		f := finding.Finding{
			Rule: failsRule, Severity: finding.Error, Phase: finding.Create, Input: s.app.Input,
			Headline: "create will fail: CloudFormation refuses the template",
			Message:  fmt.Sprintf("Stack %s fails in every order.", d.stack.Name),
			Fix:      "correct what the error names",
			Events:   []string{shorten(s.redact(reason))},
		}
		if at != nil {
			f.Resources = []finding.Resource{at.As("fails")}
		}
		s.refusals[d.stack] = f
	}
}

// failure returns why a stack was not created, and the resource at which it stopped if there is one.
func (d *deployment) failure() (string, resource) {
	if d.refusal != nil {
		return d.refusal.Error(), nil
	}
	// Nested stacks come after their parents, which only repeat that they failed.
	for _, stack := range slices.Backward(d.engine.Stacks()) {
		if !stack.Status.Failed() || stack.ID != d.id && (d.id == "" || stack.RootID != d.id) {
			continue
		}
		events, _ := d.region.Events(stack.ID) // The stack exists.
		for _, event := range events {
			if event.Status.Failed() && !event.OfStack() {
				return event.Reason, find(d.stack, append(slices.Clip(stack.Path), event.LogicalID))
			}
		}
		return stack.Reason, find(d.stack, stack.Path)
	}
	return "", nil
}
