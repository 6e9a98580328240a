cluster:
  Cluster: {Type: AWS::EKS::Cluster, Properties: {Version: "1.33", AccessConfig: {AuthenticationMode: API}}}
legacy:
  Cluster: {Type: Custom::AWSCDK-EKS-Cluster, Properties: {Config: {version: "1.33"}}}
nodes:
  NodeRole: {Type: AWS::IAM::Role}
  Nodes: {Type: AWS::EKS::Nodegroup, Properties: {ClusterName: !Ref Cluster, NodeRole: !GetAtt NodeRole.Arn}}
irsa:
  Oidc: {Type: AWS::IAM::OIDCProvider}
  Role: {Type: AWS::IAM::Role, Properties: {AssumeRolePolicyDocument: {Statement: [{Principal: {Federated: !Ref Oidc}}]}}}
  Policy: {Type: AWS::IAM::RolePolicy, Properties: {RoleName: !Ref Role}}
  Account:
    Type: Manifest
    Properties: {Manifest: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: op, annotations: {eks.amazonaws.com/role-arn: !GetAtt Role.Arn}}}]}
vpc:
  Vpc: {Type: AWS::EC2::VPC}
  Private: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc}}
  Table: {Type: AWS::EC2::RouteTable, Properties: {VpcId: !Ref Vpc}}
  Link: {Type: AWS::EC2::SubnetRouteTableAssociation, Properties: {SubnetId: !Ref Private, RouteTableId: !Ref Table}}
internet:
  Gateway: {Type: AWS::EC2::InternetGateway}
  Attach: {Type: AWS::EC2::VPCGatewayAttachment, Properties: {VpcId: !Ref Vpc, InternetGatewayId: !Ref Gateway}}
  Public: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc}}
  PublicTable: {Type: AWS::EC2::RouteTable, Properties: {VpcId: !Ref Vpc}}
  PublicLink: {Type: AWS::EC2::SubnetRouteTableAssociation, Properties: {SubnetId: !Ref Public, RouteTableId: !Ref PublicTable}}
  Out: {Type: AWS::EC2::Route, DependsOn: Attach, Properties: {RouteTableId: !Ref PublicTable, DestinationCidrBlock: 0.0.0.0/0, GatewayId: !Ref Gateway}}
nat:
  Nat: {Type: AWS::EC2::NatGateway, DependsOn: [Out, PublicLink], Properties: {SubnetId: !Ref Public}}
  Route: {Type: AWS::EC2::Route, Properties: {RouteTableId: !Ref Table, DestinationCidrBlock: 0.0.0.0/0, NatGatewayId: !Ref Nat}}
provider:
  Fn: {Type: AWS::Lambda::Function, Properties: {Timeout: 60, VpcConfig: {SubnetIds: [!Ref Private]}}}
  Thing: {Type: Custom::Thing, Properties: {ServiceToken: !GetAtt Fn.Arn}}
native:
  Handler: {Type: AWS::Lambda::Function, Properties: {Timeout: 900, Environment: {Variables: {CAIRN_HANDLER: "1"}}}}
  Framework: {Type: AWS::Lambda::Function, Properties: {Timeout: 900, Environment: {Variables: {USER_ON_EVENT_FUNCTION_ARN: !GetAtt Handler.Arn}}}}
selfManaged:
  NodeRole: {Type: AWS::IAM::Role}
  Profile: {Type: AWS::IAM::InstanceProfile, Properties: {Roles: [!Ref NodeRole]}}
  Launch: {Type: AWS::EC2::LaunchTemplate, Properties: {LaunchTemplateData: {IamInstanceProfile: {Arn: !GetAtt Profile.Arn}}}}
  Nodes: {Type: AWS::AutoScaling::AutoScalingGroup, Properties: {LaunchTemplate: {LaunchTemplateId: !Ref Launch}, Tags: [{Key: !Sub "kubernetes.io/cluster/${Cluster}"}]}}
