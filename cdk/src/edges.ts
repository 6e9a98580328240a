import { createHash } from 'node:crypto';
import { CfnResource, Lazy, Stack } from 'aws-cdk-lib';

interface Edits {
  readonly added: Set<CfnResource>;
  readonly cut: Set<CfnResource>;
}

const edited = new WeakMap<CfnResource, Edits>();

/** Makes one resource wait for another. Between stacks, CDK lifts the edge to the stacks. */
export function addEdge(resource: CfnResource, target: CfnResource): void {
  const { added } = editsOf(resource);
  added.add(target);

  // Newer libraries have renamed the method, and warn of the old name.
  const add = 'addResourceDependency' in resource ? 'addResourceDependency' : 'addDependency';
  resource[add](target);

  // CloudFormation ignores an update that changes only DependsOn. An override merges with the user's own Metadata.
  const paths = [...added].map((other) => other.node.path).sort();
  resource.addOverride('Metadata.cairn.order', createHash('sha256').update(paths.join('\n')).digest('hex').slice(0, 12));
}

/**
 * Drops one entry of a resource's DependsOn.
 *
 * removeDependency cannot: an edge that comes from node.addDependency is made only after user code has run, just before
 * the template is rendered. So the list is overridden with one that is worked out as it is rendered.
 */
export function cutEdge(resource: CfnResource, target: CfnResource): void {
  const stack = Stack.of(resource);
  if (Stack.of(target) !== stack) {
    throw new Error(`cairn: ${resource.node.path} cannot stop waiting for ${target.node.path}, which is in another template`);
  }
  const { cut } = editsOf(resource);
  cut.add(target);

  const produce = () => {
    const kept = resource
      .obtainDependencies()
      .filter((other) => CfnResource.isCfnResource(other))
      .filter((other) => Stack.of(other) === stack && !cut.has(other))
      .sort((a, b) => a.node.path.localeCompare(b.node.path));
    return kept.length > 0 ? kept.map((other) => other.logicalId) : undefined;
  };
  resource.addOverride('DependsOn', Lazy.uncachedAny({ produce }));
}

function editsOf(resource: CfnResource): Edits {
  let edits = edited.get(resource);
  if (!edits) {
    // The app's own override would silently win over an added edge, or be lost to a cut.
    if ('DependsOn' in Reflect.get(resource, 'rawOverrides')) {
      throw new Error(`cairn: the app overrides the DependsOn of ${resource.node.path}, so change its edges in that override`);
    }
    edits = { added: new Set(), cut: new Set() };
    edited.set(resource, edits);
  }
  return edits;
}
