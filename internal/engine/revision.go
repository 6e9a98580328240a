package engine

import (
	"slices"

	"github.com/cairn-iac/cairn/internal/template"
)

// A revision is a validated template with its inputs. Once prepared it never changes, so clones share it.
type revision struct {
	template *template.Template
	scope    *template.Scope
	settings Settings
	// given are the parameters that the caller gave; values, those with the defaults.
	given, values map[string]string
	described     []Parameter
	secrets       secrets

	// ids are the resources whose conditions hold, and needs what each of them waits for.
	ids   []string
	needs map[string][]string
	// references are those in the branches that are taken.
	references map[string][]template.Reference
	// outputs have unknown values where they read a resource.
	outputs []Output

	imports []string
	// outside holds the values read from beyond the stack. missing says why one could not be.
	outside map[string]string
	missing string
}

func (v *revision) has(id string) bool {
	_, ok := v.needs[id]
	return ok
}

// holds takes a condition that cannot be known to be true.
func (v *revision) holds(condition string) bool {
	return v.scope.When(condition).Truth() != template.False
}

// prepare validates an input as CloudFormation does before it accepts a call. It changes nothing.
func (e *Engine) prepare(s *stack, in StackInput) (*revision, error) {
	v := &revision{template: in.Template, settings: in.over(s.Settings), given: in.Parameters, outside: map[string]string{}, secrets: s.secrets}
	if err := e.validate(s, v, in); err != nil {
		refusal := *asError(err)
		refusal.Message = v.secrets.hide(refusal.Message)
		return nil, &refusal
	}
	return v, nil
}

func (e *Engine) validate(s *stack, v *revision, in StackInput) error {
	if v.template == nil {
		return invalid("Either Template URL or Template Body must be specified.")
	}
	if err := e.checkMacros(v.template); err != nil {
		return err
	}
	if err := checkFormat(v.template); err != nil {
		return err
	}
	var previous map[string]string
	if s.current != nil {
		previous = s.current.values
	}
	if err := v.takeParameters(in, previous); err != nil {
		return err
	}
	if err := e.bind(s, v); err != nil {
		return err
	}
	if err := e.order(v); err != nil {
		return err
	}
	if err := e.tolerate(v.scope.CheckRules()); err != nil {
		return err
	}
	if err := v.checkCapabilities(); err != nil {
		return err
	}
	for _, id := range v.ids {
		if r, ok := s.resources[id]; ok && r.Type != v.scope.Resource(id).Type {
			return invalid("Update of resource type is not permitted. The new template modifies resource type of the following resources: [%s]", id)
		}
	}
	return e.tryOut(s, v)
}

// tolerate passes an error to the Tolerate callback instead of the caller, if there is one.
func (e *Engine) tolerate(err error) error {
	if err == nil || e.config.Tolerate == nil {
		return err
	}
	e.config.Tolerate(err)
	return nil
}

func (e *Engine) bind(s *stack, v *revision) error {
	inputs := template.Inputs{
		StackName: s.Name, StackID: s.ID, Account: e.config.Account, Region: s.Region,
		NotificationARNs: v.settings.NotificationARNs, Parameters: map[string]any{}, Tolerate: e.config.Tolerate,
		SSM: func(name string) (string, error) {
			value, err := e.resolve(s.Region, "ssm:"+name)
			if err != nil {
				return "", invalid("Unable to fetch parameters [%s] from parameter store for this account.", name)
			}
			v.outside["ssm:"+name] = value
			return value, nil
		},
	}
	for name, value := range v.values {
		inputs.Parameters[name] = value
	}
	var err error
	v.scope, err = v.template.Bind(inputs)
	v.describeParameters()
	return err
}

// tryOut evaluates all that can be known before any resource exists, and reads what lies outside the stack.
func (e *Engine) tryOut(s *stack, v *revision) error {
	w := e.world(s, v)
	w.preparing, w.undecided = true, func(string, string) bool { return true }
	for _, id := range v.ids {
		d, err := w.declare(id)
		if err == nil {
			err = checkPolicies(id, d)
		}
		if err != nil {
			return err
		}
	}
	var err error
	v.outputs, err = w.outputs()
	return err
}

// order works out which resources exist and what each waits for.
func (e *Engine) order(v *revision) error {
	v.needs, v.references = map[string][]string{}, map[string][]template.Reference{}
	var all []string
	written := map[string][]string{}
	for _, r := range v.scope.Resources {
		references, err := v.scope.References(r)
		if err != nil {
			return err
		}
		all, written[r.ID] = append(all, r.ID), targets(references)
		if v.holds(r.Condition) {
			v.references[r.ID] = taken(references)
			v.ids, v.needs[r.ID] = append(v.ids, r.ID), targets(v.references[r.ID])
		}
	}
	var needed []string
	for _, id := range v.ids {
		needed = append(needed, v.needs[id]...)
	}
	if err := v.checkResolved(needed, "Resources"); err != nil {
		return err
	}
	needed = nil
	for _, o := range v.scope.Outputs {
		references, err := v.scope.OutputReferences(o)
		if err != nil {
			return err
		}
		if v.holds(o.Condition) {
			needed = append(needed, targets(taken(references))...)
		}
	}
	if err := v.checkResolved(needed, "Outputs"); err != nil {
		return err
	}
	err := checkCycles(all, written)
	if err != nil && checkCycles(v.ids, v.needs) == nil {
		return e.tolerate(err)
	}
	return err
}

func taken(references []template.Reference) []template.Reference {
	return slices.DeleteFunc(references, func(r template.Reference) bool { return r.When.Truth() == template.False })
}

func targets(references []template.Reference) []string {
	ids := make([]string, len(references))
	for i, reference := range references {
		ids[i] = reference.Target
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (v *revision) checkResolved(needed []string, section string) error {
	if absent := slices.DeleteFunc(needed, v.has); len(absent) > 0 {
		return invalid("Template format error: Unresolved resource dependencies %s in the %s block of the template", list(absent), section)
	}
	return nil
}

// checkCycles names all that could never start, as AWS does: each loop and everything behind it.
func checkCycles(ids []string, needs map[string][]string) error {
	p := newPhase(ids, func(id string) []string { return needs[id] }, false)
	for i := 0; i < len(p.queue); i++ {
		p.done(p.queue[i])
	}
	var stuck []string
	for _, t := range p.tasks {
		if t.blockers > 0 {
			stuck = append(stuck, t.id)
		}
	}
	if stuck != nil {
		return invalid("Circular dependency between resources: %s", list(stuck))
	}
	return nil
}
