// The CNI add-on is told to come before Fargate capacity.
const cdk = require('aws-cdk-lib');
const { aws_eks: eks } = cdk;
const { KubectlV34Layer } = require('@aws-cdk/lambda-layer-kubectl-v34');

const app = new cdk.App();
const stack = new cdk.Stack(app, 'Sandbox');
const cluster = new eks.Cluster(stack, 'Kube', {
  version: eks.KubernetesVersion.of('1.34'),
  kubectlLayer: new KubectlV34Layer(stack, 'Kubectl'),
  defaultCapacity: 0,
});
const profile = cluster.addFargateProfile('Scaler', { selectors: [{ namespace: 'karpenter' }] });
const cni = new eks.CfnAddon(stack, 'Cni', { clusterName: cluster.clusterName, addonName: 'vpc-cni' });
profile.node.addDependency(cni);

app.synth();
