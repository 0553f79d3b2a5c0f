{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  {{- include "quorate.metadata" (list . "metrics") | nindent 2 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  selector: { {{- include "quorate.services" . -}} }
  ports:
    - {name: http, port: 8080}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "quorate.metadata" (list . "metrics") | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "quorate.selector" "metrics" | nindent 6 }}
  endpoints:
    - {port: http, path: /q/metrics, interval: 15s}
{{- end }}
