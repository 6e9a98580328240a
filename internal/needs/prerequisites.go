package needs

import (
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/template"
)

// needPrerequisites: some services check, at creation, a link that a sibling resource makes.
func (m *Model) needPrerequisites() {
	for _, r := range m.App.Resources {
		need := func(does, link string, links []*assembly.Resource) {
			m.need(Need{Kind: Prerequisite, Phase: finding.Create, Who: Party{r, does}, AnyOf: supplies(link, links...), Cause: r, Worst: finding.Warning})
		}
		switch r.Type {
		case "AWS::ECS::Service":
			for _, balancer := range template.Each(r.Get("LoadBalancers")) {
				group := m.App.Resolve(template.Get(balancer, "TargetGroupArn"))
				need("registers with a target group", "ties that group to a load balancer", slices.Concat(
					m.Referrers(group, "AWS::ElasticLoadBalancingV2::Listener", "DefaultActions"),
					m.Referrers(group, "AWS::ElasticLoadBalancingV2::ListenerRule", "Actions")))
			}
			m.needCapacity(r)
		case "AWS::ApiGateway::Deployment":
			if api := m.App.Resolve(r.Get("RestApiId")); api != nil && !hasBody(api) {
				need("deploys an API", "is a method of that API", m.Referrers(api, "AWS::ApiGateway::Method", "RestApiId"))
			}
		case "AWS::ApiGatewayV2::Deployment":
			if api := m.App.Resolve(r.Get("ApiId")); api != nil && !hasBody(api) {
				need("deploys an API", "is a route of that API", m.Referrers(api, "AWS::ApiGatewayV2::Route", "ApiId"))
			}
		case "AWS::S3::Bucket":
			const does, link = "sends notifications to a destination", "lets S3 reach that destination"
			for _, attribute := range m.App.Attributes(r.Get("NotificationConfiguration")) {
				need(does, link, slices.Concat(
					m.invokePermissions(attribute.Resource, "s3."),
					m.Referrers(attribute.Resource, "AWS::SQS::QueuePolicy", "Queues"),
					m.Referrers(attribute.Resource, "AWS::SNS::TopicPolicy", "Topics")))
			}
		case "AWS::Logs::SubscriptionFilter":
			need("sends logs to a function", "lets CloudWatch Logs invoke it", m.invokePermissions(m.App.Resolve(r.Get("DestinationArn")), "logs."))
		case "AWS::ElasticLoadBalancingV2::TargetGroup":
			for _, attribute := range m.App.Attributes(r.Get("Targets")) {
				need("registers a function", "lets the load balancer invoke it", m.invokePermissions(attribute.Resource, "elasticloadbalancing."))
			}
		}
	}
}

func hasBody(api *assembly.Resource) bool {
	return api.Get("Body") != nil || api.Get("BodyS3Location") != nil || api.Get("Target") != nil || api.Get("CloneFrom") != nil ||
		strings.HasPrefix(api.Type, "AWS::Serverless::")
}

func (m *Model) invokePermissions(function *assembly.Resource, service string) []*assembly.Resource {
	return slices.DeleteFunc(slices.Clone(m.Referrers(function, "AWS::Lambda::Permission", "FunctionName")), func(permission *assembly.Resource) bool {
		return !strings.HasPrefix(permission.Text("Principal"), service)
	})
}

// needCapacity: a capacity provider cannot leave its cluster while a service uses it.
func (m *Model) needCapacity(service *assembly.Resource) {
	if service.Get("LaunchType") != nil {
		return
	}
	onInstances := func(strategy any) bool {
		return slices.ContainsFunc(template.Each(strategy), func(item any) bool { return !strings.HasPrefix(template.TextAt(item, "CapacityProvider"), "FARGATE") })
	}
	cluster := m.App.Resolve(service.Get("Cluster"))
	for _, association := range m.Referrers(cluster, "AWS::ECS::ClusterCapacityProviderAssociations", "Cluster") {
		strategy := service.Get("CapacityProviderStrategy")
		if strategy == nil {
			strategy = association.Get("DefaultCapacityProviderStrategy")
		}
		if onInstances(strategy) {
			m.need(Need{
				Kind: Capacity, Phase: finding.Destroy, Who: Party{service, "runs on a capacity provider"},
				AnyOf: supplies("ties that provider to the cluster", association),
			})
		}
	}
}
