package rehearse

import (
	"cmp"
	"slices"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/standin"
)

type (
	resource = *assembly.Resource
	// A pair is two resources, the first before the second.
	pair              [2]resource
	set[T comparable] = map[T]bool
)

// An order is how the scheduler chooses in one phase.
type order struct {
	// first are started as early as they can be, the earlier of them sooner.
	first []resource
	// Once slowAfter has started, time passes only when nothing else can start.
	slowAfter resource
}

// A phase is what the runs so far have shown about creating, or about destroying.
type phase struct {
	name finding.Phase
	// resources are those that can have effects, in the order of the templates.
	resources []resource
	// declared holds the pairs whose order the templates fix. enforced also has those
	// that a race was found in: they are kept apart so that other faults can show.
	declared, enforced set[pair]

	readers, writers map[standin.Thing]set[resource]
	// seen holds the pairs that started in that order, and tried those that an order asked for.
	seen, tried set[pair]
	passed      set[resource]
	// bothPassed holds the pairs that passed in the same run.
	bothPassed set[pair]
	// lingering holds the resources whose work others can meet half done, and whether that has been tried.
	lingering map[resource]bool
}

func newPhase(app *assembly.App, name finding.Phase) *phase {
	p := &phase{
		name: name, declared: set[pair]{}, enforced: set[pair]{}, seen: set[pair]{}, tried: set[pair]{}, bothPassed: set[pair]{},
		readers: map[standin.Thing]set[resource]{}, writers: map[standin.Thing]set[resource]{},
		passed: set[resource]{}, lingering: map[resource]bool{},
	}
	for _, r := range app.Resources {
		if r.Exists() && standin.HasEffects(r.Type) {
			p.resources = append(p.resources, r)
		}
	}
	for _, a := range p.resources {
		for _, b := range p.resources {
			if name == finding.Create && app.WaitsFor(b, a) || name != finding.Create && app.WaitsFor(a, b) {
				p.declared[pair{a, b}], p.enforced[pair{a, b}] = true, true
			}
		}
	}
	return p
}

func (p *phase) before(a, b resource) bool  { return p.enforced[pair{a, b}] }
func (p *phase) ordered(a, b resource) bool { return a == b || p.before(a, b) || p.before(b, a) }

// enforce keeps a before b from now on, as a DependsOn would.
func (p *phase) enforce(a, b resource) {
	for _, x := range p.resources {
		if x != a && !p.before(x, a) {
			continue
		}
		for _, y := range p.resources {
			if y == b || p.before(b, y) {
				p.enforced[pair{x, y}] = true
			}
		}
	}
}

// learn takes in the steps of one run.
func (p *phase) learn(steps []*step) {
	note := func(users map[standin.Thing]set[resource], thing standin.Thing, r resource) {
		if users[thing] == nil {
			users[thing] = set[resource]{}
		}
		users[thing][r] = true
	}
	for _, s := range steps {
		for thing := range s.read {
			note(p.readers, thing, s.resource)
		}
		for thing := range s.wrote {
			note(p.writers, thing, s.resource)
			if thing.IsObject() { // Two writes of one object conflict; two of one collection do not.
				note(p.readers, thing, s.resource)
			}
		}
		p.passed[s.resource] = p.passed[s.resource] || s.fault == nil
		if _, known := p.lingering[s.resource]; s.lingers && !known {
			p.lingering[s.resource] = false
		}
	}
}

// witness counts the orders of a run as seen. It is not for a run with a race, in which one fault may have hidden another.
func (p *phase) witness(steps []*step) {
	for i, s := range steps {
		for _, later := range steps[i+1:] {
			p.seen[pair{s.resource, later.resource}] = true
			if s.fault == nil && later.fault == nil {
				p.bothPassed[pair{s.resource, later.resource}], p.bothPassed[pair{later.resource, s.resource}] = true, true
			}
		}
	}
}

// conflicts returns, both ways round, the pairs in which one writes what the other reads.
// The order of any other pair makes no difference to either.
func (p *phase) conflicts() set[pair] {
	conflicts := set[pair]{}
	for thing, writers := range p.writers {
		for reader := range p.readers[thing] {
			for writer := range writers {
				if reader != writer {
					conflicts[pair{reader, writer}], conflicts[pair{writer, reader}] = true, true
				}
			}
		}
	}
	return conflicts
}

// next returns an order that tries something new, if there is one.
//
// Starting a resource as early as possible puts it before everything that it is
// not ordered against, and one run can do that for a whole chain of resources.
func (p *phase) next() (order, bool) {
	conflicts := p.conflicts()
	untried := map[resource]int{}
	for c := range conflicts {
		if !p.ordered(c[0], c[1]) && !p.seen[c] && !p.tried[c] {
			untried[c[0]]++
		}
	}
	waiting := slices.DeleteFunc(slices.Clone(p.resources), func(r resource) bool { return untried[r] == 0 })
	if len(waiting) == 0 {
		return p.nextSlow(conflicts)
	}
	slices.SortStableFunc(waiting, func(a, b resource) int { return cmp.Compare(untried[b], untried[a]) })
	var chain []resource
	for _, r := range waiting {
		if !slices.ContainsFunc(chain, func(link resource) bool { return !p.ordered(r, link) }) {
			at := slices.IndexFunc(append(slices.Clip(chain), r), func(link resource) bool { return !p.before(link, r) })
			chain = slices.Insert(chain, at, r)
			for _, other := range p.resources {
				p.tried[pair{r, other}] = true
			}
		}
	}
	return order{first: append(chain, waiting...)}, true
}

// nextSlow returns an order in which others overtake a resource whose work lingers.
func (p *phase) nextSlow(conflicts set[pair]) (order, bool) {
	for _, r := range p.resources {
		if tried, lingers := p.lingering[r]; !lingers || tried {
			continue
		}
		p.lingering[r] = true
		if slices.ContainsFunc(p.resources, func(other resource) bool { return conflicts[pair{r, other}] && !p.before(other, r) }) {
			return order{first: []resource{r}, slowAfter: r}, true
		}
	}
	return order{}, false
}

// rank says how soon an order wants a resource. A lower rank is sooner.
func (p *phase) rank(o order, r resource) int {
	for i, first := range o.first {
		if first == r || p.before(r, first) {
			return i
		}
	}
	return len(o.first)
}

// countPairs accounts for the pairs of resources that touch a cluster and that the templates leave unordered.
func countPairs(create, destroy *phase) *finding.Orders {
	phases := []*phase{create, destroy}
	conflicts := []set[pair]{create.conflicts(), destroy.conflicts()}
	touching := set[resource]{}
	for _, p := range phases {
		for thing, readers := range p.readers {
			for _, users := range []set[resource]{readers, p.writers[thing]} {
				for r := range users {
					touching[r] = true
				}
			}
		}
	}
	counts := &finding.Orders{}
	for i, a := range create.resources {
		for _, b := range create.resources[:i] {
			ab, ba := pair{a, b}, pair{b, a}
			if !touching[a] || !touching[b] || create.declared[ab] || create.declared[ba] {
				continue
			}
			independent, bothWays := true, true
			for j, p := range phases {
				independent = independent && !conflicts[j][ab]
				bothWays = bothWays && (!conflicts[j][ab] || p.seen[ab] && p.seen[ba])
			}
			counts.Pairs++
			if independent {
				counts.Independent++
			} else if bothWays {
				counts.BothWays++
			}
		}
	}
	return counts
}
