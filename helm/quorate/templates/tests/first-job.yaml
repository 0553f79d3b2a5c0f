{{- $resources := dict "requests" (dict "cpu" "50m") "limits" (dict "memory" "256Mi") }}
{{- $component := dict "root" . "values" (pick .Values.scheduler "nodeSelector" "tolerations" | merge (dict "resources" $resources)) }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "quorate.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  restartPolicy: Never
  {{- include "quorate.pod" $component | nindent 2 }}
  containers:
    - name: test
      image: {{ include "quorate.image" (list . "scheduler") | quote }}
      command:
        - sh
        - -ec
        - |
          cat >job.yaml <<END
          apiVersion: quorate.dev/v1alpha1
          kind: TrainingJob
          metadata: {name: helm-test-$(date +%s)}
          spec:
            data: {generate: {kind: dense, rows: 10000, features: 10}}
            model: {type: logistic}
            activeDeadlineSeconds: 120
            ttlSecondsAfterFinished: 60
          END
          quorate submit job.yaml --out model
      {{- include "quorate.container" $component | nindent 6 }}
        - {name: QUORATE_SERVER, value: "http://quorate-scheduler:8080"}
        - {name: QUORATE_TOKEN, valueFrom: {{ include "quorate.secret" (list . "auth") }}}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
  volumes:
    - {name: tmp, emptyDir: {}}
