apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "quorate.metadata" (list . "dashboards") | nindent 2 }}
    # The sidecar of a Grafana of your own looks for this.
    grafana_dashboard: "1"
data:
  {{- (.Files.Glob "dashboards/*.json").AsConfig | nindent 2 }}
