package kube

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/cairn-iac/cairn/internal/kube/request"
)

// patch is kubectl patch.
func (op *operation) patch(p *request.Patch, text string) error {
	info, err := op.fetch(p.Namespace, p.Resource)
	if err != nil {
		return err
	}
	body, err := kubeyaml.ToJSON([]byte(text))
	if err != nil {
		return failed(info, errors.New("unable to parse the patch"))
	}
	patchType := types.StrategicMergePatchType
	switch p.Type {
	case request.MergePatch:
		patchType = types.MergePatchType
	case request.JSONPatch:
		patchType = types.JSONPatchType
	}
	_, err = helper(info).WithFieldManager("kubectl-patch").Patch(info.Namespace, info.Name, patchType, body, nil)
	if apierrors.IsUnsupportedMediaType(err) {
		err = fmt.Errorf("%s is not supported by %s: %w", patchType, info.Mapping.GroupVersionKind, err)
	}
	if err != nil {
		return failed(info, err)
	}
	op.record(Patched, info)
	return nil
}
