package check

import (
	"slices"
	"strings"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/template"
)

const repositoryType = "AWS::ECR::Repository"

// storeWriters lists, for each type that fills a bucket or a repository by itself, the properties that name it.
func storeWriters() map[string][]string {
	return map[string][]string{
		"AWS::S3::Bucket": {
			"LoggingConfiguration.DestinationBucketName", "InventoryConfigurations.*.Destination.BucketArn", "ReplicationConfiguration.Rules.*.Destination.Bucket",
		},
		"AWS::CloudTrail::Trail":                           {"S3BucketName"},
		"AWS::Config::DeliveryChannel":                     {"S3BucketName"},
		"AWS::EC2::FlowLog":                                {"LogDestination"},
		"AWS::ElasticLoadBalancing::LoadBalancer":          {"AccessLoggingPolicy.S3BucketName"},
		"AWS::CloudFront::Distribution":                    {"DistributionConfig.Logging.Bucket"},
		"AWS::WAFv2::LoggingConfiguration":                 {"LogDestinationConfigs"},
		"AWS::Logs::DeliveryDestination":                   {"DestinationResourceArn"},
		"AWS::Route53Resolver::ResolverQueryLoggingConfig": {"DestinationArn"},
		"AWS::Redshift::Cluster":                           {"LoggingProperties.BucketName"},
		"AWS::CodePipeline::Pipeline":                      {"ArtifactStore.Location", "ArtifactStores.*.ArtifactStore.Location"},
		"AWS::CodeBuild::Project":                          {"Artifacts.Location", "Cache.Location", "LogsConfig.S3Logs.Location"},
		"AWS::KinesisFirehose::DeliveryStream":             {"S3DestinationConfiguration.BucketARN", "ExtendedS3DestinationConfiguration.BucketARN"},
		"AWS::ImageBuilder::ContainerRecipe":               {"TargetRepository.RepositoryName"},
		"Custom::CDKBucketDeployment":                      {"DestinationBucketName"},
	}
}

// written lists the stores that a resource fills, given the properties that name them.
func (p *pass) written(r *assembly.Resource, paths []string) []*assembly.Resource {
	targets := needs.LogBuckets(r)
	for _, path := range paths {
		targets = append(targets, template.At(r.Properties, path))
	}
	var stores []*assembly.Resource
	for text := range template.Strings(targets) {
		stores = append(stores, p.Model.Bucket(text))
	}
	// A build that can run Docker and is told of a repository pushes to it.
	if r.Type == "AWS::CodeBuild::Project" && template.IsTrue(r.Get("Environment", "PrivilegedMode")) {
		targets = append(targets, r.Get("Environment", "EnvironmentVariables"), r.Get("Source", "BuildSpec"))
	}
	for _, attribute := range p.app.Attributes(targets) {
		if attribute.Resource.Type == repositoryType {
			stores = append(stores, attribute.Resource)
		}
	}
	return stores
}

// nonEmptyStores: a bucket or a repository can be deleted only when it is empty.
func nonEmptyStores(p *pass) {
	properties := storeWriters()
	writers, emptied := map[*assembly.Resource][]needs.Party{}, map[*assembly.Resource]bool{}
	for _, r := range p.app.Resources {
		paths, writes := properties[r.Type]
		if template.IsCustom(r.Type) && !writes || r.Text("RetainOnDelete") == "false" || strings.Contains(r.Type, "DeleteBucketContents") {
			// Any handler that is given the store may be there to empty it.
			for _, attribute := range p.app.Attributes(r.Properties) {
				emptied[attribute.Resource] = true
			}
			for text := range template.Strings(r.Properties) {
				emptied[p.Model.Bucket(text)] = true
			}
		}
		for _, store := range p.written(r, paths) {
			if store != nil && template.Together(store.When, r.When) {
				writers[store] = append(writers[store], party(r, "writes to it"))
			}
		}
	}
	for _, store := range p.Model.OfType("AWS::S3::Bucket", repositoryType) {
		if len(writers[store]) == 0 || store.DeletionPolicy != "Delete" || store.Retained() || emptied[store] || store.Get("EmptyOnDelete") != nil && store.Text("EmptyOnDelete") != "false" {
			continue
		}
		p.report(finding.Finding{
			Rule: "non-empty-store", Severity: finding.Warning, Phase: finding.Destroy,
			Headline: "destroy can fail: a store that gets written to is deleted, and nothing empties it",
			Message:  "Once it holds anything, AWS refuses to delete it and the stack ends DELETE_FAILED.",
			Fix:      "retain " + store.Name() + ", or empty it on delete (autoDeleteObjects for a CDK bucket, EmptyOnDelete for a repository)",
		}, slices.Insert(writers[store], 0, party(store, "is deleted with the stack"))...)
	}
}
