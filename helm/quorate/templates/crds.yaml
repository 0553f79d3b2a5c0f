{{- /*
Templates, since Helm never upgrades what is in crds/. A definition belongs to the whole cluster, so
one that another release or kubectl has installed is left to them.
*/}}
{{- range $path, $_ := .Files.Glob "definitions/*.yaml" }}
{{- $definition := $.Files.Get $path }}
{{- $present := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" (fromYaml $definition).metadata.name }}
{{- $notes := dig "metadata" "annotations" dict $present }}
{{- $ours := and (eq (get $notes "meta.helm.sh/release-name") $.Release.Name) (eq (get $notes "meta.helm.sh/release-namespace") $.Release.Namespace) }}
{{- if or (empty $present) $ours }}
---
{{ $definition }}
{{- end }}
{{- end }}
