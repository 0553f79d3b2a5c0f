# Each round closes once half of the rows are in, and late results are dropped.
# The summary says how far from the optimum that ends. The default, gamma: auto, reaches it.
#   ./quorate run k8s/examples/fixed-quorum.yaml
apiVersion: quorate.dev/v1alpha1
kind: TrainingJob
metadata:
  name: fixed-quorum
spec:
  data:
    generate: {kind: dense, rows: 200000, features: 50}
  model:
    type: linear
  solver:
    maxRounds: 50
  quorum:
    gamma: 50%
  workers: 2
