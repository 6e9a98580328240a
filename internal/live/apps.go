package live

import (
	"cmp"
	"context"
	"maps"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/template"
)

// A Deployment is one of an app's stacks as it is deployed.
type Deployment struct {
	Of *assembly.Stack
	// Deployer is the identity that read it.
	Deployer *account.Account
	Stack    *types.Stack
	*Tree
}

// ReadDeployment is nil for a stack that does not exist, or that only holds a change set.
func ReadDeployment(ctx context.Context, deployer *account.Account, of *assembly.Stack) (*Deployment, error) {
	client := cloudformation.NewFromConfig(deployer.Config)
	stack, err := deploy.Describe(ctx, client, of.Name)
	if stack == nil || stack.StackStatus == types.StackStatusReviewInProgress || stack.StackStatus == types.StackStatusDeleteComplete {
		return nil, err
	}
	tree, err := ReadTree(ctx, client, aws.ToString(stack.StackId))
	if deploy.Missing(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &Deployment{of, deployer, stack, tree}, nil
}

// Settled reports whether the stack's resources are those of its template, so that an update from it can be judged.
func (d *Deployment) Settled() bool {
	switch d.Stack.StackStatus {
	case types.StackStatusCreateComplete, types.StackStatusUpdateComplete, types.StackStatusUpdateRollbackComplete,
		types.StackStatusImportComplete, types.StackStatusImportRollbackComplete:
		return true
	}
	return false
}

// Stillborn reports whether the stack's create was rolled back, so that the next deploy starts afresh.
func (d *Deployment) Stillborn() bool {
	status := d.Stack.StackStatus
	return status == types.StackStatusRollbackComplete || status == types.StackStatusRollbackFailed || status == types.StackStatusRollbackInProgress
}

// Resembles reports whether the template at hand declares at least half of the deployed one's resources.
func (d *Deployment) Resembles() bool {
	shared := 0
	for _, deployed := range d.Template.Resources {
		if r := d.Of.Template.Resource(deployed.ID); r != nil && r.Type == deployed.Type {
			shared++
		}
	}
	return 2*shared >= len(d.Template.Resources)
}

// Changed reports whether the stack of this name has been updated, or is another, since it was read.
func (d *Deployment) Changed(ctx context.Context) (bool, error) {
	now, err := deploy.Describe(ctx, cloudformation.NewFromConfig(d.Deployer.Config), d.Of.Name)
	if now == nil {
		return false, err
	}
	return aws.ToString(now.StackId) != d.ID || aws.ToTime(now.LastUpdatedTime).After(aws.ToTime(d.Stack.LastUpdatedTime)), nil
}

// Parameters are a stack's as CloudFormation shows them. Those that it masks are unknown.
func Parameters(stack *types.Stack) map[string]any {
	values := map[string]any{}
	for _, p := range stack.Parameters {
		key := aws.ToString(p.ParameterKey)
		if values[key] = aws.ToString(p.ParameterValue); values[key] == "****" {
			values[key] = template.Unknown(aws.ToString(stack.StackName) + "/" + key)
		}
	}
	return values
}

// AsDeployed makes an App of deployments of app's stacks, in app's order.
func AsDeployed(app *assembly.App, deployments []*Deployment) (*assembly.App, error) {
	var options assembly.Options
	var stacks []*assembly.Stack
	trees := map[*assembly.Stack]*Tree{}
	for i, d := range deployments {
		stack := &assembly.Stack{
			Name: d.Of.Name, Template: d.Template, Parameters: Parameters(d.Stack),
			Account: d.Deployer.ID, Region: d.Deployer.Config.Region,
		}
		// A deploy that gives no tags leaves them as they are.
		if len(d.Of.Tags) > 0 {
			stack.Tags = map[string]string{}
			for _, tag := range d.Stack.Tags {
				stack.Tags[aws.ToString(tag.Key)] = aws.ToString(tag.Value)
			}
		}
		for _, earlier := range deployments[:i] {
			if app.StackWaitsFor(d.Of, earlier.Of) {
				options.StackOrder = append(options.StackOrder, [2]string{d.Of.Name, earlier.Of.Name})
			}
		}
		stacks, trees[stack] = append(stacks, stack), d.Tree
	}
	var treeOf func(*assembly.Stack) *Tree
	treeOf = func(s *assembly.Stack) *Tree {
		if s.Parent == nil {
			return trees[s]
		}
		return treeOf(s.Parent.Stack).Nested[s.Parent.ID]
	}
	options.Fetch = func(nested *assembly.Resource) (*template.Template, error) {
		if child := treeOf(nested.Stack).Nested[nested.ID]; child != nil {
			return child.Template, nil
		}
		return nil, nil
	}
	return assembly.FromStacks(app.Input, stacks, options)
}

// AsUpdated is app as a deploy would leave it: parameters that are not given keep their deployed values.
func AsUpdated(app *assembly.App, deployments []*Deployment) (*assembly.App, error) {
	kept := map[*assembly.Stack]map[string]any{}
	for _, d := range deployments {
		deployed := Parameters(d.Stack)
		for _, p := range d.Of.Template.Parameters {
			_, given := d.Of.Parameters[p.Name]
			value, has := deployed[p.Name]
			if fallback, hasDefault := p.DefaultText(); given || !has || d.Stillborn() || hasDefault && value == fallback {
				continue
			}
			if kept[d.Of] == nil {
				kept[d.Of] = map[string]any{}
			}
			kept[d.Of][p.Name] = value
		}
	}
	if len(kept) == 0 {
		return app, nil
	}
	var stacks []*assembly.Stack
	for _, original := range app.Stacks {
		stack := *original
		stack.Resources, stack.Exports, stack.Imports, stack.Parameters = nil, nil, nil, map[string]any{}
		maps.Copy(stack.Parameters, original.Parameters)
		maps.Copy(stack.Parameters, kept[original])
		stacks = append(stacks, &stack)
	}
	children := map[string]*template.Template{}
	for _, stack := range app.AllStacks() {
		children[stack.Name] = stack.Template
	}
	updated, err := assembly.FromStacks(app.Input, stacks, assembly.Options{Fetch: func(nested *assembly.Resource) (*template.Template, error) {
		byURL, _ := app.Template(nested.Text("TemplateURL"))
		return cmp.Or(byURL, children[nested.Key()]), nil
	}})
	if err == nil {
		updated.Assumed, updated.MissingContext = app.Assumed, app.MissingContext
	}
	return updated, err
}
