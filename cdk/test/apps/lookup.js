// An app that has a fault for as long as its look-up gives dummy values.
const cdk = require('aws-cdk-lib');

const app = new cdk.App();
const stack = new cdk.Stack(app, 'Zones', { env: { account: '444455556666', region: 'eu-west-1' } });
const [first, second] = ['First', 'Second'].map((id) => new cdk.aws_sns.CfnTopic(stack, id));
first.node.addDependency(second);
if (stack.availabilityZones[0].startsWith('dummy')) {
  second.node.addDependency(first);
}

app.synth();
