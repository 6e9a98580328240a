package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/kube/request"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/template"
)

// oneWayVersion is where a type keeps a version that cannot go back.
func oneWayVersion(resourceType string) []string {
	return map[string][]string{
		"AWS::EKS::Cluster":                  {"Version"},
		"Custom::AWSCDK-EKS-Cluster":         {"Config", "version"},
		"AWS::RDS::DBInstance":               {"EngineVersion"},
		"AWS::RDS::DBCluster":                {"EngineVersion"},
		"AWS::DocDB::DBCluster":              {"EngineVersion"},
		"AWS::Neptune::DBCluster":            {"EngineVersion"},
		"AWS::ElastiCache::ReplicationGroup": {"EngineVersion"},
		"AWS::OpenSearchService::Domain":     {"EngineVersion"},
		"AWS::RDS::GlobalCluster":            {"EngineVersion"},
		"AWS::ElastiCache::CacheCluster":     {"EngineVersion"},
		"AWS::MemoryDB::Cluster":             {"EngineVersion"},
		"AWS::AmazonMQ::Broker":              {"EngineVersion"},
		"AWS::Elasticsearch::Domain":         {"ElasticsearchVersion"},
		"AWS::MSK::Cluster":                  {"KafkaVersion"},
	}[resourceType]
}

// irreversible: a rollback cannot undo an upgrade, so the upgrade should travel alone.
func (p *pass) irreversible(r, old *assembly.Resource) {
	path := oneWayVersion(r.Type)
	if path == nil {
		return
	}
	from, to := old.Text(path...), r.Text(path...)
	if from == to || from == "" || to == "" || !template.Known(from+to) || p.replaced(r).certainty == yes {
		return
	}
	f := finding.Finding{Rule: "irreversible-update", Severity: finding.Error, Phase: finding.Update}
	parties := []needs.Party{party(r, fmt.Sprintf("goes from version %s to %s", from, to))}
	minor := func(version string) int {
		number, _ := strconv.Atoi(strings.TrimPrefix(version, "1."))
		return number
	}
	if step := minor(to) - minor(from); strings.Contains(r.Type, "EKS") && step != 1 && minor(from) > 0 && minor(to) > 0 {
		if step == -1 {
			f.Severity = finding.Warning // EKS can go back one version for some days after an upgrade.
		}
		f.Headline = fmt.Sprintf("update %s fail: a cluster moves forward one minor version at a time", verb(f.Severity))
		f.Message, f.Fix = "EKS refuses the change, after other resources may have changed.", fmt.Sprintf("go to 1.%d first, in a deployment of its own", minor(from)+1)
		p.report(f, parties...)
		return
	}
	for _, other := range p.app.Resources {
		// What the upgrade waits for is done, or has failed, before it starts.
		mayFailAfter := other != r && other.Stack.Root() == r.Stack.Root() && other.Child == nil && other.Type != "AWS::CDK::Metadata" && !p.app.WaitsFor(r, other)
		if mayFailAfter && (p.deployed(other) == nil || p.changes(other)) && other.Type != "AWS::Lambda::LayerVersion" && !p.servesKubectl(other) {
			parties = append(parties, party(other, "changes in the same update"))
		}
	}
	if len(parties) > 1 {
		f.Severity, f.Headline = finding.Warning, "a rollback can fail: a one-way upgrade is mixed with other changes"
		f.Message = "If one of those fails after the upgrade, CloudFormation tries to go back to the old version, cannot, and ends UPDATE_ROLLBACK_FAILED."
		f.Fix = "deploy the upgrade of " + r.Name() + " alone"
		p.report(f, parties...)
	}
}

// servesKubectl reports whether a function is CDK's kubectl handler, whose layer is meant to move with the cluster's version.
func (p *pass) servesKubectl(function *assembly.Resource) bool {
	return slices.ContainsFunc(p.Model.Providers, func(provider *needs.Provider) bool {
		return provider.Handler == function && request.Is(provider.Resources[0].Type)
	})
}

// combined finds changes that a service takes only one at a time.
func (p *pass) combined(r, old *assembly.Resource) {
	changed := func(path string) bool {
		return p.differs(template.At(old.Properties, path), template.At(r.Properties, path)) == yes
	}
	changedAmong := func(paths ...string) []string {
		return slices.DeleteFunc(paths, func(path string) bool { return !changed(path) })
	}
	var changes []string
	var refusal string
	switch r.Type {
	case "AWS::DynamoDB::Table", "AWS::DynamoDB::GlobalTable":
		before, after := indexNames(old), indexNames(r)
		for _, name := range slices.Sorted(maps.Keys(after)) {
			if !before[name] {
				changes = append(changes, "index "+name+" added")
			}
		}
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if !after[name] {
				changes = append(changes, "index "+name+" removed")
			}
		}
		refusal = "DynamoDB adds or removes one global index per update."
	case "AWS::EKS::Nodegroup":
		versions, settings := changedAmong("Version", "ReleaseVersion"), changedAmong("ScalingConfig", "Labels", "Taints", "UpdateConfig", "NodeRepairConfig", "Tags")
		if changed("LaunchTemplate.Version") || p.newLaunchVersion(r) {
			versions = append(versions, "the launch template's version")
		}
		if len(versions) > 0 && len(settings) > 0 {
			changes = slices.Concat(versions, settings)
		}
		refusal = "EKS answers: Version and ReleaseVersion updates cannot be combined with other updates."
	case "Custom::AWSCDK-EKS-Cluster":
		const vpc = "Config.resourcesVpcConfig."
		for _, kind := range [][]string{
			{"Config.version"}, {"Config.logging"}, {"Config.accessConfig.authenticationMode"}, {"Config.deletionProtection"},
			{vpc + "endpointPublicAccess", vpc + "endpointPrivateAccess", vpc + "publicAccessCidrs"}, {vpc + "subnetIds", vpc + "securityGroupIds"},
		} {
			if first := cmp.Or(changedAmong(kind...)...); first != "" {
				changes = append(changes, strings.TrimPrefix(first, "Config."))
			}
		}
		refusal = "CDK's cluster provider answers: Only one type of update can be allowed."
	}
	if len(changes) < 2 || p.replaced(r).certainty != no {
		return
	}
	p.report(finding.Finding{
		Rule: "combined-update-refused", Severity: finding.Error, Phase: finding.Update,
		Headline: "update will fail: it combines changes that the service takes one at a time",
		Message:  refusal + " Other resources may have changed by then, and are rolled back.",
		Fix:      "make these changes in separate deployments",
	}, party(r, "changes: "+list(changes)))
}

// newLaunchVersion reports whether a node group follows the latest version of a launch template whose data changes.
func (p *pass) newLaunchVersion(group *assembly.Resource) bool {
	return slices.ContainsFunc(p.app.Attributes(group.Get("LaunchTemplate", "Version")), func(a assembly.Attribute) bool {
		old := p.deployed(a.Resource)
		return a.Name == "LatestVersionNumber" && old != nil && p.differs(old.Get("LaunchTemplateData"), a.Resource.Get("LaunchTemplateData")) == yes
	})
}

func indexNames(table *assembly.Resource) map[string]bool {
	names := map[string]bool{}
	for _, index := range template.Each(table.Get("GlobalSecondaryIndexes")) {
		if name := template.TextAt(index, "IndexName"); name != "" {
			names[name] = true
		}
	}
	return names
}
