---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cairn-provider
rules:
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - create
  - get
  - patch
- apiGroups:
  - cairn.m.crossplane.io
  resources:
  - clusterproviderconfigs
  - providerconfigs
  - stacks
  verbs:
  - get
  - list
  - update
  - watch
- apiGroups:
  - cairn.m.crossplane.io
  resources:
  - stacks/finalizers
  - stacks/status
  verbs:
  - update
- apiGroups:
  - iam.aws.m.upbound.io
  resources:
  - roles
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cairn-provider
  namespace: cairn-system
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
  - get
  - update
