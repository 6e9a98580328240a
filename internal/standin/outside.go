package standin

import (
	"time"

	"k8s.io/client-go/rest"
)

// Patience is how long an operation that waits would go on waiting before it gave up.
func (op *Operation) Patience() time.Duration { return op.timeout }

// Connect returns the configuration with which an IAM principal reaches a cluster, or nil if there is no such cluster.
func (w *World) Connect(account, region, name, principal string) *rest.Config {
	e := w.find(account + "/" + region + "/" + name)
	if e == nil || e.server == nil {
		return nil
	}
	return e.server.As(w.token(principal))
}
