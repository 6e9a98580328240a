// Package provider embeds the manifests that install cairn-provider, so that its image and its tests have the very same CRDs and RBAC.
package provider

import "embed"

// Manifests holds the folders crds and install, and crossplane.yaml, which describes the package.
//
//go:embed crds install crossplane.yaml
var Manifests embed.FS
