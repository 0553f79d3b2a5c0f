{{- if not .Values.postgresql.external.url }}
{{- $component := dict "root" . "values" .Values.postgresql "user" 999 }}
# Unlike a Deployment, this never starts a second server on the files while the first may still run.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "quorate.metadata" (list . "postgresql") | nindent 2 }}
spec:
  replicas: 1
  serviceName: quorate-postgresql
  # Lets an upgrade replace a pod that never became ready, such as one with a mistyped image.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "quorate.selector" "postgresql" | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "quorate.selector" "postgresql" | nindent 8 }}
        app.kubernetes.io/instance: {{ quote .Release.Name }}
    spec:
      {{- include "quorate.pod" $component | nindent 6 }}
      containers:
        - name: postgresql
          image: {{ quote .Values.postgresql.image }}
          {{- include "quorate.container" $component | nindent 10 }}
            - {name: POSTGRES_USER, value: quorate}
            - {name: POSTGRES_PASSWORD, valueFrom: {{ include "quorate.secret" (list . "postgresql") }}}
            # The server must own its folder, and the volume's root belongs to root.
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
          ports:
            - {name: postgresql, containerPort: 5432}
          {{- /* Over TCP, because the server that makes the database listens only on its socket. */}}
          {{- $check := "exec: {command: [pg_isready, --host=127.0.0.1, --username=quorate]}" }}
          {{- include "quorate.probes" (dict "live" $check "ready" $check) | nindent 10 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: database, mountPath: /var/lib/postgresql/data}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: socket, emptyDir: {}}
        - {name: database, persistentVolumeClaim: {claimName: quorate-postgresql}}
---
{{ include "quorate.service" (dict "root" . "component" "postgresql" "portName" "postgresql" "port" 5432) }}
---
{{ include "quorate.claim" (dict "root" . "name" "postgresql" "storage" .Values.postgresql.storage) }}
{{- end }}
