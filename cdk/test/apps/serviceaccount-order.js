// An operator installed from a local chart, running as an IRSA service account made outside the chart.
const path = require('path');
const cdk = require('aws-cdk-lib');
const { aws_eks: eks, aws_iam: iam, aws_s3_assets: assets } = cdk;
const { KubectlV34Layer } = require('@aws-cdk/lambda-layer-kubectl-v34');

const app = new cdk.App();
const stack = new cdk.Stack(app, 'Messaging');
const cluster = new eks.Cluster(stack, 'Kube', {
  version: eks.KubernetesVersion.of('1.34'),
  kubectlLayer: new KubectlV34Layer(stack, 'Kubectl'),
  defaultCapacity: 0,
});
const workers = cluster.addNodegroupCapacity('Workers', { minSize: 2, amiType: eks.NodegroupAmiType.AL2023_X86_64_STANDARD });

const ns = cluster.addManifest('OperatorNamespace', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'queue-system' } });
const account = cluster.addServiceAccount('OperatorAccount', { name: 'queue-operator', namespace: 'queue-system' });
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
operator.node.addDependency(ns, workers, cluster.awsAuth);

const queue = cluster.addManifest('InvoicesQueue', {
  apiVersion: 'messaging.example.com/v1',
  kind: 'Queue',
  metadata: { name: 'invoices', namespace: 'queue-system', finalizers: ['messaging.example.com/delete-queue'] },
  spec: { retentionSeconds: 86400 },
});
queue.node.addDependency(operator);

app.synth();
