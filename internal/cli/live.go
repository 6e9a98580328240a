package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"golang.org/x/sync/errgroup"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/check"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/live"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/rollout"
)

// mostReadsAtOnce keeps the reading of stacks within CloudFormation's rate limits.
const mostReadsAtOnce = 8

// A survey is one command's reading of an account.
type survey struct {
	caller *account.Account
	// deployments are of the stacks that exist.
	deployments []*live.Deployment
	networks    map[string]*live.Network
	// unread says what could not be read, and err is the first failure that ends the command.
	unread []string
	err    error
}

// miss records a failed read.
func (s *survey) miss(ctx context.Context, what string, err error) {
	if live.Fatal(ctx, err) {
		s.err = cmp.Or(s.err, err)
	} else if text := fmt.Sprintf("%s could not be read (%s)", what, live.Brief(err)); !slices.Contains(s.unread, text) {
		s.unread = append(s.unread, text)
	}
}

func newSurvey(ctx context.Context, caller *account.Account, stacks []*assembly.Stack) (*survey, error) {
	s := &survey{caller: caller, networks: map[string]*live.Network{}}
	found, errs := make([]*live.Deployment, len(stacks)), make([]error, len(stacks))
	var group errgroup.Group
	group.SetLimit(mostReadsAtOnce)
	for i, stack := range stacks {
		group.Go(func() error {
			deployer, err := rollout.Deployer(ctx, caller, stack)
			if err == nil {
				found[i], errs[i] = live.ReadDeployment(ctx, deployer, stack)
			} else if account.Denied(err) {
				errs[i], err = err, nil
			}
			return err
		})
	}
	s.err = group.Wait()
	for i, d := range found {
		if errs[i] != nil {
			s.miss(ctx, "the deployed stack "+stacks[i].Name, errs[i])
		} else if d != nil {
			s.deployments = append(s.deployments, d)
		}
	}
	return s, s.err
}

// reader is the identity for reads beyond CloudFormation, which CDK's deploy role may not make: CDK's lookup role, or else the caller.
func reader(ctx context.Context, caller *account.Account, stack *assembly.Stack) (*account.Account, error) {
	if caller = caller.In(stack.Region); stack.CDK == nil {
		return caller, nil
	}
	role := stack.CDK.Properties.Get("lookupRole")
	lookup, err := caller.As(ctx, role.Get("arn").Scalar(), role.Get("assumeRoleExternalId").Scalar())
	if err == nil && stack.Account != "" && lookup.ID != stack.Account {
		return nil, errors.New("no credentials for account " + stack.Account)
	}
	return lookup, err
}

// way traces a subnet that app does not make.
func (s *survey) way(ctx context.Context, app *assembly.App, stack *assembly.Stack, id string) needs.Way {
	lookup, err := reader(ctx, s.caller, stack)
	var subnet live.Subnet
	if err == nil {
		place := lookup.ID + " " + lookup.Config.Region
		if s.networks[place] == nil {
			s.networks[place] = live.NewNetwork(lookup.Config)
		}
		subnet, err = s.networks[place].Subnet(ctx, id)
	}
	if err == nil {
		return subnet.Once(app)
	} else if live.Fatal(ctx, err) {
		s.err = cmp.Or(s.err, err)
	}
	return needs.Way{Subnet: id, Why: "could not be read (" + live.Brief(err) + ")", External: true}
}

// importers names the stacks that import an export, but for those being deployed: their templates tell more.
func (s *survey) importers(ctx context.Context, stack *assembly.Stack, export string) []string {
	deployer, err := rollout.Deployer(ctx, s.caller, stack)
	var names []string
	if err == nil {
		names, err = live.Importers(ctx, cloudformation.NewFromConfig(deployer.Config), export)
	}
	if err != nil {
		s.miss(ctx, "the importers of export "+export, err)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(s.deployments, func(d *live.Deployment) bool { return d.Holds(name) })
	})
}

// deployed is the surveyed stacks that exist, as an App of their deployed templates and parameters.
func (p *project) deployed(ctx context.Context, s *survey) (*assembly.App, error) {
	app, err := live.AsDeployed(p.app, s.deployments)
	if err != nil {
		// A template that cairn cannot evaluate does not keep its stack from being deleted.
		s.miss(ctx, "the deployed templates", err)
		app, err = live.AsDeployed(p.app, nil)
	}
	if err == nil {
		app.Assumed = append(app.Assumed, s.unread...)
	}
	return app, err
}

// checkLive checks stacks against what is deployed and against the account.
func (p *project) checkLive(ctx context.Context, caller *account.Account, stacks []*assembly.Stack) (finding.Result, error) {
	s, err := newSurvey(ctx, caller, stacks)
	if err != nil {
		return finding.Result{}, err
	}
	app, err := live.AsUpdated(p.app, s.deployments)
	if err != nil {
		return finding.Result{}, err
	}
	// A NoEcho parameter that is left out keeps its deployed value, which shows if it was not NoEcho then.
	p.app.Secrets = slices.Concat(p.app.Secrets, app.Secrets)
	chosen := func(name string) bool {
		return slices.ContainsFunc(stacks, func(s *assembly.Stack) bool { return name == s.Name || strings.HasPrefix(name, s.Name+"/") })
	}
	ways := map[string]needs.Way{}
	input := check.Input{
		Importers: func(stack *assembly.Stack, export string) []string { return s.importers(ctx, stack, export) },
		Model: needs.Build(ctx, app, needs.Options{Catalog: p.config.Catalog(), Charts: p.charts(), Subnet: func(stack *assembly.Stack, id string) (needs.Way, bool) {
			if !chosen(stack.Name) {
				return needs.Way{}, false
			}
			if _, done := ways[id]; !done {
				ways[id] = s.way(ctx, app, stack, id)
			}
			return ways[id], true
		}}),
	}
	var settled []*live.Deployment
	var unsettled []string
	for _, d := range s.deployments {
		if d.Settled() {
			settled = append(settled, d)
		} else if !d.Stillborn() {
			unsettled = append(unsettled, fmt.Sprintf("stack %s is %s, so the update from it was not judged", d.Of.Name, d.Stack.StackStatus))
		}
	}
	if previous, err := live.AsDeployed(p.app, settled); err != nil {
		s.miss(ctx, "the deployed templates", err)
	} else if len(settled) > 0 {
		input.Previous = p.model(ctx, previous)
	}

	result := check.Run(input)
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return len(f.Resources) > 0 && !slices.ContainsFunc(f.Resources, func(r finding.Resource) bool { return chosen(r.Stack) })
	})
	result.Coverage.Assumed = append(result.Coverage.Assumed, unsettled...)
	if len(s.unread) > 0 {
		result.Findings = append(result.Findings, finding.Finding{
			Rule: "export-in-use", Severity: finding.Note, Phase: finding.Update, Input: app.Input, Resources: []finding.Resource{},
			Headline: "the update could not be verified against what is deployed",
			Message:  "Exports in use, replacements and renames may be missed: " + strings.Join(s.unread, "; ") + ".",
			Fix:      "allow cloudformation:DescribeStacks, GetTemplate, ListStackResources and ListImports",
		})
	}
	// Stacks that the named one waits for are deployed with it, so their findings count too.
	err = p.config.Apply(p.app, &result)
	return result, cmp.Or(s.err, err)
}
