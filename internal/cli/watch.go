package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/spf13/cobra"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/diagnose"
	"github.com/cairn-iac/cairn/internal/live"
	"github.com/cairn-iac/cairn/internal/report"
	"github.com/cairn-iac/cairn/internal/rollout"
)

// An attachment is what watch and rescue share: one deployed stack, whoever made it.
type attachment struct {
	console
	format choice
	caller *account.Account
	stack  *types.Stack
}

func (a *attachment) register(cmd *cobra.Command) {
	a.console.register(cmd)
	cmd.Flags().String("region", "", "the AWS `REGION` of the stack")
	registerProfile(cmd)
	cmd.Flags().Bool("offline", false, "open no connection beyond loopback")
	a.format.register(cmd, "format", "the form of the output", "text", "json")
}

// open finds a stack by its name or id.
func (a *attachment) open(name string) (err error) {
	if name == "" {
		return errors.New("the stack's name is empty")
	}
	if id, err := arn.Parse(name); err == nil && !a.cmd.Flags().Changed("region") {
		_ = a.cmd.Flags().Set("region", id.Region) // Any text will do for a string flag.
	}
	if a.caller, err = connect(a.cmd); err != nil {
		return err
	}
	a.stack, err = deploy.Describe(a.cmd.Context(), cloudformation.NewFromConfig(a.caller.Config), name)
	if a.stack == nil && err == nil {
		return fmt.Errorf("there is no stack %s in %s of account %s", report.Plain(name), a.caller.Config.Region, a.caller.ID)
	}
	return withStatus(err)
}

func (a *attachment) hooks() deploy.Hooks {
	hooks := a.progress(*a.stack.StackName)
	hooks.Quiet = a.diagnosis(a.caller, &assembly.Stack{Name: *a.stack.StackName})
	return hooks
}

// finish prints a result in the chosen form, and gives the command's outcome.
func (a *attachment) finish(result any, text string, err error) error {
	var writeErr error
	if a.format.value == "json" {
		writeErr = report.WriteJSON(a.cmd.OutOrStdout(), result)
	} else {
		_, writeErr = io.WriteString(a.cmd.OutOrStdout(), text)
	}
	return withStatus(cmp.Or(err, writeErr))
}

func newWatch() *cobra.Command {
	var a attachment
	cmd := &cobra.Command{
		Use:   "watch STACK",
		Short: "Follow a stack, and say what it is waiting for and why",
		Long: `Follow a stack's operation to its end, whoever started it, and say what it is waiting
for: a hang is certain or suspected, or the cause is unknown. Once a hang is certain,
print the cause and the way out, and exit 1. Nothing is changed or cancelled.`,
		Example: "  cairn watch web",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.open(args[0]); err != nil {
				return err
			}
			follower, err := live.Attach(cmd.Context(), cloudformation.NewFromConfig(a.caller.Config), *a.stack.StackId)
			if err != nil {
				return withStatus(err)
			}
			hooks := a.hooks()
			if deploy.InProgress(follower.Latest().Status) {
				hooks.Events(follower.Latest().Events)
			}
			operation, err := live.Await(cmd.Context(), follower, len(follower.Operations)-1, hooks)
			hung, hangs := errors.AsType[hang](err)
			if err != nil && !hangs {
				return withStatus(err)
			}
			outcome := deploy.Outcome{
				Stack: *a.stack.StackName, ID: *a.stack.StackId, Status: operation.Status, Changed: true,
				Failed: !succeeded(operation), Failures: operation.Failures(),
			}
			if outcome.Failed && !hangs {
				outcome.Reason, err = operation.Reason, exitError{status: failed}
			} else if hangs {
				outcome.Reason = hung.waits[0].Path + ": " + hung.waits[0].Cause
			}
			return a.finish(struct {
				deploy.Outcome
				Waits []diagnose.Wait `json:"waits,omitempty"`
			}{outcome, hung.waits}, report.Outcome(outcome, paletteFor(cmd.OutOrStdout())), err)
		},
	}
	a.register(cmd)
	_ = cmd.Flags().MarkHidden("yes") // It asks nothing.
	return cmd
}

// succeeded reports whether an operation did what it set out to. A delete that is refused for an export in use ends in the earlier status.
func succeeded(operation *deploy.Operation) bool {
	if operation.Events[0].Status == string(types.StackStatusDeleteInProgress) || strings.Contains(operation.Events[0].Reason, "in use by") {
		return operation.Status == types.StackStatusDeleteComplete
	}
	return slices.Contains([]types.StackStatus{
		types.StackStatusCreateComplete, types.StackStatusUpdateComplete, types.StackStatusImportComplete, types.StackStatusReviewInProgress,
	}, operation.Status)
}

// A hang is a wait that is certain never to end well.
type hang struct {
	stack string
	waits []diagnose.Wait
}

func (h hang) Error() string {
	return fmt.Sprintf("stack %s hangs on %s. Nothing was cancelled: the operation carries on in AWS", report.Plain(h.stack), report.Plain(h.waits[0].Path))
}

// diagnosis returns a hook that says what a stack is waiting for, each thing once, and ends the run when a hang is certain.
func (c *console) diagnosis(caller *account.Account, stack *assembly.Stack) func(ctx context.Context, stackID string, operation *deploy.Operation) error {
	var doctor *diagnose.Doctor
	told := map[diagnose.Wait]bool{}
	return func(ctx context.Context, _ string, operation *deploy.Operation) error {
		if doctor == nil {
			deployer, err := rollout.Deployer(ctx, caller, stack)
			if err != nil {
				return err
			}
			lookup, err := reader(ctx, caller, stack)
			if err != nil {
				// What the deployer may not read is then reported as unknown.
				lookup = deployer
			}
			doctor = diagnose.New(deployer, lookup)
		}
		waits, err := doctor.Look(ctx, operation)
		var news []diagnose.Wait
		for _, wait := range waits {
			if !told[wait] {
				told[wait], wait.Cause = true, c.mask.Hide(wait.Cause)
				news = append(news, wait)
			}
		}
		c.say(report.Waits(stack.Name, news, c.palette))
		if len(waits) > 0 && waits[0].Certainty == diagnose.Certain {
			return exitError{failed, hang{stack.Name, waits}}
		}
		return err
	}
}
