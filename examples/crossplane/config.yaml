# The provider pod's own identity, then a role, for the Stacks of one namespace.
apiVersion: cairn.m.crossplane.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  credentials:
    source: PodIdentity
  assumeRoleChain:
    - roleARN: arn:aws:iam::123456789012:role/deployer
  allowedNamespaces: [default]
