package sandbox

import (
	_ "embed"
	"path"
	"slices"

	"github.com/cairn-iac/cairn/internal/catalog"
	"github.com/cairn-iac/cairn/internal/engine"
	"github.com/cairn-iac/cairn/internal/template"
)

const bootstrapStack = "CDKToolkit"

//go:embed bootstrap.yaml
var bootstrapTemplate string

// bootstrap creates CDK's stack in no time, and with no fault.
func (s *Sandbox) bootstrap(r *region) error {
	t, err := s.parse(bootstrapTemplate)
	if err != nil {
		return err
	}
	id, err := s.engine.In(r.name).CreateStack(engine.StackInput{
		Name: bootstrapStack, Template: t, Settings: engine.Settings{Capabilities: engine.AllCapabilities()},
	})
	for _, step := range slices.DeleteFunc(s.engine.Ready(), func(step *engine.Step) bool { return step.StackID != id }) {
		schema, _ := catalog.Schema(step.Type)
		result := engine.Result{PhysicalID: template.TextAt(step.Properties, schema.NameProperty)}
		s.engine.Start(step)
		s.engine.Finish(step, result, nil)
		s.apply(step.Request, result)
	}
	s.remember()
	return err
}

func isBootstrapRole(principal, kind string) bool {
	return matches(path.Base(principal), "cdk-*-"+kind+"-role-*")
}

// bootstrapAllows holds CDK's roles to roughly their real rights. Any other principal may do anything.
func bootstrapAllows(principal, action string) bool {
	switch {
	case action == "sts:GetCallerIdentity":
		return true
	case isBootstrapRole(principal, "deploy"):
		return matches(action, "cloudformation:*", "s3:Get*", "s3:Head*", "s3:List*", "ssm:GetParameter*") && action != "cloudformation:CancelUpdateStack"
	case isBootstrapRole(principal, "file-publishing"):
		return matches(action, "s3:*")
	case isBootstrapRole(principal, "lookup"):
		return matches(action, "*:Describe*", "*:Get*", "*:Head*", "*:List*", "*:Filter*", "*:Validate*")
	}
	return true
}
