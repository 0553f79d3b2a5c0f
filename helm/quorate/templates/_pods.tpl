{{/*
What every pod's spec has. Takes root, the component's values, and perhaps account and user, for
an image that is not Quorate's.
*/}}
{{- define "quorate.pod" -}}
# The variables for a Service named quorate-kafka would be read as settings.
enableServiceLinks: false
{{- if .account }}
serviceAccountName: quorate-{{ .account }}
{{- else }}
automountServiceAccountToken: false
{{- end }}
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  fsGroupChangePolicy: OnRootMismatch
  {{- $ids := .root.Values.podSecurityContext }}
  {{- with .user }}
  {{- $ids = dict "runAsUser" . "runAsGroup" . "fsGroup" . }}
  {{- end }}
  {{- with $ids }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with .values.nodeSelector }}
nodeSelector:
  {{- toYaml . | nindent 2 }}
{{- end }}
tolerations:
  # Kubernetes would leave the pod on a lost node for five minutes.
  {{- range list "not-ready" "unreachable" }}
  - {key: node.kubernetes.io/{{ . }}, operator: Exists, effect: NoExecute, tolerationSeconds: 15}
  {{- end }}
  {{- with .values.tolerations }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* What every container has. Takes root and the component's values, and ends within env. */}}
{{- define "quorate.container" -}}
imagePullPolicy: {{ .root.Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
terminationMessagePolicy: FallbackToLogsOnError
resources:
  {{- toYaml .values.resources | nindent 2 }}
env:
  {{- with .values.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/*
Takes the checks "live" and "ready". They are patient, since a pod with a tenth of a core answers
late, and one that waits for Kafka or PostgreSQL gains nothing from a restart.
*/}}
{{- define "quorate.probes" -}}
startupProbe: { {{- .ready }}, periodSeconds: 2, timeoutSeconds: 10, failureThreshold: 450}
readinessProbe: { {{- .ready }}, periodSeconds: 5, timeoutSeconds: 10}
livenessProbe: { {{- .live }}, periodSeconds: 20, timeoutSeconds: 15, failureThreshold: 6}
{{- end }}
