- id: cairn-check
  name: cairn check
  description: Find lifecycle faults in CloudFormation templates.
  entry: cairn check
  language: golang
  files: '(\.template|\.cfn)(\.(json|ya?ml))?$|(^|/)template\.(json|ya?ml)$'
  exclude: '(^|/)cdk\.out/'
  require_serial: true
