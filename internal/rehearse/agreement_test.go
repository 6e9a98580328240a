package rehearse_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cairn-iac/cairn/internal/chart"
	"github.com/cairn-iac/cairn/internal/check"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/rehearse"
)

func account(name string) string {
	return "{apiVersion: v1, kind: ServiceAccount, metadata: {name: " + name + "}}"
}

func deployment(name, account string) string {
	return `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ` + name + `}, spec: {selector: {matchLabels: {app: ` + name + `}},
		template: {metadata: {labels: {app: ` + name + `}}, spec: {serviceAccountName: ` + account + `, containers: [{name: a, image: a}]}}}}`
}

func charted(id, waitsFor, name string) string {
	return id + `: {Type: "Custom::AWSCDK-EKS-HelmChart", DependsOn: [` + waitsFor + `], Properties: {ServiceToken: t, ClusterName: !Ref Cluster, Chart: ` + name + `, Release: ` + name + `}}`
}

func addon(id, waitsFor, name string) string {
	return id + `: {Type: "AWS::EKS::Addon", DependsOn: [` + waitsFor + `], Properties: {ClusterName: !Ref Cluster, AddonName: ` + name + `, ResolveConflicts: OVERWRITE}}`
}

func association(id, account string) string {
	return id + `: {Type: "AWS::EKS::PodIdentityAssociation", Properties: {ClusterName: !Ref Cluster, Namespace: default, ServiceAccount: ` + account + `, RoleArn: r}}`
}

// agree checks and rehearses one app, and returns the rules that both find broken.
func agree(t *testing.T, resources []string) []string {
	t.Helper()
	files := map[string]string{
		"api/templates/all.yaml": deployment("api", "api"), "job/templates/all.yaml": deployment("job", "default"),
		"operator/templates/all.yaml": deployment("operator", "default") + "\n---\n" + `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: operator},
			roleRef: {kind: ClusterRole, name: cluster-admin}, subjects: [{kind: ServiceAccount, namespace: default, name: default}]}`,
		"operator/crds/all.yaml": widgets,
		"guard/templates/all.yaml": deployment("guard", "default") + "\n---\n" +
			`{apiVersion: v1, kind: Service, metadata: {name: guard}, spec: {selector: {app: guard}, ports: [{port: 443}]}}` + "\n---\n" +
			`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: guard}, webhooks: [{name: guard.example.com,
			sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: guard, namespace: default}},
			rules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}]}]}`,
	}
	for name, text := range files {
		dir, _, _ := strings.Cut(name, "/")
		files[name] = "---\n" + strings.ReplaceAll(text, "\t", " ")
		files[dir+"/Chart.yaml"] = "{apiVersion: v2, name: " + dir + ", version: 1.0.0}"
	}
	charts := &chart.Store{Dirs: []string{folder(t, files)}}
	file := stackFile(t, append(resources, newCluster)...)
	checked := check.Run(check.Input{Model: needs.Build(t.Context(), load(file), needs.Options{Charts: charts})})
	rehearsed := runWith(t, file, rehearse.Options{Charts: charts})
	rules := func(result finding.Result) (ids []string) {
		for _, f := range result.Findings {
			if f.Severity != finding.Note {
				ids = append(ids, f.Rule)
			}
		}
		slices.Sort(ids)
		return slices.Compact(ids)
	}
	if !slices.Equal(rules(checked), rules(rehearsed)) || len(rehearsed.Coverage.Skipped) > 0 {
		t.Errorf("check finds %+v\nrehearse finds %+v\nand skips %+v", checked.Findings, rehearsed.Findings, rehearsed.Coverage.Skipped)
	}
	return rules(checked)
}

// Each app is right as it stands. Without the one edge that is marked with a star, both witnesses find the rule broken.
func TestWitnessesAgreeOnAMissingEdge(t *testing.T) {
	const waits = "Wait: true"
	for why, c := range map[string]struct {
		rule      string
		resources []string
	}{
		"a chart waits for its pods":     {"workload-before-compute", []string{nodes, with(charted("Job", "*Nodes", "job"), waits)}},
		"an add-on waits for its pods":   {"workload-before-compute", []string{nodes, addon("Dns", "*Nodes", "coredns")}},
		"a chart runs as an account":     {"service-account-not-ordered", []string{manifest("Account", "Cluster", account("api")), charted("Api", "*Account", "api")}},
		"a webhook refuses without pods": {"webhook-not-ready", []string{nodes, with(charted("Guard", "Nodes", "guard"), waits), manifest("Settings", "Cluster, *Guard", configMap("default", "a"))}},
		"a read waits for a late object": {"read-target-not-ordered", []string{nodes, manifest("Settings", "Nodes", configMap("default", "a")),
			`Read: {Type: "Custom::AWSCDK-EKS-KubernetesObjectValue", DependsOn: [*Settings], Properties: {ServiceToken: t, ClusterName: !Ref Cluster,
			ObjectType: configmap, ObjectName: a, ObjectNamespace: default, JsonPath: .metadata.name, TimeoutSeconds: 300}}`}},
		"pods need their identity": {"identity-after-pods", []string{association("Identity", "api"),
			manifest("Api", "Cluster, *Identity", account("api"), deployment("api", "api"))}},
		"an account that follows its identity holds the pods back": {"identity-after-pods", []string{association("Identity", "api"),
			manifest("Account", "Cluster, *Identity", account("api")), manifest("Api", "Cluster", deployment("api", "api"))}},
		"a controller clears a finalizer on its nodes": {"controller-support-removed-first", []string{nodes, charted("Operator", "*Nodes", "operator"),
			manifest("Widget", "Operator", strings.Replace(widget, "name: w", "name: w, finalizers: [example.com/x]", 1))}},
	} {
		for edit, want := range map[string][]string{`\*`: nil, `(, )?\*\w+`: {c.rule}} {
			t.Run(why+"/"+strings.Join(want, ""), func(t *testing.T) {
				t.Parallel()
				app := regexp.MustCompile(edit).ReplaceAllString(strings.Join(c.resources, "\n  "), "")
				if got := agree(t, []string{app}); !slices.Equal(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
	}
}

func TestWitnessesAgreeOnOwners(t *testing.T) {
	overwriting := func(id, waitsFor, object string) string {
		return with(manifest(id, waitsFor, object), "Overwrite: true")
	}
	const auth = `{apiVersion: v1, kind: ConfigMap, metadata: {name: aws-auth, namespace: kube-system}, data: {mapRoles: "[]"}}`
	for why, c := range map[string]struct {
		want      []string
		resources []string
	}{
		"both overwrite": {[]string{"two-owners"}, []string{overwriting("A", "Cluster", namespace), overwriting("B", "A", namespace)}},
		"an add-on takes over an account": {[]string{"two-owners"}, []string{nodes, addon("Disks", "Account, Nodes", "aws-ebs-csi-driver"),
			manifest("Account", "Cluster", account("ebs-csi-controller-sa, namespace: kube-system"))}},
		"an account has two identities":         {[]string{"two-owners"}, []string{association("A", "api"), association("B", "api")}},
		"two writers of aws-auth list the same": {[]string{"aws-auth-overwrite"}, []string{overwriting("A", "Cluster", auth), overwriting("B", "Cluster", auth)}},
		"a chart only makes sure of its namespace": {nil, []string{manifest("Shop", "Cluster", namespace),
			with(charted("Job", "Shop", "job"), "Namespace: shop, CreateNamespace: true")}},
	} {
		t.Run(why, func(t *testing.T) {
			t.Parallel()
			if got := agree(t, c.resources); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
