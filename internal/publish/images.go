package publish

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/account"
	"github.com/cairn-iac/cairn/internal/assembly"
)

func findCDKAssets(stack *assembly.Stack) (string, error) {
	local, _ := filepath.Abs(filepath.Join(stack.CDK.AppDir, "node_modules", ".bin", "cdk-assets"))
	for _, name := range []string{local, "cdk-assets"} {
		if found, err := exec.LookPath(name); err == nil {
			return found, nil
		}
	}
	return "", fmt.Errorf("stack %s has container images or assets that a command builds, which takes cdk-assets: npm install --save-dev cdk-assets", stack.Name)
}

// runCDKAssets has the user's own cdk-assets build and publish the assets with the given ids, as the caller.
func runCDKAssets(ctx context.Context, caller *account.Account, stack *assembly.Stack, ids []string) error {
	program, err := findCDKAssets(stack)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(id, "-") }) {
		return fmt.Errorf("stack %s has an asset whose id reads as an option", stack.Name)
	}
	for _, manifest := range stack.CDK.AssetManifests {
		args := []string{"--path", manifest}
		if caller.Profile != "" {
			args = append(args, "--profile", caller.Profile)
		}
		cmd := exec.CommandContext(ctx, program, slices.Concat(args, []string{"publish"}, ids)...)
		cmd.Env = append(os.Environ(), "AWS_REGION="+caller.Config.Region)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("cdk-assets: %w\n%s", err, out)
		}
	}
	return nil
}
