package kube

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"

	helmrelease "helm.sh/helm/v4/pkg/release"
	"helm.sh/helm/v4/pkg/release/common"
	release "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage/driver"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

// records keeps releases in Secrets, in Helm's format, for one operation. A record holds the
// whole chart and manifest. Helm's own driver compresses that as hard as it can at every
// write, and unpacks it at every read, which is half the time that a large chart takes.
type records struct {
	*driver.Secrets
	secrets corev1client.SecretInterface
	// send begins a write whose answer does not repeat the record.
	send func(verb string) *rest.Request
	// answers holds what each selector has found since the last write. An upgrade asks for its history three times.
	answers map[string][]*release.Release
	// last is the record that was last written.
	last summary
}

// A summary is what others go by in a record.
type summary struct {
	key, applyMethod string
	status           common.Status
}

func summarize(key string, releaser helmrelease.Releaser) summary {
	rel, ok := releaser.(*release.Release)
	if !ok {
		return summary{}
	}
	return summary{key, rel.ApplyMethod, rel.Info.Status}
}

// appliesServerSide tells of the revision in hand, which Helm records before it changes any object.
func (r *records) appliesServerSide() bool {
	return r.last.applyMethod == string(release.ApplyMethodServerSideApply)
}

func newRecords(config *rest.Config, namespace string) (*records, error) {
	config = rest.CopyConfig(config)
	config.ContentType = runtime.ContentTypeProtobuf
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	r := &records{Secrets: driver.NewSecrets(core.Secrets(namespace)), secrets: core.Secrets(namespace), answers: map[string][]*release.Release{}}
	r.send = func(verb string) *rest.Request {
		return core.RESTClient().Verb(verb).Namespace(namespace).Resource("secrets").SetHeader("Accept", metadataOnly)
	}
	r.SetLogger(slog.DiscardHandler)
	return r, nil
}

// forget makes the next query ask the server.
func (r *records) forget() { clear(r.answers) }

func (r *records) Create(key string, rel helmrelease.Releaser) error {
	return r.write(key, rel, r.create)
}

// Update leaves out the write before each hook of an install or upgrade. The one that ends it says how they all went.
func (r *records) Update(key string, rel helmrelease.Releaser) error {
	underWay := r.last.status == common.StatusPendingInstall || r.last.status == common.StatusPendingUpgrade
	if underWay && r.last == summarize(key, rel) {
		return nil
	}
	return r.write(key, rel, r.update)
}

func (r *records) write(key string, rel helmrelease.Releaser, store func(string, helmrelease.Releaser) error) error {
	if leftPacked(rel) {
		return fmt.Errorf("the record %s was not read, and would be lost", key)
	}
	r.forget()
	r.last = summary{}
	err := store(key, rel)
	if err == nil {
		r.last = summarize(key, rel)
	}
	return err
}

func (r *records) create(key string, rel helmrelease.Releaser) error {
	secret, fits := pack(key, rel, "createdAt")
	if !fits {
		return r.Secrets.Create(key, rel)
	}
	err := r.send(http.MethodPost).Body(secret).Do(context.Background()).Error()
	if apierrors.IsAlreadyExists(err) {
		return driver.ErrReleaseExists
	}
	return explain("create: failed to create", err)
}

func (r *records) update(key string, rel helmrelease.Releaser) error {
	secret, fits := pack(key, rel, "modifiedAt")
	if !fits {
		return r.Secrets.Update(key, rel)
	}
	err := r.send(http.MethodPut).Name(key).Body(secret).Do(context.Background()).Error()
	return explain("update: failed to update", err)
}

// Delete does not read the release to return it, since Helm's actions never look.
func (r *records) Delete(key string) (helmrelease.Releaser, error) {
	r.forget()
	err := r.secrets.Delete(context.Background(), key, metav1.DeleteOptions{})
	if apierrors.IsNotFound(err) {
		err = driver.ErrReleaseNotFound
	}
	return nil, err
}

func (r *records) Query(having map[string]string) ([]helmrelease.Releaser, error) {
	selector, err := labels.ValidatedSelectorFromSet(having)
	if err != nil {
		return nil, err
	}
	read, asked := r.answers[selector.String()]
	if !asked {
		list, err := r.secrets.List(context.Background(), metav1.ListOptions{LabelSelector: selector.String()})
		if err != nil {
			return nil, explain("query: failed to query with labels", err)
		}
		read = unpackHistory(list.Items)
		r.answers[selector.String()] = read
	}
	if len(read) == 0 {
		return nil, driver.ErrReleaseNotFound
	}
	if slices.Contains(read, nil) {
		return r.Secrets.Query(having) // Helm knows what to make of it.
	}
	var found []helmrelease.Releaser
	for _, rel := range read {
		found = append(found, fresh(rel))
	}
	return found, nil
}

// fresh copies what Helm changes in a release, and shares the rest.
func fresh(rel *release.Release) *release.Release {
	out := *rel
	out.Info, out.Labels, out.Hooks = new(*rel.Info), maps.Clone(rel.Labels), slices.Clone(rel.Hooks)
	for i, hook := range out.Hooks {
		out.Hooks[i] = new(*hook)
	}
	return &out
}

func explain(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}
