// Package rehearse runs an app's life on this machine, in the least forgiving
// orders that its declared graph allows, and reports what broke or leaked.
//
// It knows no rule about what needs what. A fault is something that happened,
// and its culprit is found from what each resource really read and wrote.
package rehearse

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/catalog"
	"github.com/cairn-iac/cairn/internal/chart"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/standin"
)

// Options configure a rehearsal. The zero value is usable.
type Options struct {
	// Charts finds Helm charts. The default has the app's assets and the cache.
	Charts *chart.Store
	// Catalog says what add-ons and controllers do. The default is the built-in one.
	Catalog *catalog.Catalog
	// Progress, if set, is told what is happening, one short line at a time.
	Progress func(string)
}

// A rehearsal is what all the runs of one app share.
type rehearsal struct {
	app     *assembly.App
	options Options
	servers standin.Servers

	create, destroy *phase
	runs            int
	incidents       []*incident
	// refusals are what CloudFormation itself would not do, by stack.
	refusals map[*assembly.Stack]finding.Finding
	// given is what is taken to come from outside the app.
	given []standin.Thing
	// unmade holds the resources that could not be created, so that their deletion proves nothing.
	unmade set[resource]

	// executed holds every resource that was reached, and whether it ran against an API server.
	executed map[resource]bool
	skipped  map[resource]string
	charts   set[finding.Chart]
	assumed  set[string]
}

// Run creates and destroys an app. An error means that the rehearsal itself could not go on.
func Run(ctx context.Context, app *assembly.App, options Options) (finding.Result, error) {
	if options.Charts == nil {
		options.Charts = &chart.Store{Asset: app.AssetPath}
	}
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	if loops := cycles(app); len(loops) > 0 {
		return finding.Result{Findings: loops, Coverage: app.Coverage()}, nil
	}
	r := &rehearsal{
		app: app, options: options, create: newPhase(app, finding.Create), destroy: newPhase(app, finding.Destroy),
		unmade: set[resource]{}, executed: map[resource]bool{}, skipped: map[resource]string{},
		refusals: map[*assembly.Stack]finding.Finding{}, charts: set[finding.Chart]{}, assumed: set[string]{},
	}
	defer r.servers.Close()
	if err := r.explore(ctx); err != nil {
		return finding.Result{}, err
	}
	for _, group := range causes(r.incidents) {
		if in := group[0]; in.phase == finding.Create && in.fault.Symptom != standin.LockedOut {
			if err := r.rollBack(ctx, in); err != nil {
				return finding.Result{}, err
			}
		}
	}
	result := finding.Result{Coverage: r.coverage()}
	for _, group := range causes(r.incidents) {
		result.Findings = append(result.Findings, r.tell(group))
	}
	for _, stack := range app.Stacks {
		if refusal, ok := r.refusals[stack]; ok {
			result.Findings = append(result.Findings, refusal)
		}
	}
	finding.Sort(result.Findings)
	return result, nil
}

// account notes how far an operation could be judged.
func (r *rehearsal) account(res resource, op *standin.Operation) {
	r.executed[res] = r.executed[res] || op.Executed
	if op.Skipped != "" {
		r.skip(res, op.Skipped)
	}
	if c := op.Chart; c != nil {
		r.charts[finding.Chart{Name: c.Name, Version: c.Version, Digest: c.Digest}] = true
		if c.Substitute {
			r.assumed["chart "+c.Name+" "+c.Version+" is like the version that "+res.Name()+" asks for"] = true
		}
	}
}

func (r *rehearsal) skip(res resource, reason string) {
	r.skipped[res] = cmp.Or(r.skipped[res], shorten(r.redact(reason)))
}

func (r *rehearsal) coverage() finding.Coverage {
	c := r.app.Coverage()
	unread := set[finding.Resource]{}
	for _, skipped := range c.Skipped {
		unread[skipped.Resource] = true
	}
	for _, res := range r.app.Resources {
		executed, reached := r.executed[res]
		switch {
		case unread[res.As("")]:
		case r.skipped[res] != "":
			c.Skipped = append(c.Skipped, finding.Skipped{Resource: res.As(""), Reason: r.skipped[res]})
		case executed:
			c.Executed++
		case reached || res.Child != nil:
			c.Modelled++
		case res.Exists():
			c.Skipped = append(c.Skipped, finding.Skipped{Resource: res.As(""), Reason: "no run reached it"})
		}
	}
	c.Charts = slices.SortedFunc(maps.Keys(r.charts), func(a, b finding.Chart) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Digest, b.Digest))
	})
	for _, assumed := range slices.Sorted(maps.Keys(r.assumed)) {
		c.Assumed = append(c.Assumed, r.redact(assumed))
	}
	c.Orders = countPairs(r.create, r.destroy)
	c.Orders.Runs = r.runs
	return c
}
