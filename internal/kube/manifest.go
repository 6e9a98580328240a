package kube

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	kubectlutil "k8s.io/kubectl/pkg/util"

	"github.com/cairn-iac/cairn/internal/kube/request"
)

// manifestFile is where CDK's handler puts a manifest, and so what its errors say.
const manifestFile = "/tmp/manifest.yaml"

// each runs do on the manifest's objects in order, and carries on past errors.
func (op *operation) each(m *request.Manifest, verb, selector string, do func(*resource.Info) error) ([]*resource.Info, error) {
	infos, unresolved := op.resolve(batch{m.Objects, manifestFile, request.DefaultNamespace, selector})
	if len(infos)+len(unresolved) == 0 {
		return nil, fmt.Errorf("error: no objects passed to %s", verb)
	}
	var errs []error
	for _, err := range unresolved {
		errs = append(errs, err)
	}
	for _, info := range infos {
		if err := do(info); err != nil {
			errs = append(errs, failed(info, err))
		}
	}
	return infos, errors.Join(errs...)
}

// create is kubectl create --save-config.
func (op *operation) create(m *request.Manifest) error {
	_, err := op.each(m, "create", "", func(info *resource.Info) error {
		if err := kubectlutil.CreateApplyAnnotation(info.Object, unstructured.UnstructuredJSONScheme); err != nil {
			return err
		}
		return op.post(writer(info, m, "kubectl-create"), info)
	})
	return err
}

func (op *operation) post(writer *resource.Helper, info *resource.Info) error {
	created, err := writer.Create(info.Namespace, true, info.Object)
	if err != nil {
		return during("creating", err)
	}
	if err := info.Refresh(created, true); err != nil {
		return err
	}
	op.record(Created, info)
	return nil
}

func writer(info *resource.Info, m *request.Manifest, fieldManager string) *resource.Helper {
	validation := metav1.FieldValidationStrict
	if m.SkipValidation {
		validation = metav1.FieldValidationIgnore
	}
	return helper(info).WithFieldManager(fieldManager).WithFieldValidation(validation)
}

// during adds kubectl's "error when creating ..." to an answer of the server.
func during(verb string, err error) error {
	if _, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return cmdutil.AddSourceToErr(verb, manifestFile, err)
	}
	return err
}
