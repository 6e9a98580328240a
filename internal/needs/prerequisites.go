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
		case bucketType, "Custom::S3BucketNotifications":
			const does, link = "sends notifications to a destination", "lets S3 reach that destination"
			for arn := range template.Strings(r.Get("NotificationConfiguration")) {
				destination := m.destination(arn)
				need(does, link, slices.Concat(
					m.invokePermissions(destination, "s3."),
					m.Referrers(destination, "AWS::SQS::QueuePolicy", "Queues"),
					m.Referrers(destination, "AWS::SQS::QueueInlinePolicy", "Queue"),
					m.Referrers(destination, "AWS::SNS::TopicPolicy", "Topics"),
					m.Referrers(destination, "AWS::SNS::TopicInlinePolicy", "TopicArn")))
			}
		case "AWS::CloudTrail::Trail":
			need("delivers to a bucket", "lets CloudTrail write there", m.Referrers(m.Bucket(r.Get("S3BucketName")), "AWS::S3::BucketPolicy", "Bucket"))
		case "AWS::ElasticLoadBalancingV2::LoadBalancer":
			for _, bucket := range LogBuckets(r) {
				need("logs to a bucket", "lets the load balancer write there", m.Referrers(m.Bucket(bucket), "AWS::S3::BucketPolicy", "Bucket"))
			}
		case "AWS::Logs::SubscriptionFilter":
			need("sends logs to a function", "lets CloudWatch Logs invoke it", m.invokePermissions(m.destination(r.Get("DestinationArn")), "logs."))
		case "AWS::ElasticLoadBalancingV2::TargetGroup":
			for _, attribute := range m.App.Attributes(r.Get("Targets")) {
				need("registers a function", "lets the load balancer invoke it", m.invokePermissions(attribute.Resource, "elasticloadbalancing."))
			}
		}
	}
}

// destination is the resource that an ARN refers to, or the function that it names as text.
func (m *Model) destination(arn any) *assembly.Resource {
	if r := m.App.Resolve(arn); r != nil || !strings.Contains(template.Text(arn), ":function:") {
		return r
	}
	return m.function(arn)
}

// LogBuckets lists the buckets that a load balancer's enabled logs go to.
func LogBuckets(balancer *assembly.Resource) []any {
	attributes := map[string]any{}
	for _, attribute := range template.Each(balancer.Get("LoadBalancerAttributes")) {
		attributes[template.TextAt(attribute, "Key")] = template.Get(attribute, "Value")
	}
	var buckets []any
	for _, log := range []string{"access_logs", "connection_logs", "health_check_logs"} {
		if template.IsTrue(attributes[log+".s3.enabled"]) {
			buckets = append(buckets, attributes[log+".s3.bucket"])
		}
	}
	return buckets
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
