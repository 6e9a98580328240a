# Certificates, secrets and policy.

- name: cert-manager
  why: >-
    From the chart. The definitions are off by default. Its webhook intercepts its own kinds, and its
    startupapicheck hook holds the install until the webhook answers.
  charts: [cert-manager]
  objects:
    - {kind: Deployment, name: "{fullname}"}
    - {kind: Deployment, name: "{fullname}-webhook"}
    - {kind: Deployment, name: "{fullname}-cainjector", when: {values: [cainjector.enabled], default: true}}
    - {kind: Service, name: "{fullname}-webhook"}
  accounts: &controller
    - {name: "{fullname}", nameValue: serviceAccount.name, createValue: serviceAccount.create, controller: true}
  apis:
    - {group: cert-manager.io, when: &certCRDs {values: [crds.enabled], or: {values: [installCRDs]}}}
    - {group: acme.cert-manager.io, when: *certCRDs}
  webhooks: [{group: cert-manager.io}, {group: acme.cert-manager.io}]
  controls: [{group: cert-manager.io, kinds: [Certificate], secret: spec.secretName}]
  hookWaits: &apiCheck {values: [startupapicheck.enabled], default: true}
  hookAwaitsReady: *apiCheck

- name: external-secrets
  why: >-
    From the chart. Its webhook intercepts stores and ExternalSecrets. Each ExternalSecret makes a Secret,
    and in newer versions carries a finalizer.
  charts: [external-secrets]
  objects:
    - {kind: Deployment, name: "{fullname}", when: {values: [createOperator], default: true}}
    - {kind: Deployment, name: "{fullname}-webhook", when: &webhook {values: [webhook.create], default: true}}
    - {kind: Service, name: "{fullname}-webhook", when: *webhook}
  accounts: *controller
  apis:
    - {group: external-secrets.io, when: &secretCRDs {values: [installCRDs], default: true}}
    - {group: generators.external-secrets.io, when: *secretCRDs}
  webhooks:
    - group: external-secrets.io
      kinds: [SecretStore, ClusterSecretStore, ExternalSecret]
      when: {values: [webhook.failurePolicy], equals: Fail, default: true, and: *webhook}
  controls:
    - {group: external-secrets.io, kinds: [ExternalSecret], secret: spec.target.name}
    - {group: external-secrets.io, kinds: [ExternalSecret], finalizer: externalsecrets.external-secrets.io/externalsecret-cleanup, since: 0.20.0}

- name: secrets-store-csi-driver
  why: From the chart. Only a DaemonSet, but a hook applies the definitions from a pod, so the install needs compute.
  charts: [secrets-store-csi-driver]
  objects:
    - {kind: DaemonSet, name: "{fullname}"}
    - {kind: CSIDriver, name: secrets-store.csi.k8s.io}
  apis: [{group: secrets-store.csi.x-k8s.io, crdsDir: true}]
  hookWaits: {values: [linux.crds.enabled], default: true}

- name: sealed-secrets
  why: Each SealedSecret makes a Secret of its own name, and carries no finalizer.
  charts: [sealed-secrets]
  objects: [{kind: Deployment, name: "{fullname}"}]
  accounts: *controller
  apis: [{group: bitnami.com, crdsDir: true}]
  controls: [{group: bitnami.com, kinds: [SealedSecret], secret: metadata.name}]

- name: kyverno
  why: From version 3 of the chart. Its running pods register its webhooks, so no webhook is ever there before they are.
  charts: [kyverno]
  objects: [{kind: Deployment, name: &admission "{value:nameOverride|kyverno}-admission-controller"}]
  accounts: [{name: *admission, nameValue: admissionController.rbac.serviceAccount.name, createValue: admissionController.rbac.create}]
  apis:
    - {group: kyverno.io, when: &policyCRDs {values: [crds.install], default: true}}
    - {group: "*.kyverno.io", when: *policyCRDs}
    - {group: wgpolicyk8s.io, when: *policyCRDs}

- name: gatekeeper
  why: >-
    From the chart. Its webhooks are fail-open but for one, which intercepts every Namespace.
    A hook holds the install until the webhook answers.
  charts: [gatekeeper]
  objects:
    - {kind: Deployment, name: gatekeeper-controller-manager}
    - {kind: Deployment, name: gatekeeper-audit, when: {values: [disableAudit], equals: "false", default: true}}
  apis: [{group: "*.gatekeeper.sh", crdsDir: true}]
  webhooks:
    - kinds: [Namespace]
      when:
        values: [validatingWebhookCheckIgnoreFailurePolicy]
        equals: Fail
        default: true
        and: {values: [disableValidatingWebhook], equals: "false", default: true}
  hookWaits: {values: [upgradeCRDs.enabled], default: true, or: {values: [postInstall.labelNamespace.enabled], default: true}}
  hookAwaitsReady: {values: [postInstall.probeWebhook.enabled], default: true}
