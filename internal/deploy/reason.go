package deploy

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cairn-iac/cairn/internal/secret"
)

var signedURL = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\?[^\s"']*Signature=[^\s"']*`) })

// withoutSignedURLs takes the signature off any URL in a reason. A handler's error may quote its response URL, with which anyone can answer for it.
func withoutSignedURLs(reason string) string {
	return signedURL().ReplaceAllLiteralString(reason, "?"+secret.Stars)
}

// Says reports whether CloudFormation's reason holds a text, even if the reason is withheld.
func (e Event) Says(text string) bool { return strings.Contains(e.Reason+e.withheld, text) }

// mayQuoteSecret reports whether a failure is in a service's or a handler's words, about a resource that holds a
// NoEcho value. CloudFormation puts stars for that in an event's properties, and passes the reason on as it is.
func (e Event) mayQuoteSecret(properties string) bool {
	return e.Failed() && e.Reason != "" && strings.Contains(properties, secret.Stars) && !strings.HasPrefix(e.Reason, "CloudFormation did not receive a response")
}

func (e *Event) withhold() {
	e.withheld, e.Reason = e.Reason, "The reason may quote a NoEcho value. To read it: aws cloudformation describe-stack-events --stack-name "+e.StackID
}

// usesOldValues reports whether an operation is now at resources that an earlier one made.
func (o *Operation) usesOldValues() bool {
	return strings.HasPrefix(string(o.Status), "UPDATE_") && o.Status != types.StackStatusUpdateInProgress || o.Status == types.StackStatusDeleteInProgress && !o.creates()
}

func (o *Operation) creates() bool {
	return len(o.Events) > 0 && (o.Events[0].Status == string(types.StackStatusCreateInProgress) || o.Events[0].Status == string(types.StackStatusReviewInProgress))
}

// Supplied reports whether an operation that was sent with this spec has no NoEcho value from elsewhere.
func (s Spec) Supplied(operation *Operation, stack *types.Stack) bool {
	shown := ParametersOf(stack)
	return operation.creates() || !slices.ContainsFunc(s.parameters(stack), func(p types.Parameter) bool {
		return aws.ToBool(p.UsePreviousValue) && shown[*p.ParameterKey] == secret.Stars
	})
}
