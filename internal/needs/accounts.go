package needs

import (
	"slices"

	"github.com/cairn-iac/cairn/internal/finding"
	"github.com/cairn-iac/cairn/internal/template"
)

// needAccounts: pods need their service account, and the pod identity association that gives it a role.
func (m *Model) needAccounts(c *Cluster) {
	for _, u := range c.Units {
		for _, account := range u.Accounts {
			who := u.party("runs as " + account.String())
			m.need(Need{
				Kind: PodIdentity, Phase: finding.Create, Who: who, Cause: u.Resource, Worst: finding.Warning,
				AnyOf: supplies("gives that account its IAM role", c.Associations[account]...),
			})
			owners := c.owners[account]
			if slices.Contains(owners, u) {
				continue
			}
			need := Need{Kind: ServiceAccount, Phase: finding.Destroy, Who: who, Cause: u.Resource, Worst: finding.Warning}
			for _, owner := range owners {
				if owner.Preserved() && c.Preinstalled(account) != nil {
					continue
				}
				need.AnyOf = append(need.AnyOf, Supply{Party: owner.party("creates that account")})
			}
			switch {
			case slices.ContainsFunc(u.Objects, func(o Object) bool {
				return o.Kind == "Pod" && template.TextAt(o.Body, "spec", "serviceAccountName") == account.Name
			}):
				// Nothing retries a bare pod that admission has refused.
				need.Phase, need.Worst = finding.Create, ""
			case u.Waits() && len(owners) > 0 && !slices.ContainsFunc(owners, func(o *Unit) bool { return !m.App.WaitsFor(o.Resource, u.Resource) }):
				need.Phase, need.Worst = finding.Create, ""
			case u.Manifest != nil && !c.isController(u):
				// A plain workload gets its pods once the account is there, and has no work to finish at the end.
				need.Worst = finding.Note
			}
			m.need(need)
		}
	}
}

// identitySupports lists what gives an account its AWS permissions. Each is needed.
func (m *Model) identitySupports(c *Cluster, u *Unit, account Key) []Supply {
	var found []Supply
	roles := []any{u.Get("ServiceAccountRoleArn")}
	for _, association := range template.Each(u.Get("PodIdentityAssociations")) {
		roles = append(roles, template.Get(association, "RoleArn"))
	}
	for _, owner := range c.owners[account] {
		for _, object := range owner.Objects {
			if object.Key == account {
				roles = append(roles, template.Get(object.Body, "metadata", "annotations", "eks.amazonaws.com/role-arn"))
			}
		}
	}
	if u.Chart != nil && !u.Exact {
		roles = append(roles, template.Get(u.Chart.Values, "serviceAccount", "annotations", "eks.amazonaws.com/role-arn"))
	}
	for _, association := range c.Associations[account] {
		roles = append(roles, association.Get("RoleArn"))
		found = append(found, supplies("gives its account an IAM role", association)...)
		for _, agent := range c.Units {
			if agent.Addon == "eks-pod-identity-agent" && !agent.Preserved() {
				found = append(found, supplies("hands it that role's credentials", agent.Resource)...)
			}
		}
	}
	for _, value := range roles {
		role := m.Role(value)
		if role == nil {
			continue
		}
		found = append(found, supplies("is its IAM role", role)...)
		found = append(found, supplies("grants its AWS permissions", m.policies(role)...)...)
		for _, attribute := range m.App.Attributes(role.Get("AssumeRolePolicyDocument")) {
			if t := attribute.Resource.Type; t == "AWS::IAM::OIDCProvider" || t == "Custom::AWSCDKOpenIdConnectProvider" {
				found = append(found, supplies("lets it assume its role", attribute.Resource)...)
			}
		}
	}
	return found
}

// rbacSupports lists the other units that hold an account or its rights in the cluster.
func (c *Cluster) rbacSupports(u *Unit, account Key) []Supply {
	var found []Supply
	for _, other := range c.Units {
		for _, binding := range other.Objects {
			bound := slices.ContainsFunc(template.Each(binding.Body["subjects"]), func(subject any) bool {
				return template.TextAt(subject, "kind") == account.Kind && accountKey(template.TextAt(subject, "namespace"), template.TextAt(subject, "name")) == account
			})
			if !bound {
				continue
			}
			role := keyOf(binding.Group, template.TextAt(binding.Body, "roleRef", "kind"), binding.Namespace, template.TextAt(binding.Body, "roleRef", "name"))
			for _, holder := range append([]*Unit{other}, c.owners[role]...) {
				if holder != u {
					found = append(found, supplies("grants its rights in the cluster", holder.Resource)...)
				}
			}
		}
	}
	return found
}
