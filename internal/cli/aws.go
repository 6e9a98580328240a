package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/smithy-go"
	"github.com/spf13/cobra"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/deploy"
)

// registerProfile adds --profile to a command that has --region and --offline.
func registerProfile(cmd *cobra.Command) {
	cmd.Flags().String("profile", "", "the AWS `PROFILE` to use")
}

// connect reaches AWS as a command's --region, --profile and --offline say.
func connect(cmd *cobra.Command) (*account.Account, error) {
	var options account.Options
	options.Region, _ = cmd.Flags().GetString("region")
	options.Profile, _ = cmd.Flags().GetString("profile")
	options.Offline, _ = cmd.Flags().GetBool("offline")
	caller, err := account.Connect(cmd.Context(), options)
	return caller, withStatus(err)
}

// withStatus gives an error from AWS its exit status. The errors of several stacks are all told, and an unknown outcome outranks a failure.
func withStatus(err error) error {
	several, ok := err.(interface{ Unwrap() []error }) // Only a join at the top holds the errors of separate stacks.
	if !ok {
		return statusOf(err)
	}
	var status int
	var lines []string
	for _, one := range several.Unwrap() {
		exit, has := errors.AsType[exitError](statusOf(one))
		if !has {
			exit = exitError{unusable, one}
		}
		if status = max(status, exit.status); !slices.Contains(lines, exit.Error()) {
			lines = append(lines, exit.Error())
		}
	}
	return exitError{status, errors.New(strings.Join(lines, "\n"))}
}

func statusOf(err error) error {
	const again = "Whatever is under way in AWS carries on: run the same command again to take it up"
	switch _, has := errors.AsType[exitError](err); {
	case err == nil || has:
		return err
	case errors.Is(err, context.Canceled):
		return exitError{unknown, errors.New("interrupted. " + again)}
	case account.LoggedOut(err):
		return exitError{unknown, fmt.Errorf("the AWS credentials are missing or have expired, and could not be renewed (%s). %s", account.Message(err), again)}
	case errors.Is(err, deploy.ErrUnsettled) || account.Passing(err):
		return exitError{unknown, fmt.Errorf("%w. %s", err, again)}
	case errors.Is(err, deploy.ErrDeclined):
		return exitError{failed, err}
	case account.Code(err) != "":
		// What cairn was doing stays, and the SDK's wrapping goes.
		var doing string
		if call, ok := errors.AsType[*smithy.OperationError](err); ok {
			doing, _, _ = strings.Cut(err.Error(), call.Error())
		}
		return exitError{failed, fmt.Errorf("%s%s: %s", doing, account.Code(err), account.Message(err))}
	}
	return err
}
