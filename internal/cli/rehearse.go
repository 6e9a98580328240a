package cli

import (
	"github.com/spf13/cobra"

	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/rehearse"
)

func newRehearse() *cobra.Command {
	var input inputFlags
	var output findingFlags
	cmd := &cobra.Command{
		Use:   "rehearse [PATH]",
		Short: "Create and destroy an app on this machine",
		Long: `Run the app's life against a real Kubernetes API server inside this process, in the
least forgiving orders that CloudFormation allows, and tell what broke or leaked.
It needs no Docker, credentials or configuration. It downloads only Helm charts.`,
		Example: `  cairn rehearse cdk.out
  cairn rehearse cdk.out --offline --charts ./charts`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := input.load(cmd, pathsOf(args)[0])
			if err != nil {
				return err
			}
			charts := p.charts()
			charts.Download = true
			status := newStatusLine(cmd.ErrOrStderr())
			result, err := rehearse.Run(cmd.Context(), p.app, rehearse.Options{Charts: charts, Catalog: p.config.Catalog(), Progress: status.show})
			status.clear()
			if err != nil {
				return err
			}
			if err := p.sift(&result); err != nil {
				return err
			}
			return output.finish(cmd, []finding.Result{result})
		},
	}
	input.register(cmd)
	output.register(cmd)
	return cmd
}
