package provider

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/provider/api"
	"github.com/cairn-iac/cairn/internal/secret"
	"github.com/cairn-iac/cairn/internal/template"
)

// explain makes an error fit for a condition and an Event: AWS's own words, with no request id to make each one new, and no secret.
func (p *pass) explain(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if code := account.Code(err); code != "" {
		text = code + ": " + account.Message(err)
	}
	if text = p.redact(text); text == err.Error() {
		// The managed reconciler tells a conflict by its type.
		return err
	}
	return errors.New(text)
}

// redact hides the values of NoEcho parameters, which CloudFormation's reasons and outputs may quote.
func (p *pass) redact(text string) string {
	initial := cmp.Or(p.object.Spec.InitProvider, &api.Settings{})
	var secrets secret.Set
	for key, value := range merged(initial.Parameters, p.object.Spec.ForProvider.Parameters) {
		if value != "" && strings.Contains(text, value) && p.isSecret(key, value) {
			secrets = secrets.With(value)
		}
	}
	return secrets.Hide(text)
}

// isSecret takes a parameter for NoEcho unless the stack or the template shows that it is not.
func (p *pass) isSecret(key, value string) bool {
	if p.stack != nil {
		if shown := deploy.ParametersOf(p.stack)[key]; shown == value || shown == secret.Stars {
			return shown != value
		}
	}
	t, err := template.Parse("templateBody", []byte(p.goal.Body))
	return err != nil || p.goal.URL != "" ||
		!slices.ContainsFunc(t.Parameters, func(parameter *template.Parameter) bool { return parameter.Name == key && !parameter.NoEcho })
}
