// Command cairn-provider is a Crossplane provider for CloudFormation stacks.
package main

import (
	"os"

	"github.com/cairn-iac/cairn/internal/provider"
)

func main() { os.Exit(provider.Main()) }
