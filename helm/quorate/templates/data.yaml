{{- with .Values.data }}
{{- if and .existingClaim .hostPath }}
{{- fail "Set data.existingClaim or data.hostPath, not both." }}
{{- else if .hostPath }}
# A restricted pod may not name a folder of its node, but it may claim a volume that does.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: quorate-data-{{ $.Release.Namespace }}
  labels:
    {{- include "quorate.labels" $ | nindent 4 }}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 1Gi} # required, and not enforced
  storageClassName: ""
  persistentVolumeReclaimPolicy: Retain
  claimRef: {namespace: {{ quote $.Release.Namespace }}, name: quorate-data}
  hostPath: {path: {{ quote .hostPath }}, type: Directory}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "quorate.metadata" (list $ "data") | nindent 2 }}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: ""
  volumeName: quorate-data-{{ $.Release.Namespace }}
  resources:
    requests: {storage: 1Gi}
{{- else if not .existingClaim }}
{{ include "quorate.claim" (dict "root" $ "name" "data" "storage" .) }}
{{- end }}
{{- end }}
