package kube

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/rest"
)

// metadataOnly asks the server to answer with an object's metadata, if it can. That is all that
// Helm looks at, except to patch client-side, and a definition's schemas are slow to send and to read.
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
