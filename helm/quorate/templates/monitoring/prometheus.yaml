{{- define "quorate.prometheus.files" -}}
prometheus.yaml: |
  global: {scrape_interval: 5s, evaluation_interval: 15s}
  rule_files: [alerts.yaml]
  scrape_configs:
    - job_name: quorate
      metrics_path: /q/metrics
      kubernetes_sd_configs:
        - role: pod
          namespaces: {names: [{{ quote .Release.Namespace }}]}
          selectors: [{role: pod, label: quorate.dev/service=true, field: status.phase=Running}]
      relabel_configs:
        - {source_labels: [__meta_kubernetes_pod_container_port_name], regex: http, action: keep}
        - {source_labels: [__meta_kubernetes_namespace], target_label: namespace}
        - {source_labels: [__meta_kubernetes_pod_name], target_label: pod}
alerts.yaml: |
  {{- tpl (.Files.Get "alerts.yaml") . | trim | nindent 2 }}
{{- end }}

{{- if .Values.prometheus.enabled }}
{{- $component := dict "root" . "values" .Values.prometheus "account" "prometheus" "user" 65534 }}
{{- $files := include "quorate.prometheus.files" . }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "quorate.metadata" (list . "prometheus") | nindent 2 }}
data:
  {{- $files | nindent 2 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "quorate.metadata" (list . "prometheus") | nindent 2 }}
spec:
  replicas: 1
  selector:
    matchLabels:
      {{- include "quorate.selector" "prometheus" | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "quorate.selector" "prometheus" | nindent 8 }}
        app.kubernetes.io/instance: {{ quote .Release.Name }}
      annotations:
        checksum/files: {{ sha256sum $files }}
    spec:
      {{- include "quorate.pod" $component | nindent 6 }}
      containers:
        - name: prometheus
          image: {{ quote .Values.prometheus.image }}
          args:
            - --config.file=/etc/prometheus/prometheus.yaml
            - --storage.tsdb.path=/prometheus
            - --storage.tsdb.retention.time={{ .Values.prometheus.retention }}
            - --storage.tsdb.retention.size=2GB
          {{- include "quorate.container" $component | nindent 10 }}
            - {name: GOMEMLIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory}}}
          ports:
            - {name: http, containerPort: 9090}
          {{- include "quorate.probes" (dict
                "live" "httpGet: {port: http, path: /-/healthy}"
                "ready" "httpGet: {port: http, path: /-/ready}") | nindent 10 }}
          volumeMounts:
            - {name: files, mountPath: /etc/prometheus}
            - {name: samples, mountPath: /prometheus}
      volumes:
        - {name: files, configMap: {name: quorate-prometheus}}
        - {name: samples, emptyDir: {}}
---
{{ include "quorate.service" (dict "root" . "component" "prometheus" "portName" "http" "port" 9090) }}
{{- end }}
