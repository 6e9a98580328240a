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
			made := controlled.Control.Makes
			if made != "load balancer" && (made != "instance" || !owner.Retained()) || seen[owner] || !controllerGoes {
				continue
			}
			seen[owner] = true
			f := finding.Finding{
				Rule: "controller-leftovers-block-delete", Severity: finding.Warning, Phase: finding.Destroy,
				Headline: "destroy can fail: " + made + "s outlive their controller",
			}
			switch {
			case owner.Retained() && blocks:
				f.Message, f.Fix = "The resource is retained, so nothing deletes its "+made+"s.", "do not retain "+owner.Name()
			case owner.Chart != nil && !owner.Chart.Wait && !owner.Retained():
				f.Message = "Without Wait the uninstall returns at once, and the controller can be removed while it is still cleaning up."
				f.Fix, f.Repairs = fmt.Sprintf("set %s: true on %s", spelled(owner.Resource, "Wait"), owner.Name()), setProperty(owner.Resource, "Wait", true)
			default:
				continue
			}
			if blocks {
				f.Message += " What is left, with its security groups, then keeps the VPC from being deleted."
			} else {
				f.Severity, f.Headline = finding.Note, "destroy can leak a load balancer"
				f.Message += " The VPC is not deleted with the app, so nothing fails, but the load balancer keeps billing."
			}
			parties := []needs.Party{party(owner.Resource, "owns "+strings.TrimSuffix(controlled.Object.String(), "/")+", for which "+made+"s are made")}
			for _, controller := range controlled.Controllers {
				parties = append(parties, party(controller.Resource, "runs the controller that deletes them"))
			}
			p.report(f, parties...)
		}
	}
}

// protectedInstances: an Auto Scaling group cannot be deleted while ECS protects its instances from scale-in.
func protectedInstances(p *pass) {
	drained := map[*assembly.Resource]bool{}
	for _, r := range p.app.Resources {
		if template.IsCustom(r.Type) {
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
		severity := finding.Warning
		if provider.Text("AutoScalingGroupProvider", "ManagedDraining") == "ENABLED" {
			severity = finding.Note // Whether draining also lifts the protection is not documented.
		}
		p.report(finding.Finding{
			Rule: string(needs.Capacity), Severity: severity, Phase: finding.Destroy,
			Headline: "destroy can hang: instances stay protected after their capacity provider is gone",
			Message:  "Only ECS lifts that protection. The group cannot scale to zero, and its delete waits until it times out.",
			Fix:      "turn managed termination protection off and rely on managed draining, or force-delete the group from a custom resource",
		}, party(provider, "protects instances from scale-in"), party(group, "waits for them to end"))
	}
}
