# A step of a pipeline: it passes other jobs, has a time limit, and leaves its model in a folder that outlives it.
# On Kubernetes that folder is on the data volume.
#   kubectl apply -f k8s/examples/pipeline.yaml
#   kubectl wait --for=condition=Complete trainingjob/pipeline
apiVersion: quorate.dev/v1alpha1
kind: TrainingJob
metadata:
  name: pipeline
spec:
  data:
    generate: {kind: dense, rows: 100000, features: 20}
  model:
    type: svm
  priority: 8
  activeDeadlineSeconds: 600
  output:
    path: models/pipeline
