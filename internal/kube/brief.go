package kube

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/rest"
)

// metadataOnly asks for an object's metadata alone. A definition's schemas are slow
// to send and to read, and Helm needs more than the metadata only to patch client-side.
const metadataOnly = runtime.ContentTypeJSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + runtime.ContentTypeJSON

// brief returns a client whose answers hold only metadata.
func brief(client resource.RESTClient) resource.RESTClient { return accepting(client, metadataOnly) }

// whole undoes brief.
func whole(client resource.RESTClient) resource.RESTClient {
	return accepting(client, runtime.ContentTypeJSON)
}

func accepting(client resource.RESTClient, types string) resource.RESTClient {
	return resource.NewClientWithOptions(client, func(r *rest.Request) { r.SetHeader("Accept", types) })
}
