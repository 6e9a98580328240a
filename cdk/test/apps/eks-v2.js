// The queue operator on aws-eks-v2: native cluster, access entries, pod identity.
const path = require('path');
const cdk = require('aws-cdk-lib');
const eks = require('aws-cdk-lib/aws-eks-v2');
const { aws_iam: iam, aws_s3_assets: assets } = cdk;
const { KubectlV34Layer } = require('@aws-cdk/lambda-layer-kubectl-v34');

const app = new cdk.App();
const stack = new cdk.Stack(app, 'Messaging', { env: { account: '111122223333', region: 'eu-west-1' } });
const human = (id) => new iam.Role(stack, id, { assumedBy: new iam.AccountRootPrincipal() });
const cluster = new eks.Cluster(stack, 'Kube', {
  version: eks.KubernetesVersion.of('1.34'),
  kubectlProviderOptions: { kubectlLayer: new KubectlV34Layer(stack, 'Kubectl') },
  defaultCapacityType: eks.DefaultCapacityType.NODEGROUP,
  defaultCapacity: 0,
  mastersRole: human('Operators'),
});
const workers = cluster.addNodegroupCapacity('Workers', { minSize: 2, amiType: eks.NodegroupAmiType.AL2023_X86_64_STANDARD });
cluster.grantAccess('SupportAccess', human('Support').roleArn, [
  eks.AccessPolicy.fromAccessPolicyName('AmazonEKSViewPolicy', { accessScopeType: eks.AccessScopeType.NAMESPACE, namespaces: ['queue-system'] }),
]);

const ns = cluster.addManifest('OperatorNamespace', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'queue-system' } });
const account = cluster.addServiceAccount('OperatorAccount', {
  name: 'queue-operator', namespace: 'queue-system', identityType: eks.IdentityType.POD_IDENTITY,
});
account.addToPrincipalPolicy(new iam.PolicyStatement({
  actions: ['sqs:CreateQueue', 'sqs:DeleteQueue', 'sqs:SetQueueAttributes'],
  resources: [stack.formatArn({ service: 'sqs', resource: 'k8s-*' })],
}));
account.node.addDependency(ns);

const operator = cluster.addHelmChart('Operator', {
  chartAsset: new assets.Asset(stack, 'OperatorChart', { path: path.join(__dirname, 'chart') }),
  release: 'queue-operator',
  namespace: 'queue-system',
  createNamespace: false,
  wait: true,
  values: { region: stack.region, serviceAccount: { create: false, name: account.serviceAccountName } },
});
operator.node.addDependency(ns, workers, cluster.eksPodIdentityAgent);

const queue = cluster.addManifest('InvoicesQueue', {
  apiVersion: 'messaging.example.com/v1',
  kind: 'Queue',
  metadata: { name: 'invoices', namespace: 'queue-system', finalizers: ['messaging.example.com/delete-queue'] },
  spec: { retentionSeconds: 86400 },
});
queue.node.addDependency(operator);

app.synth();
