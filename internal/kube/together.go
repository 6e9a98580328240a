package kube

import "golang.org/x/sync/errgroup"

// together does something to all items side by side, and returns the outcomes in the items' order.
func together[T, Outcome any](items []T, do func(T) Outcome) []Outcome {
	const mostAtOnce = 8
	outcomes := make([]Outcome, len(items))
	var group errgroup.Group
	group.SetLimit(mostAtOnce)
	for i, item := range items {
		group.Go(func() error {
			outcomes[i] = do(item)
			return nil
		})
	}
	_ = group.Wait() // None fails.
	return outcomes
}
