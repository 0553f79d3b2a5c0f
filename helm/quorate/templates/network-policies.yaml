{{- /* Takes root, name, and the labels of the pods that it guards. Ends where the rules begin. */}}
{{- define "quorate.policy" -}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "quorate.metadata" (list .root .name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- .pods | default (include "quorate.selector" .name) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
{{- end }}

{{- /* Takes labels. */}}
{{- define "quorate.peer" -}}
{{ dict "podSelector" (dict "matchLabels" (fromYaml .)) | toJson }}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $services := include "quorate.peer" (include "quorate.services" .) }}
{{- $httpFrom := .Values.networkPolicy.httpFrom }}
{{ include "quorate.policy" (dict "root" . "name" "services" "pods" (include "quorate.services" .)) }}
    - ports: [{port: 7070}]
      from: [{{ $services }}]
    - ports: [{port: 8080}]
      {{- with $httpFrom }}
      from: {{ include "quorate.peer" "app.kubernetes.io/name: quorate" | fromJson | append . | toJson }}
      {{- end }}
{{- if not .Values.kafka.external.bootstrapServers }}
{{ include "quorate.policy" (dict "root" . "name" "kafka") }}
    - ports: [{port: 9092}]
      from: [{{ $services }}]
{{- end }}
{{- if not .Values.postgresql.external.url }}
{{ include "quorate.policy" (dict "root" . "name" "postgresql") }}
    - ports: [{port: 5432}]
      from: [{{ include "quorate.peer" (include "quorate.selector" "scheduler") }}]
{{- end }}
{{- if .Values.prometheus.enabled }}
{{ include "quorate.policy" (dict "root" . "name" "prometheus") }}
    - ports: [{port: 9090}]
      from: {{ include "quorate.peer" (include "quorate.selector" "grafana") | fromJson | append $httpFrom | toJson }}
{{- end }}
{{- if .Values.grafana.enabled }}
{{ include "quorate.policy" (dict "root" . "name" "grafana") }}
    - ports: [{port: 3000}]
      {{- with $httpFrom }}
      from: {{ toJson . }}
      {{- end }}
{{- end }}
{{- end }}
