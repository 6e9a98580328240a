package cluster

import (
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/go-logr/logr"
	"go.uber.org/zap"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"
)

// etcdClientLogger reports each request that a shutdown interrupts on standard
// error. Kubernetes makes it before main starts, and offers no way to set it.
//
//go:linkname etcdClientLogger k8s.io/apiserver/pkg/storage/storagebackend/factory.etcd3ClientLogger
var etcdClientLogger *zap.Logger

var silence = sync.OnceFunc(func() {
	klog.SetLogger(logr.Discard())
	etcdClientLogger = zap.NewNop()
	// The default handlers sleep, to slow down the logging.
	utilruntime.ErrorHandlers = nil
})
