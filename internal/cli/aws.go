package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/aws/smithy-go"
	"github.com/spf13/cobra"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/report"
	"github.com/cairn-iac/cairn/internal/secret"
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

// A console is standard error, shared by stacks that run at once, and the user's answers.
type console struct {
	mu      sync.Mutex
	cmd     *cobra.Command
	palette report.Palette
	// yes answers every question.
	yes     bool
	answers *bufio.Reader
	// mask hides NoEcho values in what AWS says.
	mask secret.Set
}

func (c *console) register(cmd *cobra.Command) {
	c.cmd, c.palette, c.answers = cmd, paletteFor(cmd.ErrOrStderr()), bufio.NewReader(cmd.InOrStdin())
	cmd.Flags().BoolVarP(&c.yes, "yes", "y", false, "do not ask; needed when there is no terminal")
}

// masked hides secrets in an error, since CloudFormation quotes a parameter that it refuses.
func (c *console) masked(err error) error {
	if exit, ok := errors.AsType[exitError](err); ok && exit.err != nil {
		return exitError{exit.status, errors.New(c.mask.Hide(exit.err.Error()))}
	} else if !ok && err != nil {
		return errors.New(c.mask.Hide(err.Error()))
	}
	return err
}

func (c *console) say(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = io.WriteString(c.cmd.ErrOrStderr(), text)
}

// ask shows what is about to happen, and returns deploy.ErrDeclined unless the user agrees. Others' progress waits meanwhile.
func (c *console) ask(what, question string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.cmd.Context().Err(); err != nil {
		return err
	}
	_, _ = io.WriteString(c.cmd.ErrOrStderr(), what)
	if c.yes {
		return nil
	}
	if !isTerminal(c.cmd.InOrStdin()) {
		return exitError{unusable, errors.New("there is no terminal to ask on: pass --yes to go ahead")}
	}
	_, _ = fmt.Fprintf(c.cmd.ErrOrStderr(), "%s [y/N] ", c.palette.Paint(report.Bold, question))
	answer := make(chan string, 1)
	go func() {
		line, _ := c.answers.ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-c.cmd.Context().Done():
		_, _ = fmt.Fprintln(c.cmd.ErrOrStderr())
		return c.cmd.Context().Err()
	case word := <-answer:
		if word != "y" && word != "yes" {
			return deploy.ErrDeclined
		}
		return nil
	}
}

// progress returns hooks that tell of one stack's events. A resource's start is told once.
func (c *console) progress(stack string) deploy.Hooks {
	told := map[string]string{}
	return deploy.Hooks{
		Remark: func(text string) { c.say(report.Plain(stack+": "+text) + "\n") },
		Events: func(events []deploy.Event) {
			var lines strings.Builder
			for _, event := range events {
				if told[event.Path] != event.Status {
					told[event.Path], event.Reason = event.Status, c.mask.Hide(event.Reason)
					lines.WriteString(report.Event(stack, event, c.palette))
				}
			}
			c.say(lines.String())
		},
	}
}
