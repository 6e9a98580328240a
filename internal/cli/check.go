package cli

import (
	"errors"
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/cairn-iac/cairn/internal/check"
	"github.com/cairn-iac/cairn/internal/finding"
)

func newCheck() *cobra.Command {
	var input inputFlags
	var output findingFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find lifecycle faults",
		Long: `Find what will, or can, go wrong when the stacks are created, updated or destroyed.
Each PATH is a separate app. Nothing is run and no connection is opened.`,
		Example: `  cairn check cdk.out
  cairn check template.yaml --parameter Env=prod
  cairn check cdk.out --previous deployed/cdk.out
  cairn check stacks/ --format sarif > cairn.sarif`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths := pathsOf(args)
			if len(paths) > 1 && input.previous != "" {
				return errors.New("--previous goes with one PATH")
			}
			options, err := input.options(cmd)
			if err != nil {
				return err
			}
			results, errs := make([]finding.Result, len(paths)), make([]error, len(paths))
			var group errgroup.Group
			group.SetLimit(runtime.GOMAXPROCS(0))
			for i, path := range paths {
				group.Go(func() error {
					p, err := input.loadWith(path, options)
					if err == nil {
						results[i] = check.Run(check.Input{Model: p.model(cmd.Context(), p.app), Previous: p.model(cmd.Context(), p.previous)})
						err = p.sift(&results[i])
					}
					errs[i] = err
					return nil
				})
			}
			_ = group.Wait()

			// One unusable PATH does not hide what was found in the others.
			var usable []finding.Result
			for i, result := range results {
				if errs[i] == nil {
					usable = append(usable, result)
				}
			}
			if refused := errors.Join(errs...); refused != nil {
				if len(usable) > 0 && output.writeBaseline == "" {
					_ = output.finish(cmd, usable)
				}
				return refused
			}
			return output.finish(cmd, results)
		},
	}
	input.register(cmd)
	input.registerPrevious(cmd)
	output.register(cmd)
	return cmd
}
