package needs

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/kube/request"
	"github.com/cairn-iac/cairn/internal/template"
)

// anyWork stands for whatever an unknown handler does beyond writing logs and joining its VPC.
const anyWork = "what its handler does"

// policies lists the resources that attach a policy to a role from outside it.
func (m *Model) policies(role *assembly.Resource) []*assembly.Resource {
	return slices.Concat(
		m.Referrers(role, "AWS::IAM::Policy", "Roles"),
		m.Referrers(role, "AWS::IAM::ManagedPolicy", "Roles"),
		m.Referrers(role, "AWS::IAM::RolePolicy", "RoleName"),
	)
}

// grants reports whether a policy document may allow an action.
func grants(document any, action string) bool {
	if template.Opaque(document) {
		return true
	}
	return slices.ContainsFunc(template.Each(template.Get(template.DecodeJSON(document), "Statement")), func(statement any) bool {
		return template.Opaque(statement) || template.TextAt(statement, "Effect") == "Allow" &&
			slices.ContainsFunc(template.Each(template.Get(statement, "Action")), func(pattern any) bool {
				text := strings.ToLower(template.Text(pattern))
				if action == anyWork {
					plumbing := []string{"logs:", "xray:", "networkinterface", "privateipaddresses", "ec2:describesubnets"}
					return !slices.ContainsFunc(plumbing, func(part string) bool { return strings.Contains(text, part) })
				}
				matches, _ := path.Match(text, strings.ToLower(action))
				return matches
			})
	})
}

// bornWith reports whether a role may have a right from the moment it exists.
func (m *Model) bornWith(role *assembly.Resource, action string) bool {
	inline := slices.ContainsFunc(template.Each(role.Get("Policies")), func(policy any) bool {
		return template.Opaque(policy) || grants(template.Get(policy, "PolicyDocument"), action)
	})
	return inline || slices.ContainsFunc(template.Each(role.Get("ManagedPolicyArns")), func(arn any) bool {
		if own := m.find(arn, "AWS::IAM::ManagedPolicy"); own != nil {
			return grants(own.Get("PolicyDocument"), action)
		}
		switch path.Base(template.Text(arn)) {
		case "AWSLambdaBasicExecutionRole", "AWSXRayDaemonWriteAccess", "AWSXrayWriteOnlyAccess":
			return false
		case "AWSLambdaVPCAccessExecutionRole", "AWSLambdaENIManagementAccess":
			return strings.HasPrefix(action, "ec2:")
		case "AmazonEC2ContainerRegistryReadOnly", "AmazonEC2ContainerRegistryPullOnly", "AmazonElasticContainerRegistryPublicReadOnly":
			return strings.HasPrefix(action, "ecr")
		}
		return true
	})
}

// A use is a right that a service exercises while it creates a resource.
type use struct {
	role   any
	action string
}

// needPermissions: naming a role does not order the policies that are attached to it separately.
func (m *Model) needPermissions() {
	type right struct {
		role   *assembly.Resource
		action string
	}
	granting := map[right][]Supply{}
	for _, r := range m.App.Resources {
		for _, use := range m.uses(r) {
			role := m.Role(use.role)
			if role == nil || use.action == "" {
				continue
			}
			key := right{role, use.action}
			if _, done := granting[key]; !done {
				granting[key] = nil
				for _, policy := range m.policies(role) {
					if grants(policy.Get("PolicyDocument"), use.action) && !m.bornWith(role, use.action) {
						granting[key] = append(granting[key], supplies("grants that", policy)...)
					}
				}
			}
			m.need(Need{
				Kind: Permission, Phase: finding.Create, Who: Party{r, "uses role " + role.Name() + " at once, for " + use.action},
				AnyOf: granting[key], Reversed: Unrelated, Worst: finding.Warning,
			})
		}
	}
}

