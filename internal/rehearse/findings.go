package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/kube/request"
	"github.com/cairn-iac/cairn/internal/standin"
)

// causes groups incidents: those of one rule that share a victim or a culprit have one cause.
func causes(incidents []*incident) [][]*incident {
	var groups [][]*incident
	for _, in := range incidents {
		related := func(other *incident) bool {
			id := ruleFor(in.fault).id
			if id != ruleFor(other.fault).id {
				return false
			}
			if id == failsRule || id == hangsRule || in.culprit == nil || other.culprit == nil {
				return in.culprit == other.culprit && (in.victim == other.victim || in.signature() == other.signature())
			}
			return in.victim == other.victim || in.culprit == other.culprit || in.victim == other.culprit && in.culprit == other.victim
		}
		if i := slices.IndexFunc(groups, func(group []*incident) bool { return slices.ContainsFunc(group, related) }); i >= 0 {
			groups[i] = append(groups[i], in)
		} else {
			groups = append(groups, []*incident{in})
		}
	}
	return groups
}

// certain reports whether an incident happened in every order that was tried.
func (r *rehearsal) certain(in *incident) bool {
	p := r.create
	if in.phase != finding.Create {
		p = r.destroy
	}
	switch {
	case in.phase == finding.Rollback:
		return false
	case in.fault.Symptom == standin.Taken && in.culprit != nil:
		return !p.bothPassed[pair{in.victim, in.culprit}]
	}
	return !in.race && !p.passed[in.victim]
}

// tell makes one finding of the incidents of one cause. The first is its example.
func (r *rehearsal) tell(group []*incident) finding.Finding {
	first := group[0]
	rule := ruleFor(first.fault)
	f := finding.Finding{Rule: rule.id, Severity: finding.Warning, Phase: first.phase, Input: r.app.Input}
	can, certain := "can", slices.ContainsFunc(group, r.certain)
	if certain {
		f.Severity, can = finding.Error, "will"
	}
	f.Headline = fmt.Sprintf("%s %s %s: %s", first.phase, can, first.verb(), rule.trouble)
	f.Message = r.redact(first.message(certain))
	for _, event := range first.events() {
		f.Events = append(f.Events, shorten(r.redact(event)))
	}

	named := set[resource]{nil: true}
	name := func(res resource, role string) {
		if !named[res] {
			named[res] = true
			f.Resources = append(f.Resources, res.As(role))
		}
	}
	var fixes []string
	edges := set[pair]{}
	for _, in := range group {
		name(in.victim, in.verb()+"s")
		name(in.culprit, rule.culprit)
		name(in.controller, "runs the controller")
		fix := rule.fix
		if waiter, target := in.edge(); in.race && !certain {
			if edges[pair{waiter, target}] {
				continue // One edge orders the two in both phases.
			}
			edges[pair{waiter, target}], edges[pair{target, waiter}] = true, true
			fix = fmt.Sprintf("make %s wait for %s", waiter.Name(), target.Name())
			if waiter.Stack == target.Stack {
				f.Repairs = append(f.Repairs, finding.Repair{Resource: waiter.As(""), WaitFor: new(target.As(""))})
			}
		} else if in.late {
			fix = fmt.Sprintf("%s waits for %s: turn that round", in.culprit.Name(), in.victim.Name())
		}
		if !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	f.Fix = strings.Join(fixes, "; ")
	return f
}

// edge is the DependsOn that gives a race its safe order.
func (in *incident) edge() (waiter, target resource) {
	if in.phase == finding.Create {
		return in.safe[1], in.safe[0]
	}
	return in.safe[0], in.safe[1]
}

func (in *incident) verb() string {
	switch {
	case in.swallowed, in.fault.Symptom == standin.Leaked:
		return "leak"
	case in.fault.Symptom == standin.Hung:
		return "hang"
	}
	return "fail"
}

func (in *incident) message(certain bool) string {
	victim := in.victim.Name()
	var text string
	switch {
	case in.race && in.late:
		text = fmt.Sprintf("Nothing orders the two. When %s starts before %s, it %ss.", victim, in.culprit.Name(), in.verb())
	case in.race:
		text = fmt.Sprintf("Nothing orders the two. When %s goes first, %s %ss.", in.culprit.Name(), victim, in.verb())
	case in.late:
		text = fmt.Sprintf("%s needs %s, which waits for it.", victim, in.culprit.Name())
	case certain:
		text = fmt.Sprintf("%s %ss in every order that was tried.", victim, in.verb())
	default:
		text = fmt.Sprintf("%s %ss in some of the orders that CloudFormation allows.", victim, in.verb())
	}
	switch {
	case in.swallowed:
		text += " CDK's handler reports the delete as done, and what it should have removed stays."
	case in.ending != "":
		text += " The stack ends " + in.ending + "."
	case in.phase == finding.Destroy && in.fault.Symptom == standin.Hung && in.victim.Type == request.ManifestType:
		text += " CloudFormation gets no answer, and after an hour the stack ends DELETE_FAILED."
	case in.phase == finding.Destroy && in.fault.Symptom != standin.Leaked:
		text += " The stack ends DELETE_FAILED."
	}
	return text
}

// events tells what the victim and the culprit did, and ends with the real error.
func (in *incident) events() []string {
	action := "DELETE"
	if in.phase == finding.Create {
		action = "CREATE"
	}
	victim := in.steps[slices.IndexFunc(in.steps, func(s *step) bool { return s.resource == in.victim })]
	var events []string
	for _, s := range in.steps {
		status := "_IN_PROGRESS"
		if s.ended <= victim.failed && (s != victim || in.fault.Symptom == standin.Leaked || in.fault.Symptom == standin.LockedOut) {
			status = "_COMPLETE"
		}
		if s.started <= victim.failed && (s == victim || s.resource == in.culprit) {
			events = append(events, s.resource.Name()+" "+action+status)
		}
	}
	if in.late {
		events = append(events, in.culprit.Name()+" has not started")
	}
	last := in.victim.Name() + ": " + in.fault.Error()
	if in.fault.Symptom == standin.Hung {
		last = in.victim.Name() + " " + in.fault.Error()
	}
	events = append(events, last)
	switch o := in.fault.Obstacle; {
	case o == nil:
	case o.Finalizer != "":
		events = append(events, fmt.Sprintf("%s cannot clear %s: %s", o.Operator, o.Finalizer, o.Detail))
	default:
		events = append(events, o.Detail)
	}
	return events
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

// redact hides the values of NoEcho parameters, which an error may quote.
func (r *rehearsal) redact(text string) string {
	for _, secret := range r.app.Secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "****")
		}
	}
	return text
}
