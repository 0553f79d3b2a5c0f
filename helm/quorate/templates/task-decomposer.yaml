{{ include "quorate.deployment" (dict "root" . "component" "task-decomposer" "values" .Values.decomposer) }}
