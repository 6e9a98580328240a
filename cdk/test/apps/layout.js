// Small resources in every kind of place that a repair must reach.
const cdk = require('aws-cdk-lib');
const { Construct } = require('constructs');

const app = new cdk.App();
const topic = (scope, id) => new cdk.aws_sns.CfnTopic(scope, id);

/** Gives a scope the resources Group/A and Group/B, which wait for C through their construct, and D. */
function fill(scope) {
  const group = new Construct(scope, 'Group');
  topic(group, 'A').overrideLogicalId('A');
  topic(group, 'B').overrideLogicalId('B');
  group.node.addDependency(topic(scope, 'C'));
  topic(scope, 'D').addMetadata('cairn', { ignore: [{ rule: 'non-empty-store', reason: 'Kept.' }] });
}

const main = new cdk.Stack(app, 'Main');
fill(main);
fill(new cdk.NestedStack(main, 'Inner'));
fill(new cdk.Stack(app, 'Other'));
cdk.Aspects.of(main).add({ visit: (node) => node === main && topic(main, 'FromAspect') });

fill(new cdk.Stack(new cdk.Stage(app, 'Late'), 'Site'));

// CDK Pipelines does this to each Stage that it is given.
const early = new cdk.Stage(app, 'Early');
fill(new cdk.Stack(early, 'Site'));
early.synth();

app.synth();