func (m *Model) uses(r *assembly.Resource) []use {
	switch r.Type {
	case "AWS::Lambda::EventSourceMapping":
		if function := m.function(r.Get("FunctionName")); function != nil {
			return m.polls(function.Get("Role"), r.Get("EventSourceArn"))
		}
	case functionType:
		uses := []use{{r.Get("Role"), m.actionOn(r.Get("DeadLetterConfig", "TargetArn"), "sqs:SendMessage", "sns:Publish")}}
		if r.Get("VpcConfig", "SubnetIds") != nil {
			uses = append(uses, use{r.Get("Role"), "ec2:CreateNetworkInterface"})
		}
		return uses
	case "AWS::Logs::SubscriptionFilter", "AWS::Logs::Destination":
		return []use{{r.Get("RoleArn"), m.actionOn(r.Text("DestinationArn")+r.Text("TargetArn"), "kinesis:PutRecord", "firehose:PutRecord")}}
	case "AWS::Pipes::Pipe":
		return m.polls(r.Get("RoleArn"), r.Get("Source"))
	case "AWS::CloudTrail::Trail":
		return []use{{r.Get("CloudWatchLogsRoleArn"), "logs:PutLogEvents"}}
	case "AWS::StepFunctions::StateMachine":
		if level := r.Text("LoggingConfiguration", "Level"); level != "" && level != "OFF" {
			return []use{{r.Get("RoleArn"), "logs:CreateLogDelivery"}}
		}
	case "AWS::KinesisFirehose::DeliveryStream":
		uses := []use{{r.Get("KinesisStreamSourceConfiguration", "RoleARN"), "kinesis:DescribeStream"}}
		for _, name := range slices.Sorted(maps.Keys(r.Properties)) {
			if strings.HasSuffix(name, "DestinationConfiguration") {
				uses = append(uses, use{r.Get(name, "RoleARN"), "s3:PutObject"})
			}
		}
		return uses
	case "AWS::CodeBuild::Project":
		if r.Get("VpcConfig") != nil {
			return []use{{r.Get("ServiceRole"), "ec2:DescribeSecurityGroups"}}
		}
	}
	if template.IsCustom(r.Type) {
		return m.handlerUses(r)
	}
	return nil
}

// polls is the use of a role to read a queue or a stream. Where the source's ARN is not known, a statement that names it tells its service.
func (m *Model) polls(role, source any) []use {
	actions := []string{"sqs:ReceiveMessage", "kinesis:GetRecords", "dynamodb:GetRecords"}
	if action := m.actionOn(source, actions...); action != "" || !template.Opaque(source) {
		return []use{{role, action}}
	}
	for _, policy := range m.policies(m.Role(role)) {
		for _, statement := range template.Each(policy.Get("PolicyDocument", "Statement")) {
			i := slices.IndexFunc(actions, func(action string) bool { return grants(map[string]any{"Statement": statement}, action) })
			if i >= 0 && slices.Contains(template.Each(template.Get(statement, "Resource")), source) {
				return []use{{role, actions[i]}}
			}
		}
	}
	return nil
}

// SDKCall reads a call of CDK's AwsCustomResource, in the spelling of either SDK version. The service is in lower case, without hyphens.
func SDKCall(call any) (service, action string) {
	if call == nil {
		return "", ""
	}
	plain := strings.NewReplacer("@aws-sdk/client-", "", "-", "", "serviceprovider", "provider")
	return plain.Replace(strings.ToLower(template.TextAt(call, "service"))), strings.TrimSuffix(template.TextAt(call, "action"), "Command")
}

func (m *Model) handlerUses(r *assembly.Resource) []use {
	switch r.Type {
	case cdkClusterType:
		return []use{{r.Get("AssumeRoleArn"), "eks:CreateCluster"}}
	case cdkProfileType:
		return []use{{r.Get("AssumeRoleArn"), "eks:CreateFargateProfile"}}
	}
	p := m.ProviderOf(r)
	if p == nil {
		return nil
	}
	action := anyWork
	if service, call := SDKCall(template.DecodeJSON(r.Get("Create"))); call != "" {
		action = service + ":" + call
	} else if request.Is(r.Type) {
		action = "eks:DescribeCluster"
	}
	uses := []use{{p.Handler.Get("Role"), action}}
	if p.Framework {
		uses = append(uses, use{p.Responder.Get("Role"), "lambda:InvokeFunction"})
	}
	return uses
}

// actionOn picks the action that belongs to the service of an ARN, and is empty if none does.
func (m *Model) actionOn(arn any, actions ...string) string {
	service := template.Text(arn)
	if r := m.App.Resolve(arn); r != nil && !strings.HasPrefix(service, "arn:") {
		service = strings.ToLower(strings.Replace(r.Type, "KinesisFirehose", "Firehose", 1))
	}
	for _, action := range actions {
		if prefix, _, _ := strings.Cut(action, ":"); strings.Contains(service, ":"+prefix+":") {
			return action
		}
	}
	return ""
}
