package kube

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/jonboulle/clockwork"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"
	kubectlapply "k8s.io/kubectl/pkg/cmd/apply"
	kubectlutil "k8s.io/kubectl/pkg/util"

	"github.com/cairn-iac/cairn/internal/kube/request"
)

// apply is client-side kubectl apply, with --prune -l selector if there is one.
// After any error nothing is pruned.
func (op *operation) apply(m *request.Manifest, selector string) error {
	applied, err := op.each(m, "apply", selector, func(info *resource.Info) error {
		return op.applyOne(writer(info, m, kubectlapply.FieldManagerClientSideApply), info)
	})
	if err != nil || selector == "" {
		return err
	}
	return op.prune(selector, applied)
}

func (op *operation) applyOne(writer *resource.Helper, info *resource.Info) error {
	if info.Name == "" {
		return errors.New("cannot apply an object that has no name")
	}
	current, err := get(info)
	if apierrors.IsNotFound(err) {
		if err := kubectlutil.CreateApplyAnnotation(info.Object, unstructured.UnstructuredJSONScheme); err != nil {
			return err
		}
		if u, ok := info.Object.(*unstructured.Unstructured); ok {
			dropNulls(u.Object)
		}
		return op.post(writer, info)
	}
	if err != nil {
		return during("retrieving current configuration for", err)
	}
	modified, err := kubectlutil.GetModifiedConfiguration(info.Object, true, unstructured.UnstructuredJSONScheme)
	if err != nil {
		return err
	}
	patcher := kubectlapply.Patcher{Mapping: info.Mapping, Helper: writer, Overwrite: true, BackOff: sleepless{}}
	patch, _, err := patcher.Patch(current, modified, "", info.Namespace, info.Name, io.Discard)
	if cause := errors.Unwrap(err); patch == nil && cause != nil {
		// The patcher's own words quote the object three times over.
		return fmt.Errorf("creating patch: %w", cause)
	}
	if err != nil {
		return during("patching", err)
	}
	if string(patch) != "{}" {
		op.record(Configured, info)
	}
	return nil
}

// dropNulls removes null fields, which apply takes to mean "absent".
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			if field == nil {
				delete(value, key)
			}
			dropNulls(field)
		}
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// sleepless makes the patcher retry a conflict at once.
type sleepless struct{ clockwork.Clock }

func (sleepless) Sleep(time.Duration) {}
