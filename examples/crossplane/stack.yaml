# A database that takes half an hour to create. cairn check and cairn rehearse read this file too.
apiVersion: cairn.m.crossplane.io/v1beta1
kind: Stack
metadata:
  name: orders
  namespace: default
spec:
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
  writeConnectionSecretToRef:
    name: orders-outputs
  forProvider:
    name: orders
    region: us-east-1
    parameters:
      InstanceClass: db.t4g.micro
    tags:
      team: shop
    templateBody: |
      {
        "Parameters": {"InstanceClass": {"Type": "String"}},
        "Resources": {
          "Database": {
            "Type": "AWS::RDS::DBInstance",
            "DeletionPolicy": "Snapshot",
            "UpdateReplacePolicy": "Snapshot",
            "Properties": {
              "Engine": "postgres",
              "DBInstanceClass": {"Ref": "InstanceClass"},
              "AllocatedStorage": "20",
              "MasterUsername": "orders",
              "ManageMasterUserPassword": true
            }
          }
        },
        "Outputs": {"Address": {"Value": {"Fn::GetAtt": ["Database", "Endpoint.Address"]}}}
      }
