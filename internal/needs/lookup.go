package needs

import (
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/template"
)

// Resource types that the package looks for in several places.
const (
	functionType    = "AWS::Lambda::Function"
	samFunctionType = "AWS::Serverless::Function"
	roleType        = "AWS::IAM::Role"
	subnetType      = "AWS::EC2::Subnet"
	vpcType         = "AWS::EC2::VPC"
	groupType       = "AWS::AutoScaling::AutoScalingGroup"
	bucketType      = "AWS::S3::Bucket"
	addonType       = "AWS::EKS::Addon"
	cdkClusterType  = "Custom::AWSCDK-EKS-Cluster"
	cdkProfileType  = "Custom::AWSCDK-EKS-FargateProfile"
)

// name is a physical name that a template fixes, by which other resources can refer to one as plain text.
type name struct{ resourceType, text string }

func (m *Model) index() {
	for _, r := range m.App.Resources {
		m.byType[r.Type] = append(m.byType[r.Type], r)
		var text string
		switch r.Type {
		case roleType:
			text = r.Text("RoleName")
		case functionType, samFunctionType:
			text = r.Text("FunctionName")
		case bucketType:
			text = r.Text("BucketName")
		}
		if text != "" {
			m.named[name{r.Type, text}] = r
		}
	}
}

// find returns the resource of one of the given types that a value refers to, by reference, name or ARN.
func (m *Model) find(value any, types ...string) *assembly.Resource {
	if r := m.App.Resolve(value); r != nil && slices.Contains(types, r.Type) {
		return r
	}
	text := template.Text(value)
	for _, t := range types {
		for _, candidate := range []string{text, text[strings.LastIndexByte(text, '/')+1:], afterLast(text, ":function:")} {
			if r := m.named[name{t, candidate}]; r != nil {
				return r
			}
		}
	}
	return nil
}

func afterLast(text, separator string) string {
	parts := strings.Split(text, separator)
	return parts[len(parts)-1]
}

// Role returns the role of the App that a value refers to, or nil.
func (m *Model) Role(value any) *assembly.Resource { return m.find(value, roleType) }

// Bucket returns the bucket of the App that a value refers to by reference, name, ARN, URL or domain name, or nil.
func (m *Model) Bucket(value any) *assembly.Resource {
	if bucket := m.App.Resolve(value); bucket != nil && bucket.Type == bucketType {
		return bucket
	}
	text, _, _ := strings.Cut(afterLast(strings.TrimPrefix(template.Text(value), "s3://"), ":s3:::"), "/")
	text, _, _ = strings.Cut(text, ".s3.")
	return m.named[name{bucketType, text}]
}

// function follows aliases and versions to the function that a value refers to.
func (m *Model) function(value any) *assembly.Resource {
	if pointer := m.find(value, "AWS::Lambda::Alias", "AWS::Lambda::Version"); pointer != nil {
		value = pointer.Get("FunctionName")
	}
	return m.find(value, functionType, samFunctionType)
}

// Same reports whether two values certainly denote one thing.
func (m *Model) Same(a, b any) bool {
	if role := m.Role(a); role != nil {
		return role == m.Role(b)
	}
	return template.Text(a) != "" && template.Text(a) == template.Text(b)
}

type referrersKey struct{ resourceType, property string }

// Referrers lists the resources of a type whose property refers to target anywhere within it.
func (m *Model) Referrers(target *assembly.Resource, resourceType, property string) []*assembly.Resource {
	key := referrersKey{resourceType, property}
	index, built := m.referrers[key]
	if !built {
		index = map[*assembly.Resource][]*assembly.Resource{}
		for _, r := range m.byType[resourceType] {
			add := func(to *assembly.Resource) {
				if list := index[to]; to != nil && (len(list) == 0 || list[len(list)-1] != r) {
					index[to] = append(list, r)
				}
			}
			for _, attribute := range m.App.Attributes(r.Get(property)) {
				add(attribute.Resource)
			}
			for _, item := range template.Each(r.Get(property)) {
				add(m.find(item, roleType, functionType, samFunctionType))
			}
		}
		m.referrers[key] = index
	}
	return index[target]
}

// setting reads a property of an EKS cluster or Fargate profile, of AWS's own type or CDK's.
func setting(r *assembly.Resource, keys ...string) any {
	return template.Setting(r.Type, r.Properties, keys...)
}
