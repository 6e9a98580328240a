package account

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/smithy-go/middleware"
)

// credentialsError is a failure to get credentials at all.
type credentialsError struct{ error }

func (e credentialsError) Unwrap() error { return e.error }

// Renewing returns a configuration that caches credentials from source, and gets new ones when
// they are due or AWS says that they have expired. The call that met the expiry is made again.
func Renewing(base aws.Config, source aws.CredentialsProvider) aws.Config {
	cache := aws.NewCredentialsCache(aws.CredentialsProviderFunc(func(ctx context.Context) (aws.Credentials, error) {
		credentials, err := source.Retrieve(ctx)
		if err != nil {
			return credentials, credentialsError{err}
		}
		return credentials, nil
	}))
	renew := middleware.InitializeMiddlewareFunc("RenewCredentials", func(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
		out, metadata, err := next.HandleInitialize(ctx, in)
		if !expired(err) {
			return out, metadata, err
		}
		cache.Invalidate()
		// An upload's body has been read, so only its caller can send it again.
		if awsmiddleware.GetOperationName(ctx) == "PutObject" {
			return out, metadata, err
		}
		return next.HandleInitialize(ctx, in)
	})
	base.Credentials = cache
	base.APIOptions = append(slices.Clip(base.APIOptions), func(stack *middleware.Stack) error {
		return stack.Initialize.Add(renew, middleware.After)
	})
	return base
}

// backoff starts lower than the SDK's, since most faults pass at once, and grows to the same ceiling.
type backoff struct{}

func (backoff) BackoffDelay(attempt int, _ error) (time.Duration, error) {
	ceiling := min(mostBackoff, 50*time.Millisecond<<attempt)
	return ceiling/2 + rand.N(ceiling/2), nil
}
