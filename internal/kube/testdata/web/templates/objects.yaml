{{- range .Values.maps }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ . }}}
data:
  kube: {{ $.Capabilities.KubeVersion.Version }}
  lookup: {{ (lookup "v1" "Namespace" "" "kube-system").metadata.name }}
{{- end }}
{{- range .Values.more }}
---
{{ toJson . }}
{{- end }}
{{- with .Values.pin }}
---
apiVersion: v1
kind: Secret
metadata: {name: s}
stringData: {pin: {{ . }}}
{{- end }}
{{- if .Values.deployment }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: web}]}
{{- end }}
{{- if .Values.hook }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: hook
  annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-output-log-policy: hook-failed}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: hook, image: hook}]}
{{- end }}
{{- if .Values.widget }}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
seen: {{ .Capabilities.APIVersions.Has "example.com/v1/Widget" }}
{{- end }}
