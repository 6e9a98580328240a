package kube

import (
	"errors"
	"io"

	helmkube "helm.sh/helm/v4/pkg/kube"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/resource"
)

// helmClient is Helm's own client, changed to write one object at a time and
// in order, to record what it writes, to leave validation to the server, and
// to wait through the operation.
type helmClient struct {
	helmkube.Client
	op        *operation
	namespace string
	// failure is the first error on an object.
	failure error
}

// IsReachable leaves it to the first real request to find out.
func (c *helmClient) IsReachable() error { return nil }

func (c *helmClient) Build(text io.Reader, _ bool) (helmkube.ResourceList, error) {
	objects, err := c.op.Manifests.objects(text)
	if err != nil {
		return nil, err
	}
	infos, unresolved := c.op.resolve(batch{objects: objects, namespace: c.namespace})
	var errs []error
	for _, err := range unresolved {
		errs = append(errs, c.fail(err.Object, err.Err))
	}
	return infos, errors.Join(errs...)
}

func (c *helmClient) Create(infos helmkube.ResourceList, options ...helmkube.ClientCreateOption) (*helmkube.Result, error) {
	result := &helmkube.Result{}
	var errs []error
	for _, info := range infos {
		if _, err := c.Client.Create(helmkube.ResourceList{info}, options...); err != nil {
			errs = append(errs, c.fail(objectOf(info), err))
			continue
		}
		result.Created.Append(info)
	}
	c.op.record(Applied, result.Created...)
	return result, errors.Join(errs...)
}

func (c *helmClient) Update(old, wanted helmkube.ResourceList, options ...helmkube.ClientUpdateOption) (*helmkube.Result, error) {
	// Helm lists the objects that it tried; one that the server took has its
	// answer in place of the manifest.
	before := map[*resource.Info]string{}
	for _, info := range wanted {
		before[info] = info.ResourceVersion
	}
	result, err := c.Client.Update(old, wanted, options...)
	c.op.record(Applied, wanted.Filter(func(info *resource.Info) bool { return info.ResourceVersion != before[info] })...)
	c.op.record(Deleted, result.Deleted...)
	return result, err
}

func (c *helmClient) Delete(infos helmkube.ResourceList, policy metav1.DeletionPropagation) (*helmkube.Result, []error) {
	result := &helmkube.Result{}
	var errs []error
	for _, info := range infos {
		_, err := helper(info).DeleteWithOptions(info.Namespace, info.Name, &metav1.DeleteOptions{PropagationPolicy: &policy})
		if err == nil {
			result.Deleted.Append(info)
		} else if !apierrors.IsNotFound(err) {
			errs = append(errs, c.fail(objectOf(info), err))
		}
	}
	c.op.record(Deleted, result.Deleted...)
	return result, errs
}

func (c *helmClient) fail(object Object, err error) error {
	err = &ObjectError{Object: object, Err: err, plain: true}
	if c.failure == nil {
		c.failure = err
	}
	return err
}

func (c *helmClient) GetWaiter(strategy helmkube.WaitStrategy) (helmkube.Waiter, error) {
	return c.GetWaiterWithOptions(strategy)
}

func (c *helmClient) GetWaiterWithOptions(strategy helmkube.WaitStrategy, _ ...helmkube.WaitOption) (helmkube.Waiter, error) {
	return helmWaiter{op: c.op, hooksOnly: strategy == helmkube.HookOnlyStrategy}, nil
}

// GetPodList is how Helm finds the hooks' logs to print. Nothing is printed.
func (c *helmClient) GetPodList(string, metav1.ListOptions) (*corev1.PodList, error) {
	return &corev1.PodList{}, nil
}
