package needs

import (
	"slices"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/template"
)

const attachmentType = "AWS::EC2::VPCGatewayAttachment"

func (m *Model) attachments(gateway *assembly.Resource) []*assembly.Resource {
	return slices.Concat(m.Referrers(gateway, attachmentType, "InternetGatewayId"), m.Referrers(gateway, attachmentType, "VpnGatewayId"))
}

// transitAttachments lists what attaches the transit gateway that a route names to the route's VPC.
func (m *Model) transitAttachments(route *assembly.Resource) []*assembly.Resource {
	table := m.App.Resolve(route.Get("RouteTableId"))
	if table == nil || route.Get("TransitGatewayId") == nil {
		return nil
	}
	return slices.DeleteFunc(m.OfType("AWS::EC2::TransitGatewayAttachment", "AWS::EC2::TransitGatewayVpcAttachment"), func(r *assembly.Resource) bool {
		return !m.Same(r.Get("TransitGatewayId"), route.Get("TransitGatewayId")) || !m.Same(r.Get("VpcId"), table.Get("VpcId"))
	})
}

// VPCOf returns the App's VPC that holds the first subnet mentioned in a value, or nil.
func (m *Model) VPCOf(subnets any) *assembly.Resource {
	for _, attribute := range m.App.Attributes(subnets) {
		if attribute.Resource.Type == subnetType {
			return m.find(attribute.Resource.Get("VpcId"), vpcType)
		}
	}
	return nil
}

// needAttachments: naming a gateway or a subnet does not order the gateway's attachment to the VPC.
func (m *Model) needAttachments() {
	need := func(r *assembly.Resource, does string, attachments []*assembly.Resource) {
		m.need(Need{Kind: Attachment, Phase: finding.Create, Who: Party{r, does}, AnyOf: supplies("attaches the gateway to the VPC", attachments...)})
	}
	toInternet := func(subnets ...any) []*assembly.Resource {
		return slices.DeleteFunc(slices.Clone(m.Referrers(m.VPCOf(subnets), attachmentType, "VpcId")), func(r *assembly.Resource) bool {
			return r.Get("InternetGatewayId") == nil
		})
	}
	for _, r := range m.App.Resources {
		switch r.Type {
		case "AWS::EC2::Route":
			need(r, "routes to the gateway", m.attachments(m.App.Resolve(r.Get("GatewayId"))))
			need(r, "routes to the transit gateway", m.transitAttachments(r))
		case "AWS::EC2::VPNGatewayRoutePropagation":
			need(r, "takes routes from the gateway", m.attachments(m.App.Resolve(r.Get("VpnGatewayId"))))
		case "AWS::EC2::NatGateway":
			if kind := r.Text("ConnectivityType"); kind == "" || kind == "public" {
				need(r, "is a public NAT gateway", toInternet(r.Get("SubnetId")))
			}
		case "AWS::ElasticLoadBalancingV2::LoadBalancer", "AWS::ElasticLoadBalancing::LoadBalancer":
			if scheme := r.Text("Scheme"); (scheme == "" || scheme == "internet-facing") && r.Text("Type") != "gateway" && template.Known(r.Get("Type")) {
				need(r, "is an internet-facing load balancer", toInternet(r.Get("Subnets"), r.Get("SubnetMappings")))
			}
		}
	}
}
