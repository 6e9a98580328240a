package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/template"
)

// leftovers: a load balancer made from inside the cluster is unknown to the stack, and can outlive its controller.
func leftovers(p *pass) {
	for _, c := range p.Model.Clusters {
		vpc := p.Model.VPCOf(c.Setting("ResourcesVpcConfig", "SubnetIds"))
		blocks := vpc != nil && !vpc.Retained()
		seen := map[*needs.Unit]bool{}
		for _, controlled := range c.Controlled {
			owner := controlled.Owner
			controllerGoes := slices.ContainsFunc(controlled.Controllers, func(u *needs.Unit) bool { return !u.Preserved() }) ||
				c.Resource != nil && !c.Resource.Retained() && !c.AutoMode
			if controlled.Control.Makes != "load balancer" || seen[owner] || !controllerGoes {
				continue
			}
			seen[owner] = true
			f := finding.Finding{
				Rule: "controller-leftovers-block-delete", Severity: finding.Warning, Phase: finding.Destroy,
				Headline: "destroy can fail: a load balancer outlives its controller",
			}
			switch {
			case owner.Retained() && blocks:
				f.Message, f.Fix = "The resource is retained, so nothing deletes its load balancer.", "do not retain "+owner.Name()
			case owner.Chart != nil && !owner.Chart.Wait && !owner.Retained():
				f.Message = "Without Wait the uninstall returns at once, and the controller can be removed while it is still cleaning up."
				f.Fix, f.Repairs = fmt.Sprintf("set %s: true on %s", spelled(owner.Resource, "Wait"), owner.Name()), setProperty(owner.Resource, "Wait", true)
			default:
				continue
			}
			if blocks {
				f.Message += " The load balancer and its security groups then keep the VPC from being deleted."
			} else {
				f.Severity, f.Headline = finding.Note, "destroy can leak a load balancer"
				f.Message += " The VPC is not deleted with the app, so nothing fails, but the load balancer keeps billing."
			}
			parties := []needs.Party{party(owner.Resource, "owns "+strings.TrimSuffix(controlled.Object.String(), "/")+", which has a load balancer")}
			for _, controller := range controlled.Controllers {
				parties = append(parties, party(controller.Resource, "runs the controller that deletes it"))
			}
			p.report(f, parties...)
		}
	}
}

// storeWriters lists, for each type that fills a bucket or a repository by itself, the properties that name it.
func storeWriters() map[string][]string {
	return map[string][]string{
		"AWS::S3::Bucket":                           {"LoggingConfiguration"},
		"AWS::CloudTrail::Trail":                    {"S3BucketName"},
		"AWS::Config::DeliveryChannel":              {"S3BucketName"},
		"AWS::EC2::FlowLog":                         {"LogDestination"},
		"AWS::ElasticLoadBalancingV2::LoadBalancer": {"LoadBalancerAttributes"},
		"AWS::ElasticLoadBalancing::LoadBalancer":   {"AccessLoggingPolicy"},
		"AWS::CloudFront::Distribution":             {"DistributionConfig.Logging"},
		"AWS::CodePipeline::Pipeline":               {"ArtifactStore", "ArtifactStores"},
		"AWS::CodeBuild::Project":                   {"Artifacts"},
		"AWS::KinesisFirehose::DeliveryStream":      {"S3DestinationConfiguration", "ExtendedS3DestinationConfiguration"},
		"Custom::CDKBucketDeployment":               {"DestinationBucketName"},
	}
}

// nonEmptyStores: a bucket or a repository can be deleted only when it is empty.
func nonEmptyStores(p *pass) {
	properties := storeWriters()
	writers, emptied := map[*assembly.Resource][]needs.Party{}, map[*assembly.Resource]bool{}
	for _, r := range p.app.Resources {
		_, writes := properties[r.Type]
		if template.IsCustom(r.Type) && !writes || r.Text("RetainOnDelete") == "false" || strings.Contains(r.Type, "DeleteBucketContents") {
			// Any handler that is given the store may be there to empty it.
			for _, attribute := range p.app.Attributes(r.Properties) {
				emptied[attribute.Resource] = true
			}
		}
		for _, path := range properties[r.Type] {
			for _, attribute := range p.app.Attributes(template.At(r.Properties, path)) {
				writers[attribute.Resource] = append(writers[attribute.Resource], party(r, "writes to it"))
			}
		}
		if r.Type == "AWS::CodeBuild::Project" && template.IsTrue(r.Get("Environment", "PrivilegedMode")) {
			for _, attribute := range p.app.Attributes(r.Get("Environment", "EnvironmentVariables")) {
				if attribute.Resource.Type == "AWS::ECR::Repository" {
					writers[attribute.Resource] = append(writers[attribute.Resource], party(r, "builds images for it"))
				}
			}
		}
	}
	for _, store := range p.Model.OfType("AWS::S3::Bucket", "AWS::ECR::Repository") {
		if len(writers[store]) == 0 || store.DeletionPolicy != "Delete" || store.Retained() || emptied[store] || store.Get("EmptyOnDelete") != nil && store.Text("EmptyOnDelete") != "false" {
			continue
		}
		p.report(finding.Finding{
			Rule: "non-empty-store", Severity: finding.Warning, Phase: finding.Destroy,
			Headline: "destroy can fail: a store that gets written to is deleted, and nothing empties it",
			Message:  "Once it holds anything, AWS refuses to delete it and the stack ends DELETE_FAILED.",
			Fix:      "retain " + store.Name() + ", or empty it on delete (autoDeleteObjects for a CDK bucket, EmptyOnDelete for a repository)",
		}, append([]needs.Party{party(store, "is deleted with the stack")}, writers[store]...)...)
	}
}

// protectedInstances: an Auto Scaling group cannot be deleted while ECS protects its instances from scale-in.
func protectedInstances(p *pass) {
	drained := map[*assembly.Resource]bool{}
	for _, provider := range p.Model.Providers {
		for _, r := range provider.Resources {
			for _, attribute := range p.app.Attributes(r.Properties) {
				drained[attribute.Resource] = true
			}
		}
	}
	for _, provider := range p.Model.OfType("AWS::ECS::CapacityProvider") {
		group := p.app.Resolve(provider.Get("AutoScalingGroupProvider", "AutoScalingGroupArn"))
		if group == nil || group.Retained() || drained[group] || provider.Text("AutoScalingGroupProvider", "ManagedTerminationProtection") != "ENABLED" {
			continue
		}
		p.report(finding.Finding{
			Rule: string(needs.Capacity), Severity: finding.Warning, Phase: finding.Destroy,
			Headline: "destroy can hang: instances stay protected after their capacity provider is gone",
			Message:  "Only ECS lifts that protection. The group cannot scale to zero, and its delete waits until it times out.",
			Fix:      "turn managed termination protection off and rely on managed draining, or force-delete the group from a custom resource",
		}, party(provider, "protects instances from scale-in"), party(group, "waits for them to end"))
	}
}
