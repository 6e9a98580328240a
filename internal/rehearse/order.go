package rehearse

import (
	"cmp"
	"maps"
	"slices"
)

// An order is how the scheduler chooses in one phase.
type order struct {
	// first are started as early as they can be, the earlier of them sooner.
	first []resource
	// Once slowAfter has started, time passes only when nothing else can start.
	slowAfter resource
	// force are pairs that go in that order, even if a known race is then lost.
	force []pair
	// focus are the resources that the order is meant to try. With none, it is meant for all.
	focus []resource

	// races are those that were known when the order was played, and lifted says that some were not kept.
	races  []pair
	lifted bool
}

// arrange fixes what must wait for what in a run.
func (p *phase) arrange(o order) order {
	p.enforced, p.scheduled = maps.Clone(p.declared), maps.Clone(p.declared)
	for _, forced := range o.force {
		p.link(p.scheduled, forced)
	}
	o.races, o.lifted = slices.Clone(p.races), false
	// A resource that is forced to go early should keep all else that it needs.
	protects := func(race pair) bool { return len(o.force) > 0 && race[1] == o.force[0][0] }
	for _, first := range []bool{true, false} {
		for _, race := range p.races {
			switch {
			case protects(race) != first:
			case p.scheduled[pair{race[1], race[0]}]:
				o.lifted = o.lifted || len(o.force) > 0
			default:
				p.link(p.enforced, race)
				p.link(p.scheduled, race)
			}
		}
	}
	return o
}

// next returns an order that tries something new, if there is one.
//
// Starting a resource as early as possible puts it before everything that it is
// not ordered against, and one run can do that for a whole chain of resources.
func (p *phase) next() (order, bool) {
	if p.once {
		return order{}, false
	}
	p.arrange(order{})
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
	var chain, focus []resource
	for _, r := range waiting {
		if !slices.ContainsFunc(chain, func(link resource) bool { return !p.ordered(r, link) }) {
			at := slices.IndexFunc(append(slices.Clip(chain), r), func(link resource) bool { return !p.before(link, r) })
			chain = slices.Insert(chain, at, r)
			for _, other := range p.resources {
				if c := (pair{r, other}); conflicts[c] && !p.ordered(r, other) && !p.seen[c] && !p.tried[c] {
					p.tried[c], focus = true, append(focus, r, other)
				}
			}
		}
	}
	// Whatever else is in the run goes early too, which often tries its pairs for nothing.
	rest := slices.DeleteFunc(waiting, func(r resource) bool { return slices.Contains(chain, r) || !slices.Contains(focus, r) })
	return order{first: append(chain, rest...), focus: focus}, true
}

// nextSlow returns an order in which others overtake a resource whose work lingers.
func (p *phase) nextSlow(conflicts set[pair]) (order, bool) {
	for _, r := range p.resources {
		if tried, lingers := p.lingering[r]; !lingers || tried {
			continue
		}
		p.lingering[r] = true
		others := slices.DeleteFunc(slices.Clone(p.resources), func(other resource) bool { return !conflicts[pair{r, other}] || p.before(other, r) })
		if len(others) > 0 {
			return order{first: []resource{r}, slowAfter: r, focus: append(others, r)}, true
		}
	}
	return p.nextForced(conflicts)
}

// nextForced returns an order for the pairs of one resource that have gone only
// one way, mostly because keeping the known races in their safe order fixes them too.
func (p *phase) nextForced(conflicts set[pair]) (order, bool) {
	for _, r := range p.resources {
		var o order
		for _, other := range p.resources {
			if c := (pair{r, other}); conflicts[c] && !p.declared[c] && !p.declared[pair{other, r}] && !p.seen[c] && !p.forced[c] {
				p.forced[c] = true
				o.force, o.focus = append(o.force, c), append(o.focus, r, other)
			}
		}
		if o.force != nil {
			return o, true
		}
	}
	return order{}, false
}

// rank says how soon an order wants a resource. A lower rank is sooner.
func (p *phase) rank(o order, r resource) int {
	for i, first := range o.first {
		if first == r || p.scheduled[pair{r, first}] {
			return i
		}
	}
	return len(o.first)
}
