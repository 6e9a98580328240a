package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/config"
	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/publish"
	"github.com/cairn-iac/cairn/internal/report"
	"github.com/cairn-iac/cairn/internal/rollout"
)

// A driver is what deploy and destroy share.
type driver struct {
	console
	input   inputFlags
	format  choice
	options rollout.Options
}

func (d *driver) register(cmd *cobra.Command) {
	d.console.register(cmd)
	d.input.register(cmd)
	registerProfile(cmd)
	d.format.register(cmd, "format", "the form of the output", "text", "json")
	cmd.Flags().StringVar(&d.options.RoleARN, "role-arn", "", "the `ARN` of the role that CloudFormation acts as")
}

// open connects to AWS and reads a PATH for that account and region.
func (d *driver) open(path string) (p *project, err error) {
	options, err := d.input.options(d.cmd)
	if err != nil {
		return nil, err
	}
	if d.options.Caller, err = connect(d.cmd); err != nil {
		return nil, err
	}
	options.Account, options.Region = d.options.Caller.ID, d.options.Caller.Config.Region
	if p, err = d.input.loadWith(path, options); err == nil {
		d.mask = p.app.Secrets
	}
	return p, err
}

func (d *driver) hooks(stack *assembly.Stack, _ *account.Account) deploy.Hooks {
	hooks := d.progress(stack.Name)
	hooks.Quiet = d.diagnosis(d.options.Caller, stack)
	hooks.Approve = func(plan *deploy.Plan, reason string) error {
		if plan == nil {
			return d.ask(report.Plain("Stack "+stack.Name+": "+reason)+".\n", "Delete it?")
		}
		return d.ask(report.Plan(stack.Name, plan, d.palette), "Make these changes?")
	}
	hooks.Unprotect = func() error {
		return d.ask("Stack "+stack.Name+" has termination protection, and the app does not ask for it.\n", "Turn it off?")
	}
	return hooks
}

// warn shows findings that do not stop the command.
func (d *driver) warn(result finding.Result) {
	var text strings.Builder
	if len(result.Findings) > 0 && report.Text(&text, []finding.Result{result}, d.palette) == nil {
		d.say(text.String() + "\n")
	}
}

// finish prints the outcomes, and turns them into the command's.
func (d *driver) finish(outcomes []deploy.Outcome, findings []finding.Finding, err error) error {
	var text strings.Builder
	for i := range outcomes {
		outcome := &outcomes[i]
		outcome.Reason = d.mask.Hide(outcome.Reason)
		for i, failure := range outcome.Failures {
			outcome.Failures[i].Reason = d.mask.Hide(failure.Reason)
		}
		for name, value := range outcome.Outputs {
			outcome.Outputs[name] = d.mask.Hide(value)
		}
		text.WriteString(report.Outcome(*outcome, paletteFor(d.cmd.OutOrStdout())))
	}
	var writeErr error
	if d.format.value == "json" {
		writeErr = report.WriteJSON(d.cmd.OutOrStdout(), map[string]any{"stacks": append([]deploy.Outcome{}, outcomes...), "findings": append([]finding.Finding{}, findings...)})
	} else {
		_, writeErr = io.WriteString(d.cmd.OutOrStdout(), text.String())
	}
	if err == nil && slices.ContainsFunc(outcomes, func(o deploy.Outcome) bool { return o.Failed }) {
		err = exitError{status: failed}
	}
	return d.masked(withStatus(cmp.Or(err, writeErr)))
}

func newDeploy() *cobra.Command {
	var d driver
	var tags []string
	cmd := &cobra.Command{
		Use:   "deploy [PATH]",
		Short: "Create or update stacks; safe to kill and run again",
		Long: `Check the app against what is deployed and against the live account, show each
change set, ask, and follow it to its end. An error that check finds stops it before
anything changes. If it is interrupted or its credentials run out, the stack carries
on, and the same command takes it up again.`,
		Example: `  cairn deploy cdk.out
  cairn deploy template.yaml --stack web --parameter Env=prod --yes`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			d.options.Tags = map[string]string{}
			for _, tag := range tags {
				key, value, ok := strings.Cut(tag, "=")
				if !ok || key == "" {
					return fmt.Errorf("--tag takes KEY=VALUE, not %q", tag)
				}
				d.options.Tags[key] = value
			}
			p, err := d.open(pathsOf(args)[0])
			if err != nil {
				return err
			}
			stacks := rollout.Select(p.app, d.input.stack)
			if err := rollout.Deployable(p.app, stacks); err != nil {
				return err
			}
			result, err := p.checkLive(cmd.Context(), d.options.Caller, stacks)
			if err != nil {
				return withStatus(err)
			}
			d.mask = p.app.Secrets
			d.warn(result)
			if finding.Reaches(result.Findings, finding.Error) {
				return d.finish(nil, result.Findings, exitError{failed, fmt.Errorf("nothing was changed: mend the errors above, or ignore one with a reason in %s", config.FileName)})
			}
			d.options.Hooks, d.options.Publisher = d.hooks, publish.New()
			d.options.Publisher.Uploaded = func(key string, size int64) {
				d.say(fmt.Sprintf("published %s (%d kB)\n", report.Plain(key), (size+999)/1000))
			}
			outcomes, err := d.options.Deploy(cmd.Context(), p.app, stacks)
			return d.finish(outcomes, result.Findings, err)
		},
	}
	d.register(cmd)
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "a stack tag, as `KEY=VALUE`")
	cmd.Flags().StringVar(&d.options.Bucket, "bucket", "", "the S3 `BUCKET` for templates over 51,200 bytes (default: CDK's bootstrap bucket)")
	return cmd
}
