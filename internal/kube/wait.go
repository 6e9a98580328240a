package kube

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// A WaitFunc waits until pending returns no laggards or an error, or until
// the timeout. It is the only way in which an operation waits, and is called
// only after pending has returned laggards once. Its error ends the wait, and
// is wrapped in the operation's.
//
// Within an operation the calls never overlap, but Helm makes them from a
// goroutine of its own while the operation's goroutine is blocked.
type WaitFunc func(ctx context.Context, timeout time.Duration, pending func() ([]Laggard, error)) error

// Laggard is an object that is being waited for.
type Laggard struct {
	Object Object
	// State says what it is at, such as "not ready: Available: 0/2".
	State string
	// Finalizers hold up an object that is being deleted.
	Finalizers []string
}

func (l Laggard) String() string { return l.Object.String() + " (" + l.State + ")" }

// TimeoutError says what was still being waited for when time ran out.
type TimeoutError struct {
	Timeout  time.Duration
	Laggards []Laggard
}

func (e *TimeoutError) Error() string {
	return fmt.Sprintf("timed out after %s waiting for %s", e.Timeout, describe(e.Laggards))
}

func describe(laggards []Laggard) string {
	names := make([]string, len(laggards))
	for i, l := range laggards {
		names[i] = l.String()
	}
	return strings.Join(names, ", ")
}

// Poll is a WaitFunc that waits in real time, and ends with a TimeoutError.
func Poll(ctx context.Context, timeout time.Duration, pending func() ([]Laggard, error)) error {
	deadline := time.Now().Add(timeout)
	for pause := 10 * time.Millisecond; ; pause = min(pause+pause/4, 2*time.Second) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
		laggards, err := pending()
		if err != nil || len(laggards) == 0 {
			return err
		}
		if !time.Now().Before(deadline) {
			return &TimeoutError{timeout, laggards}
		}
	}
}

func (op *operation) await(timeout time.Duration, pending func() ([]Laggard, error)) error {
	if laggards, err := pending(); err != nil || len(laggards) == 0 {
		return err
	}
	return op.Wait(op.ctx, timeout, pending)
}
