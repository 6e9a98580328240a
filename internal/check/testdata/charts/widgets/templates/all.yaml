apiVersion: apps/v1
kind: Deployment
metadata: {name: widget-operator}
spec: {template: {spec: {serviceAccountName: "{{ .Values.account }}"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: widgets}
webhooks:
  - name: maps.example.org
    failurePolicy: {{ .Values.failurePolicy }}
    clientConfig: {service: {name: widgets, namespace: {{ .Release.Namespace }}}}
    objectSelector: {matchLabels: {checked: "yes"}}
    rules: [{apiGroups: [""], resources: [configmaps], operations: [CREATE]}]
