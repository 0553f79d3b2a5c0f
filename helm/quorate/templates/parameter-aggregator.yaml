{{ include "quorate.deployment" (dict "root" . "component" "parameter-aggregator" "values" .Values.aggregator) }}
