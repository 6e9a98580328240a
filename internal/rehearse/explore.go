package rehearse

import (
	"context"
	"fmt"
	"slices"

	"github.com/cairn-iac/cairn/internal/cluster"
	"github.com/cairn-iac/cairn/internal/engine"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/standin"
	"github.com/cairn-iac/cairn/internal/template"
)

// explore runs the app until no order is left that could show something new.
func (r *rehearsal) explore(ctx context.Context) error {
	var creating, destroying order
	for more := true; more; {
		for again := true; again; {
			var err error
			if again, err = r.try(ctx, creating, destroying); err != nil {
				return err
			}
		}
		var moreCreates, moreDestroys bool
		creating, moreCreates = r.create.next()
		destroying, moreDestroys = r.destroy.next()
		more = moreCreates || moreDestroys
	}
	return nil
}

// try makes one run, in which a resource that fails is let off, so that all the
// rest show what they read and write. It reports whether the run changed what
// later ones enforce or take as given, so that the same orders are due again.
func (r *rehearsal) try(ctx context.Context, creating, destroying order) (again bool, err error) {
	run := r.newRun(ctx, "order", nil)
	defer run.close()
	steps, err := run.play(r.create, creating)
	run.stacks.noteRefusals()
	if err != nil || r.judge(r.create, creating, steps) {
		return true, err
	}
	if steps, err = run.play(r.destroy, destroying); err != nil {
		return false, err
	}
	return r.judge(r.destroy, destroying, steps), nil
}

// judge turns the faults of one phase of one run into incidents, and reports whether the run must be made again.
func (r *rehearsal) judge(p *phase, o order, steps []*step) (again bool) {
	p.learn(steps)
	var unexplained []*incident
	for _, s := range steps {
		if s.fault == nil || p != r.create && r.unmade[s.resource] {
			continue
		}
		in := p.blame(s, steps)
		if in.culprit != nil && template.And(in.victim.When, in.culprit.When).Truth() == template.False {
			// The engine makes both when it cannot tell which.
			in.culprit, in.race, in.fault.Unsure = nil, false, "a condition that cannot be decided"
		}
		if in.order = o; !in.race {
			unexplained = append(unexplained, in)
			continue
		}
		if !p.ordered(in.safe[0], in.safe[1]) {
			p.enforce(in.safe[0], in.safe[1])
		}
		p.seen[pair{in.victim, in.culprit}], p.seen[pair{in.culprit, in.victim}] = true, true
		r.incidents = append(r.incidents, in)
		again = true
	}
	// Until the races are out of the way, the rest may only follow from them.
	for _, in := range unexplained {
		if again {
			break
		}
		again = r.accept(in)
	}
	if !again {
		p.witness(steps)
	}
	return again
}

// accept deals with a fault that no race explains, and reports whether something new is now taken as given.
func (r *rehearsal) accept(in *incident) bool {
	if unsure := in.fault.Unsure; unsure != "" && (in.culprit == nil || in.fault.Symptom == standin.NoObject && in.late) {
		if thing, ok := givable(in.fault); ok && !slices.Contains(r.given, thing) {
			r.given = append(r.given, thing)
			r.assumed[fmt.Sprintf("%s is made by %s", thing.Key, unsure)] = true
			return true
		}
		r.unmade[in.victim] = true
		r.skip(in.victim, fmt.Sprintf("it depends on %s: %s", unsure, in.signature()))
		return false
	}
	r.unmade[in.victim] = r.unmade[in.victim] || in.phase == finding.Create
	same := func(earlier *incident) bool {
		return earlier.victim == in.victim && earlier.phase == in.phase && earlier.signature() == in.signature()
	}
	// If it fails just the same with the pair flipped, that was no race.
	r.incidents = slices.DeleteFunc(r.incidents, func(earlier *incident) bool {
		return same(earlier) && earlier.race && in.culprit == nil
	})
	if !slices.ContainsFunc(r.incidents, func(earlier *incident) bool { return same(earlier) && !earlier.race }) {
		r.incidents = append(r.incidents, in)
	}
	return false
}

// givable returns the one missing thing that a run can simply be given.
func givable(f *standin.Fault) (standin.Thing, bool) {
	if f.Symptom == standin.NoNamespace || f.Obstacle != nil && (f.Obstacle.Cause == cluster.NoMount || f.Obstacle.Cause == cluster.NoAccount) {
		return f.Needs[0], true
	}
	return standin.Thing{}, false
}

// rollBack repeats the run in which a create failed, and this time lets the stack fail and roll back.
func (r *rehearsal) rollBack(ctx context.Context, in *incident) error {
	replay := order{slowAfter: in.order.slowAfter}
	for _, s := range in.steps {
		replay.first = append(replay.first, s.resource)
	}
	run := r.newRun(ctx, "rollback", in.victim)
	defer run.close()
	if _, err := run.play(newPhase(r.app, finding.Create), replay); err != nil || !run.failed {
		return err
	}
	undo := newPhase(r.app, finding.Rollback)
	steps, err := run.play(undo, order{})
	if err != nil {
		return err
	}
	in.ending = string(run.stacks.status(in.victim.Stack.Root()))
	for _, s := range steps {
		if s.op.Action != engine.Delete || s.fault == nil || s.fault.Unsure != "" || r.unmade[s.resource] {
			continue
		}
		// A rollback is a destroy, and mostly repeats its faults.
		if !slices.ContainsFunc(r.incidents, func(known *incident) bool { return ruleFor(known.fault).id == ruleFor(s.fault).id }) {
			r.incidents = append(r.incidents, undo.blame(s, steps))
		}
	}
	return nil
}
