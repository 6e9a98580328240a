// Package rehearse runs an app's life on this machine, in the least forgiving
// orders that its declared graph allows, and reports what broke or leaked.
package rehearse

import (
	"context"
	"errors"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/catalog"
	"github.com/cairn-iac/cairn/internal/chart"
	"github.com/cairn-iac/cairn/internal/finding"
)

// Options configure a rehearsal. The zero value is usable.
type Options struct {
	// Charts finds Helm charts. The default has the app's assets and the cache.
	Charts *chart.Store
	// Catalog says what add-ons and controllers do. The default is the built-in one.
	Catalog *catalog.Catalog
	// Progress, if set, is told what is happening, one short line at a time.
	Progress func(string)
}

// Run creates and destroys an app. An error means that the rehearsal itself could not go on.
func Run(context.Context, *assembly.App, Options) (finding.Result, error) {
	return finding.Result{}, errors.ErrUnsupported
}
