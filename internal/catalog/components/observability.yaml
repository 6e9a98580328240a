# Metrics, logs and traces.

- name: metrics-server
  why: From the chart. Its own pods serve the metrics API, so discovery fails while they are down.
  charts: [metrics-server]
  objects:
    - {kind: Deployment, name: "{fullname}"}
    - {kind: Service, name: "{fullname}"}
    - {kind: APIService, name: v1beta1.metrics.k8s.io, when: &served {values: [apiService.create], default: true}}
  accounts: &account
    - {name: "{fullname}", nameValue: serviceAccount.name, createValue: serviceAccount.create}
  apis: [{group: metrics.k8s.io, aggregated: true, when: *served}]

- name: kube-prometheus-stack
  why: >-
    From the chart. Its hooks make a certificate and do not wait for the operator. The default failure
    policy of its webhook differs between versions, so it counts only when set.
  charts: [kube-prometheus-stack]
  objects: [{kind: Deployment, name: "{fullname}-operator", when: &operator {values: [prometheusOperator.enabled], default: true}}]
  apis: [{group: monitoring.coreos.com, crdsDir: true, when: {values: [crds.enabled], default: true}}]
  webhooks:
    - group: monitoring.coreos.com
      kinds: [PrometheusRule]
      when:
        values: [prometheusOperator.admissionWebhooks.failurePolicy]
        equals: Fail
        and: &admission {values: [prometheusOperator.admissionWebhooks.enabled], default: true, and: *operator}
  hookWaits:
    values: [prometheusOperator.admissionWebhooks.patch.enabled]
    default: true
    and: {values: [prometheusOperator.admissionWebhooks.certManager.enabled], equals: "false", default: true, and: *admission}

- name: prometheus-operator-crds
  why: The operator's definitions as templates. It runs nothing.
  charts: [prometheus-operator-crds]
  apis: [{group: monitoring.coreos.com}]

- name: kube-state-metrics
  why: A Deployment, so an install that waits needs compute.
  charts: [kube-state-metrics]
  objects: [{kind: Deployment, name: "{fullname}"}]
  accounts: *account

- name: aws-for-fluent-bit
  why: From the chart. A DaemonSet, so an install that waits needs no nodes.
  charts: [aws-for-fluent-bit]
  objects: [{kind: DaemonSet, name: "{fullname}"}]
  accounts: *account

- name: opentelemetry-operator
  why: From the chart. Its webhooks intercept its own kinds; the one for pods is fail-open.
  charts: [opentelemetry-operator]
  objects: [{kind: Deployment, name: "{fullname}"}]
  apis: [{group: opentelemetry.io, when: {values: [crds.create], default: true}}]
  webhooks:
    - group: opentelemetry.io
      kinds: [OpenTelemetryCollector, Instrumentation]
      when: {values: [admissionWebhooks.create], default: true, and: {values: [admissionWebhooks.failurePolicy], equals: Fail, default: true}}

- name: grafana-operator
  why: It defines the kinds for Grafana instances, dashboards and data sources.
  charts: [grafana-operator]
  objects: [{kind: Deployment, name: "{fullname}"}]
  apis: [{group: grafana.integreatly.org, crdsDir: true}]
