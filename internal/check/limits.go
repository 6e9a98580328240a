package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cairn-iac/cairn/internal/assembly"
	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/needs"
	"github.com/cairn-iac/cairn/internal/template"
)

const (
	lambdaLimit = 15 * time.Minute
	helmDefault = 5 * time.Minute
	// helmMargin is left for fetching the chart and reporting the failure.
	helmMargin = time.Minute
	// responseLimit is the most bytes in a custom resource's response, of which about responseEnvelope go on ids.
	responseLimit, responseEnvelope = 4096, 400
)

// helmTimeouts: Helm must give up before Lambda kills it.
func helmTimeouts(p *pass) {
	for _, c := range p.Model.Clusters {
		for _, u := range c.Units {
			if u.Chart == nil || !u.Blocks() || !template.Known(u.Get("Timeout")) {
				continue
			}
			limit, known := lambdaLimit, true
			parties := []needs.Party{{}}
			if provider := p.Model.ProviderOf(u.Resource); provider != nil {
				limit, known = needs.Timeout(provider.Handler)
				parties = append(parties, party(provider.Handler, fmt.Sprintf("is killed after %.0f s", limit.Seconds())))
			}
			timeout, rounds := cmp.Or(u.Chart.Timeout, helmDefault), time.Duration(1)
			parties[0] = party(u.Resource, fmt.Sprintf("lets Helm wait %.0f s", timeout.Seconds()))
			if u.Chart.Atomic {
				rounds, parties[0].Does = 2, parties[0].Does+", and as long again to roll back"
			}
			if !known || timeout*rounds < limit {
				continue
			}
			f := finding.Finding{
				Rule: "helm-timeout-exceeds-lambda", Severity: finding.Warning, Phase: finding.Create,
				Headline: "a slow install can be cut off: Helm's timeout is not below its function's",
				Message:  "The function dies first, so there is no Helm error. The release stays pending, which blocks the retry and the rollback.",
				Fix:      "give the function more time",
			}
			if timeout <= limit {
				f.Severity = finding.Note
			}
			if safe := (limit - helmMargin) / rounds; safe >= helmMargin {
				value := fmt.Sprintf("%.0fs", safe.Seconds())
				f.Fix, f.Repairs = fmt.Sprintf("set the timeout of %s to %s or less", u.Name(), value), setProperty(u.Resource, "Timeout", value)
			}
			p.report(f, parties...)
		}
	}
}

// verboseCalls are SDK calls whose answer alone passes the limit, or does once the account is in real use.
func verboseCalls() map[string][]string {
	return map[string][]string{
		"ec2": {
			"describevpnconnections", "createvpnconnection", "describeinstances", "runinstances", "describeimages",
			"describeinstancetypes", "describenetworkinterfaces", "describevpcendpointservices", "getconsoleoutput",
			"modifyvpnconnection", "modifyvpnconnectionoptions", "modifyvpntunneloptions", "describespotpricehistory",
		},
		"ecs": {
			"describeservices", "updateservice", "createservice", "deleteservice", "describetaskdefinition", "registertaskdefinition", "runtask", "describetasks",
		},
		"iam":                     {"listroles", "listpolicies", "getaccountauthorizationdetails"},
		"lambda":                  {"listfunctions"},
		"eks":                     {"describecluster", "createcluster", "describeaddonversions", "describeaddonconfiguration"},
		"rds":                     {"describedbinstances", "modifydbinstance", "createdbinstance", "describedbengineversions", "describedbclusters", "modifydbcluster"},
		"cloudfront":              {"getdistribution", "getdistributionconfig", "updatedistribution", "createdistribution", "listdistributions"},
		"cloudformation":          {"gettemplate", "describestackevents", "describestackresources"},
		"cognitoidentityprovider": {"describeuserpool", "createuserpool"},
		"opensearch":              {"describedomain", "describedomainconfig", "updatedomainconfig"},
		"elasticsearchservice":    {"describeelasticsearchdomain", "updateelasticsearchdomainconfig"},
		"es":                      {"describeelasticsearchdomain", "updateelasticsearchdomainconfig"},
		"codebuild":               {"batchgetbuilds"},
		"iot":                     {"createkeysandcertificate"},
		"acm":                     {"getcertificate", "exportcertificate"},
	}
}

// largeResponses: CloudFormation refuses a response over 4,096 bytes, whatever became of the work.
func largeResponses(p *pass) {
	for _, r := range p.app.Resources {
		if !template.IsCustom(r.Type) {
			continue
		}
		if does, fix := largeResponse(r); does != "" {
			p.report(finding.Finding{
				Rule: "response-too-large", Severity: finding.Warning, Phase: finding.Create,
				Headline: "create can fail: a custom resource's response passes 4,096 bytes",
				Message:  "CloudFormation then says only that the response is too long, although the work may have been done.",
				Fix:      fix,
			}, party(r, does))
		}
	}
}

func largeResponse(r *assembly.Resource) (does, fix string) {
	const room = responseLimit - responseEnvelope
	for _, phase := range []string{"Create", "Update", "Delete"} {
		call := template.DecodeJSON(r.Get(phase))
		service, action := needs.SDKCall(call)
		if action == "" || template.Get(call, "outputPaths") != nil || template.Get(call, "outputPath") != nil {
			continue
		}
		if slices.Contains(verboseCalls()[service], strings.ToLower(action)) {
			return fmt.Sprintf("returns the whole answer of %s %s", service, action), "list the fields that are read in outputPaths"
		}
	}
	if keys := template.Each(r.Get("SourceObjectKeys")); r.Text("OutputObjectKeys") != "false" && size(keys) > room {
		return fmt.Sprintf("returns the keys of its %d sources", len(keys)), "set outputObjectKeys: false"
	}
	if imports, _ := r.Get("ReaderProps", "imports").(map[string]any); size(imports) > room {
		return fmt.Sprintf("returns %d values from another region", len(imports)), "pass fewer values between regions, or split the stack"
	}
	return "", ""
}

// size estimates the bytes that a value's text takes as JSON.
func size(value any) int {
	total := 0
	for text := range template.Strings(value) {
		total += len(text) + len(`"",`)
	}
	return total
}

// macros says what a macro keeps from being verified.
func macros(p *pass) {
	for _, stack := range p.app.AllStacks() {
		if unknown := stack.Scope.Macros(); len(unknown) > 0 {
			at := stack.Template.Root.Get("Transform")
			p.report(finding.Finding{
				Rule: "unknown-macro", Severity: finding.Note, Phase: finding.Create,
				Headline:  "a macro rewrites this template, so it was checked only as written",
				Resources: []finding.Resource{{Stack: stack.Name, Name: stack.Name, File: stack.Template.File, Line: cmp.Or(at, stack.Template.Root).Line, Role: "uses " + list(unknown)}},
				Message:   "What the macro adds or changes was not seen.",
				Fix:       "check the processed template too: aws cloudformation get-template --template-stage Processed",
			})
		}
	}
}
