{{- if not .Values.kafka.external.bootstrapServers }}
{{- $component := dict "root" . "values" .Values.kafka }}
# Senders repeat whatever has had no effect, so the broker needs no volume and may start anywhere.
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "quorate.metadata" (list . "kafka") | nindent 2 }}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "quorate.selector" "kafka" | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "quorate.selector" "kafka" | nindent 8 }}
        app.kubernetes.io/instance: {{ quote .Release.Name }}
    spec:
      {{- include "quorate.pod" $component | nindent 6 }}
      containers:
        - name: kafka
          image: {{ include "quorate.image" (list . "broker") | quote }}
          {{- include "quorate.container" $component | nindent 10 }}
            - {name: QUORATE_KAFKA_PASSWORD, valueFrom: {{ include "quorate.secret" (list . "kafka") }}}
            - {name: QUORATE_BROKER_ADVERTISED_HOST, value: quorate-kafka}
          ports:
            - {name: kafka, containerPort: 9092}
          {{- include "quorate.probes" (dict "live" "tcpSocket: {port: kafka}" "ready" "tcpSocket: {port: kafka}") | nindent 10 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: events, mountPath: /var/lib/quorate}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: events, emptyDir: {}}
---
{{ include "quorate.service" (dict "root" . "component" "kafka" "portName" "kafka" "port" 9092) }}
{{- end }}
