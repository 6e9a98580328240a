package kube

import (
	"bytes"
	"encoding/base64"
	"maps"
	"strconv"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/compress/gzip"
	helmrelease "helm.sh/helm/v4/pkg/release"
	"helm.sh/helm/v4/pkg/release/common"
	release "helm.sh/helm/v4/pkg/release/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// pack returns the Secret for a release, with the time under a label. One that does
// not fit may still do so when Helm compresses it.
func pack(key string, releaser helmrelease.Releaser, stamp string) (_ *corev1.Secret, fits bool) {
	rel, ok := releaser.(*release.Release)
	if !ok {
		return nil, false
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if json.NewEncoder(zipper).Encode(rel) != nil || zipper.Close() != nil {
		return nil, false
	}
	text := base64.StdEncoding.AppendEncode(nil, packed.Bytes())
	marks := labels.Merge(labels.Set{stamp: strconv.FormatInt(time.Now().Unix(), 10)}, rel.Labels)
	maps.Copy(marks, labels.Set{"name": rel.Name, "owner": "helm", "status": rel.Info.Status.String(), "version": strconv.Itoa(rel.Version)})
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: key, Labels: marks}, Type: "helm.sh/release.v1", Data: map[string][]byte{"release": text},
	}, len(text) <= corev1.MaxSecretSize
}

// unpackHistory unpacks the newest revision and those that are deployed. Helm only counts and
// deletes the others, unless the newest has failed and it may be choosing one to roll back to.
func unpackHistory(secrets []corev1.Secret) []*release.Release {
	version := func(secret corev1.Secret) int {
		n, _ := strconv.Atoi(secret.Labels["version"])
		return n
	}
	var newest corev1.Secret
	for _, secret := range secrets {
		if version(secret) > version(newest) {
			newest = secret
		}
	}
	failed := newest.Labels["status"] == common.StatusFailed.String()
	return together(secrets, func(secret corev1.Secret) *release.Release {
		n, status := version(secret), common.Status(secret.Labels["status"])
		if failed || n == 0 || n == version(newest) || status == common.StatusDeployed {
			return unpack(secret)
		}
		return &release.Release{Name: secret.Labels["name"], Namespace: secret.Namespace, Version: n, Info: &release.Info{Status: status}}
	})
}

func leftPacked(releaser helmrelease.Releaser) bool {
	rel, ok := releaser.(*release.Release)
	return ok && rel.Chart == nil && rel.Manifest == ""
}

// unpack returns nil for a record that is not as Helm writes them.
func unpack(secret corev1.Secret) *release.Release {
	rel := &release.Release{Labels: secret.Labels}
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(secret.Data["release"])))
	if err != nil || json.NewDecoder(text).Decode(rel) != nil || rel.Info == nil {
		return nil
	}
	return rel
}
