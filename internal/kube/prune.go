package kube

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/dynamic"
	kubectlprune "k8s.io/kubectl/pkg/util/prune"
)

// prune deletes what was once applied under the selector and no longer is. It
// looks only at kubectl's default kinds, and in the namespaces just applied to.
// It does not wait.
func (op *operation) prune(selector string, applied []*resource.Info) error {
	m, err := op.mapper()
	if err != nil {
		return err
	}
	namespaced, global, err := kubectlprune.GetRESTMappings(m, nil, false)
	if err != nil {
		return err
	}
	client, err := dynamic.NewForConfig(op.config)
	if err != nil {
		return err
	}
	keep := map[Object]bool{}
	kinds := map[string][]*meta.RESTMapping{metav1.NamespaceNone: global}
	for _, info := range applied {
		keep[objectOf(info)] = true
		if info.Namespaced() {
			kinds[info.Namespace] = namespaced
		}
	}
	// Backward, so that namespaces themselves go last.
	for _, namespace := range slices.Backward(slices.Sorted(maps.Keys(kinds))) {
		for _, kind := range kinds[namespace] {
			if err := op.pruneKind(client.Resource(kind.Resource).Namespace(namespace), selector, keep); err != nil {
				return err
			}
		}
	}
	return nil
}

func (op *operation) pruneKind(client dynamic.ResourceInterface, selector string, keep map[Object]bool) error {
	list, err := client.List(op.ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return fmt.Errorf("error: error pruning: %w", err)
	}
	for _, item := range list.Items {
		object := Declared(&item)
		if _, applied := item.GetAnnotations()[corev1.LastAppliedConfigAnnotation]; !applied || keep[object] {
			continue
		}
		if err := client.Delete(op.ctx, object.Name, *inBackground()); err != nil {
			return &ObjectError{Object: object, Err: err}
		}
		op.result.Changes = append(op.result.Changes, Change{Pruned, object})
	}
	return nil
}
