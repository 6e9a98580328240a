// Package provider embeds the manifests that install cairn-provider, so that tests run under the very same CRDs and RBAC.
package provider

import "embed"

// Manifests holds the folders crds and install.
//
//go:embed crds install
var Manifests embed.FS
