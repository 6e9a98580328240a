apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-cairn
  annotations:
    meta.crossplane.io/source: github.com/cairn-iac/cairn
    meta.crossplane.io/description: CloudFormation stacks that are checked before each change and never lost to a crash or to expired credentials.
spec:
  crossplane:
    version: ">=v2.0.0-0"
