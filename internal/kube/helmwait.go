package kube

import (
	"errors"
	"fmt"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	helmkube "helm.sh/helm/v4/pkg/kube"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// helmWaiter judges objects as Helm 4 does, and waits through the operation.
type helmWaiter struct {
	op        *operation
	hooksOnly bool
}

// A verdict is Current, Failed, or any other status for "not yet".
type verdict func(*unstructured.Unstructured) (*status.Result, error)

func (w helmWaiter) Wait(infos helmkube.ResourceList, timeout time.Duration) error {
	if w.hooksOnly {
		return nil
	}
	return w.until(w.ready, infos, timeout)
}

// WaitWithJobs is never called: CDK has no property for --wait-for-jobs.
func (helmWaiter) WaitWithJobs(helmkube.ResourceList, time.Duration) error {
	return errors.ErrUnsupported
}

func (w helmWaiter) WaitForDelete(infos helmkube.ResourceList, timeout time.Duration) error {
	if w.hooksOnly {
		return nil
	}
	return w.op.awaitGone(infos, timeout)
}

// WatchUntilReady waits for a hook.
func (w helmWaiter) WatchUntilReady(infos helmkube.ResourceList, timeout time.Duration) error {
	return w.until(finished, infos, timeout)
}

// until waits until every object has passed or failed.
func (w helmWaiter) until(judge verdict, infos helmkube.ResourceList, timeout time.Duration) error {
	return w.op.await(timeout, func() ([]Laggard, error) {
		var laggards []Laggard
		var failures []error
		for _, info := range infos {
			object := objectOf(info)
			current, err := get(info)
			if apierrors.IsNotFound(err) {
				laggards = append(laggards, Laggard{Object: object, State: "not found"})
				continue
			}
			if err != nil {
				return nil, &ObjectError{Object: object, Err: err, plain: true}
			}
			switch result, err := judge(current); {
			case err != nil:
				laggards = append(laggards, Laggard{Object: object, State: "status unreadable: " + err.Error()})
			case result.Status == status.FailedStatus:
				failures = append(failures, &ObjectError{Object: object, Err: fmt.Errorf("%s failed: %s", object, result.Message), plain: true})
			case result.Status != status.CurrentStatus:
				laggards = append(laggards, Laggard{Object: object, State: "not ready: " + result.Message})
			}
		}
		if len(laggards) > 0 {
			return laggards, nil
		}
		return nil, errors.Join(failures...)
	})
}

// ready is the verdict for --wait, and for the CRDs in crds/.
func (w helmWaiter) ready(u *unstructured.Unstructured) (*status.Result, error) {
	kind := u.GroupVersionKind().GroupKind().String()
	if paused, _, _ := unstructured.NestedBool(u.Object, "spec", "paused"); paused && kind == "Deployment.apps" {
		return &status.Result{Status: status.CurrentStatus}, nil
	}
	result, err := status.Compute(u)
	if err == nil && result.Status == status.CurrentStatus && kind == "CustomResourceDefinition.apiextensions.k8s.io" {
		return w.listed(u)
	}
	return result, err
}

// listed checks that discovery has an established CRD's kind. It follows a
// moment later, which Helm is too slow to notice and this client is not.
func (w helmWaiter) listed(crd *unstructured.Unstructured) (*status.Result, error) {
	m, err := w.op.mapper()
	if err != nil {
		return nil, err
	}
	kind := schema.GroupKind{
		Group: status.GetStringField(crd.Object, ".spec.group", ""),
		Kind:  status.GetStringField(crd.Object, ".spec.names.kind", ""),
	}
	field, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
	versions, _ := field.([]any)
	for _, entry := range versions {
		if version, _ := entry.(map[string]any); version["served"] == true {
			_, err := m.RESTMapping(kind, status.GetStringField(version, ".name", ""))
			if meta.IsNoMatchError(err) {
				return &status.Result{Status: status.InProgressStatus, Message: "not served yet"}, nil
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return &status.Result{Status: status.CurrentStatus}, nil
}

// finished is the verdict for a hook: a Job or a Pod must have run to its end.
func finished(u *unstructured.Unstructured) (*status.Result, error) {
	switch u.GroupVersionKind().GroupKind().String() {
	case "Job.batch":
		job, err := status.GetObjectWithConditions(u.Object)
		if err != nil {
			return nil, err
		}
		for _, c := range job.Status.Conditions {
			if c.Status == corev1.ConditionTrue && c.Type == "Complete" {
				return &status.Result{Status: status.CurrentStatus}, nil
			}
			if c.Status == corev1.ConditionTrue && c.Type == "Failed" {
				return &status.Result{Status: status.FailedStatus, Message: c.Reason}, nil
			}
		}
	case "Pod":
		switch corev1.PodPhase(status.GetStringField(u.Object, ".status.phase", "")) {
		case corev1.PodSucceeded:
			return &status.Result{Status: status.CurrentStatus}, nil
		case corev1.PodFailed:
			return &status.Result{Status: status.FailedStatus, Message: "its phase is Failed"}, nil
		}
	default:
		return &status.Result{Status: status.CurrentStatus}, nil
	}
	return &status.Result{Status: status.InProgressStatus, Message: "the hook has not finished"}, nil
}
