{{- define "quorate.grafana.files" -}}
datasources.yaml: |
  apiVersion: 1
  datasources:
    - name: Prometheus
      uid: prometheus
      type: prometheus
      access: proxy
      isDefault: true
      {{- with .Values.grafana.prometheusUrl }}
      url: {{ quote . }}
      {{- else }}
      url: http://quorate-prometheus:9090
      jsonData: {timeInterval: 5s}
      {{- end }}
dashboards.yaml: |
  apiVersion: 1
  providers:
    - {name: quorate, type: file, options: {path: /etc/quorate/dashboards}}
{{- end }}

{{- if .Values.grafana.enabled }}
{{- if not (or .Values.prometheus.enabled .Values.grafana.prometheusUrl) }}
{{- fail "Grafana has no Prometheus to ask. Set grafana.prometheusUrl, or grafana.enabled=false." }}
{{- end }}
{{- $component := dict "root" . "values" .Values.grafana "user" 472 }}
{{- $files := include "quorate.grafana.files" . }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "quorate.metadata" (list . "grafana") | nindent 2 }}
data:
  {{- $files | nindent 2 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "quorate.metadata" (list . "grafana") | nindent 2 }}
spec:
  replicas: 1
  selector:
    matchLabels:
      {{- include "quorate.selector" "grafana" | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "quorate.selector" "grafana" | nindent 8 }}
        app.kubernetes.io/instance: {{ quote .Release.Name }}
      annotations:
        checksum/files: {{ sha256sum $files }}
    spec:
      {{- include "quorate.pod" $component | nindent 6 }}
      containers:
        - name: grafana
          image: {{ quote .Values.grafana.image }}
          {{- include "quorate.container" $component | nindent 10 }}
            - {name: GF_SECURITY_ADMIN_PASSWORD, valueFrom: {{ include "quorate.secret" (list . "grafana") }}}
            - {name: GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH, value: /etc/quorate/dashboards/quorate-overview.json}
            - {name: GF_ANALYTICS_REPORTING_ENABLED, value: "false"}
            - {name: GF_ANALYTICS_CHECK_FOR_UPDATES, value: "false"}
            - {name: GF_PLUGINS_PREINSTALL_DISABLED, value: "true"}
          ports:
            - {name: http, containerPort: 3000}
          {{- $check := "httpGet: {port: http, path: /api/health}" }}
          {{- include "quorate.probes" (dict "live" $check "ready" $check) | nindent 10 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: state, mountPath: /var/lib/grafana}
            - {name: dashboards, mountPath: /etc/quorate/dashboards}
            {{- range list "datasources" "dashboards" }}
            - {name: files, mountPath: /etc/grafana/provisioning/{{ . }}/quorate.yaml, subPath: {{ . }}.yaml}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: state, emptyDir: {}}
        - {name: dashboards, configMap: {name: quorate-dashboards}}
        - {name: files, configMap: {name: quorate-grafana}}
---
{{ include "quorate.service" (dict "root" . "component" "grafana" "portName" "http" "port" 3000) }}
{{- end }}
