{{- if .Capabilities.APIVersions.Has "chart.example.com/v1/Gear" }}
apiVersion: chart.example.com/v1
kind: Gear
metadata: {name: first}
{{- end }}
