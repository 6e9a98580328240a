// Command cairn makes CloudFormation and CDK stacks go up, change and come down the first time.
package main

import (
	"os"

	"github.com/cairn-iac/cairn/internal/cli"
	_ "github.com/cairn-iac/cairn/internal/startup/heap"
	_ "github.com/cairn-iac/cairn/internal/startup/messages"
)

func main() { os.Exit(cli.Main()) }
