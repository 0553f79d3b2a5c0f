{{- $external := dict "kafka" .Values.kafka.external.bootstrapServers "postgresql" .Values.postgresql.external.url }}
{{- range $name := list "auth" "kafka" "postgresql" (.Values.grafana.enabled | ternary "grafana" "") | compact }}
{{- if not (get $.Values $name).existingSecret }}
{{- if get $external $name }}
{{- fail (printf "%s.external needs %s.existingSecret: the name of a Secret with the key \"password\"." $name $name) }}
{{- end }}
{{- $key := eq $name "auth" | ternary "token" "password" }}
{{- $installed := lookup "v1" "Secret" $.Release.Namespace (printf "quorate-%s" $name) }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "quorate.metadata" (list $ $name) | nindent 2 }}
  {{- if eq $name "postgresql" }}
  # It opens the database, whose volume is kept.
  annotations:
    {{- include "quorate.kept" . | nindent 4 }}
  {{- end }}
data:
  {{ $key }}: {{ dig "data" $key (randAlphaNum 48 | b64enc) $installed }}
{{- end }}
{{- end }}
