package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xp "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/uuid"

	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/provider/api"
)

// OwnerKey is the tag that a stack is created with, and the annotation that keeps its value.
// The value starts from the object's UID, and the annotation lets it outlive a restore from backup.
const OwnerKey = api.Group + "/owner"

// ownerOf is the tag that the object's stack has. It is nil for an imported stack that has
// none, as adding one would update every resource. An imported stack that has one keeps it.
func ownerOf(object *api.Stack, stack *types.Stack) *deploy.Tag {
	if stack != nil && names(object, idOf(stack)) {
		if value, tagged := deploy.TagsOf(stack.Tags)[OwnerKey]; tagged {
			return &deploy.Tag{Key: OwnerKey, Value: value}
		}
		return nil
	}
	// A tag's value has at most 256 characters.
	first := fmt.Sprintf("%.200s/%s", object.Namespace+"/"+object.Name, object.UID)
	return &deploy.Tag{Key: OwnerKey, Value: cmp.Or(object.Annotations[OwnerKey], first)}
}

// names reports whether the external name is the name, the ARN or the UUID of the stack with the given id.
func names(object *api.Stack, id string) bool {
	name := meta.GetExternalName(object)
	return name == object.Spec.ForProvider.Name || name == id || name == path.Base(id)
}

// nameAfter makes the external name that of a stack. The provider only ever writes an ARN, which no namesake can have.
func nameAfter(object *api.Stack, id string) {
	if !names(object, id) {
		meta.SetExternalName(object, id)
	}
}

// checkExternalName refuses one that cannot be this stack's, lest a second stack be created in place of an import.
func (p *pass) checkExternalName() error {
	name, wanted := meta.GetExternalName(p.object), p.object.Spec.ForProvider
	if name == "" || name == wanted.Name || uuid.Validate(name) == nil {
		return nil
	}
	if id, err := arn.Parse(name); err == nil && id.Region == wanted.Region && id.AccountID == p.account.ID && path.Dir(id.Resource) == "stack/"+wanted.Name {
		return nil
	}
	return fmt.Errorf("the external name %q is not the name, the ARN or the UUID of a stack %s in %s of account %s", name, wanted.Name, wanted.Region, p.account.ID)
}

// claim keeps the two annotations by which a restored object knows its stack.
func (p *pass) claim(ctx context.Context) error {
	before := maps.Clone(p.object.Annotations)
	if p.goal.Owner != nil {
		meta.AddAnnotations(p.object, map[string]string{OwnerKey: p.goal.Owner.Value})
	}
	if p.stack == nil {
		// The managed reconciler saves the object before it calls Create.
		return nil
	}
	if nameAfter(p.object, idOf(p.stack)); maps.Equal(before, p.object.Annotations) {
		return nil
	}
	return p.kube.Update(ctx, p.object)
}

// refuse says that the stack is someone else's, and shows nothing of it.
func (p *pass) refuse() error {
	err := fmt.Errorf("stack %s exists and this object did not create it, so it is left alone. To import it, set the annotation %s: %s",
		p.goal.Name, meta.AnnotationKeyExternalName, p.goal.Name)
	p.object.Status.AtProvider = api.Observation{}
	p.mark(xp.Unavailable().WithMessage(err.Error()))
	return err
}
