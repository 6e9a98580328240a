package deploy

import (
	"context"
	"maps"
	"reflect"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/document"
	"github.com/cairn-iac/cairn/internal/secret"
)

// Missing reports whether CloudFormation said that a stack or a change set does not exist.
func Missing(err error) bool {
	code := account.Code(err)
	return strings.HasPrefix(code, "ChangeSetNotFound") || code == "ValidationError" && strings.HasSuffix(strings.TrimSuffix(account.Message(err), "."), "does not exist")
}

// Describe reads a stack by its name or id, and is nil if there is none.
func Describe(ctx context.Context, client *cloudformation.Client, name string) (*types.Stack, error) {
	out, err := client.DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &name})
	if Missing(err) || err == nil && len(out.Stacks) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &out.Stacks[0], nil
}

// TemplateOf reads the text of a stack's template.
func TemplateOf(ctx context.Context, client *cloudformation.Client, id string, stage types.TemplateStage) (string, error) {
	out, err := client.GetTemplate(ctx, &cloudformation.GetTemplateInput{StackName: &id, TemplateStage: stage})
	if err != nil {
		return "", err
	}
	return aws.ToString(out.TemplateBody), nil
}

// Matches reports whether a stack has a goal's template, parameters and tags, as far as can be read back.
// It cannot see the values of NoEcho parameters, or a template that is given only by URL.
func Matches(ctx context.Context, client *cloudformation.Client, goal Goal, stack *types.Stack) (bool, error) {
	if same := goal.hasInputs(stack); !same || goal.Body == "" {
		return same, nil
	}
	body, err := TemplateOf(ctx, client, aws.ToString(stack.StackId), types.TemplateStageOriginal)
	if err != nil {
		return false, err
	}
	deployed, deployedErr := document.ParseOne(document.Source{Text: []byte(body)})
	wanted, wantedErr := document.ParseOne(document.Source{Text: []byte(goal.Body)})
	return deployedErr == nil && wantedErr == nil && reflect.DeepEqual(deployed.Value(), wanted.Value()), nil
}

// hasInputs reports whether a stack has the goal's tags and parameters.
func (g Goal) hasInputs(stack *types.Stack) bool {
	if wanted := g.WantedTags(); wanted != nil && !maps.Equal(wanted, TagsOf(stack.Tags)) {
		return false
	}
	for key, value := range ParametersOf(stack) {
		if wanted, given := g.Parameters[key]; given && wanted != value && value != secret.Stars {
			return false
		}
	}
	return true
}
