package deploy

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cairn-iac/cairn/internal/secret"
	"github.com/cairn-iac/cairn/internal/template"
)

// Outputs are a stack's outputs by name, as CloudFormation gives them: with no NoEcho value hidden.
func Outputs(stack *types.Stack) map[string]string {
	outputs := map[string]string{}
	for _, output := range stack.Outputs {
		outputs[aws.ToString(output.OutputKey)] = aws.ToString(output.OutputValue)
	}
	return outputs
}

// HasSecrets reports whether a stack has a NoEcho parameter.
func HasSecrets(stack *types.Stack) bool {
	return slices.ContainsFunc(stack.Parameters, func(p types.Parameter) bool { return aws.ToString(p.ParameterValue) == secret.Stars })
}

// ShownOutputs are the outputs of a stack with the given template, without the NoEcho parameters that they read.
// Where such a value is not among given, or cannot be found in the output, the whole output is hidden.
// If the template cannot be read, that goes for all of them.
func ShownOutputs(stack *types.Stack, body string, given map[string]string) map[string]string {
	outputs := Outputs(stack)
	if !HasSecrets(stack) {
		return outputs
	}
	reads, err := secretsRead(stack, body)
	for name, value := range outputs {
		var known secret.Set
		whole := err != nil
		for _, parameter := range reads[name] {
			known = known.With(given[parameter])
			whole = whole || secret.Set{given[parameter]}.Hide(value) == value
		}
		if outputs[name] = known.Hide(value); whole {
			outputs[name] = secret.Stars
		}
	}
	return outputs
}

// secretsRead names, for each output, the NoEcho parameters in its value.
func secretsRead(stack *types.Stack, body string) (map[string][]string, error) {
	t, err := template.Parse("template", []byte(body))
	if err != nil {
		return nil, err
	}
	scope, err := t.Bind(template.Inputs{Parameters: Inputs(stack), Tolerate: func(error) {}})
	if err != nil {
		return nil, err
	}
	shown, reads := ParametersOf(stack), map[string][]string{}
	for _, output := range scope.Outputs {
		reads[output.Name] = slices.DeleteFunc(scope.ParameterReferences(output.Node.Get("Value")), func(name string) bool { return shown[name] != secret.Stars })
	}
	return reads, nil
}
