package provider_test

import (
	"path"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xp "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/cairn-iac/cairn/internal/deploy"
	"github.com/cairn-iac/cairn/internal/provider"
	"github.com/cairn-iac/cairn/internal/provider/api"
)

func TestSomeoneElsesStackIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := newSubject(t, "theirs", queue)
	s.byHand(deploy.Spec{Body: queue, Parameters: map[string]string{"Delay": "3"}})
	s.create().fails("To import it, set the annotation crossplane.io/external-name: theirs").await(xp.TypeReady, "False", "did not create it")
	s.equal(s.Status.AtProvider, api.Observation{})
	s.remove()
	s.equal(s.writes(), "Create")
	s.equal(s.stacks(), "CREATE_COMPLETE")
}

func TestOwnExternalNameImportsNoNamesake(t *testing.T) {
	t.Parallel()
	s := newSubject(t, "replaced", queue).create().ready()
	s.edit(func() { s.annotate(meta.AnnotationKeyReconciliationPaused, "true") })
	s.await(xp.TypeSynced, "False", "ReconcilePaused")
	must(s.cfn().DeleteStack(t.Context(), &cloudformation.DeleteStackInput{StackName: aws.String(s.name())}))
	s.until("deleted", func() bool { return s.stacks() == "DELETE_COMPLETE" })
	s.byHand(deploy.Spec{Body: queue})
	s.edit(func() { s.annotate(meta.AnnotationKeyReconciliationPaused, "false") })
	s.fails("did not create it").remove()
	s.equal(s.stacks(), "DELETE_COMPLETE CREATE_COMPLETE")
}

func TestImport(t *testing.T) {
	for form, nameOf := range map[string]func(id string) string{
		"name": func(id string) string { return path.Base(path.Dir(id)) },
		"arn":  func(id string) string { return id },
		"uuid": path.Base,
	} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			s := newSubject(t, "import-"+form, queue)
			id := s.byHand(deploy.Spec{Body: queue, Parameters: map[string]string{"Delay": "3"}, Tags: map[string]string{"crossplane-kind": "stack"}})
			meta.SetExternalName(s.Stack, nameOf(id))
			s.create().ready()
			s.equal(s.writes(), "Create")

			s.edit(func() { s.Spec.ForProvider.Tags = map[string]string{"team": "shop"} })
			s.equal(s.ready().Status.AtProvider.TagsAll, map[string]string{"crossplane-kind": "stack", "team": "shop"})
			s.equal(s.Status.AtProvider.Outputs["Delay"], "3")
			s.equal(meta.GetExternalName(s.Stack), nameOf(id))
			s.remove()
			s.equal(s.stacks(), "DELETE_COMPLETE")
		})
	}
}

func TestMistakenImportCreatesNothing(t *testing.T) {
	t.Parallel()
	s := newSubject(t, "mistaken", queue)
	meta.SetExternalName(s.Stack, "another")
	s.create().fails("is not the name, the ARN or the UUID").remove()
	s.equal(s.writes(), "")
}

func TestObserveOnlyWritesNothing(t *testing.T) {
	t.Parallel()
	s := newSubject(t, "observed", broken)
	s.Spec.ManagementPolicies = xp.ManagementPolicies{xp.ManagementActionObserve}
	meta.SetExternalName(s.Stack, s.name())
	s.create().fails("does not exist")
	s.byHand(deploy.Spec{Body: queue})
	s.equal(s.ready().Status.AtProvider.Outputs, map[string]string{"Delay": "0"})
	s.remove()
	s.equal(s.writes(), "Create")
	s.equal(s.stacks(), "CREATE_COMPLETE")
}

func TestObjectMadeAnew(t *testing.T) {
	t.Parallel()
	orphaning := func(annotations map[string]string) *subject {
		s := newSubject(t, "restored", queue)
		s.Spec.DeletionPolicy, s.Annotations = "Orphan", annotations
		return s.create()
	}
	first := orphaning(nil).ready()
	owner := first.Status.AtProvider.TagsAll[provider.OwnerKey]
	first.equal(owner, "default/restored/"+first.UID)
	first.remove()

	// From the manifest alone it is a stranger, from a backup it is not, and an import takes the tag up.
	orphaning(nil).fails("did not create it").remove()
	orphaning(map[string]string{provider.OwnerKey: first.Annotations[provider.OwnerKey]}).ready().remove()
	s := orphaning(map[string]string{meta.AnnotationKeyExternalName: "restored"}).ready()
	s.equal(s.Annotations[provider.OwnerKey], owner)
	s.equal(s.writes(), "Create")
}

func TestDeleteAndRecreateIsANewRequest(t *testing.T) {
	t.Parallel()
	first := newSubject(t, "again", queue).create().ready()
	token := first.Status.Attempt.Token
	first.remove()
	s := newSubject(t, "again", queue).create().ready()
	s.equal(s.Status.Attempt.Token == token, false)
	s.equal(s.stacks(), "DELETE_COMPLETE CREATE_COMPLETE")
}

func TestRolledBackStackIsNotClearedWithoutDelete(t *testing.T) {
	t.Parallel()
	s := newSubject(t, "uncleared", broken)
	s.Spec.DeletionPolicy = "Orphan"
	s.Spec.ForProvider.Parameters = map[string]string{"Password": "hunter2"}
	s.create().fails("the create failed").edit(func() { s.Spec.ForProvider.TemplateBody = queue })
	s.fails("management policies do not allow")
	s.equal(s.writes(), "Create")
}
