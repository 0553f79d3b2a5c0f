# Many sparse features, of which the l1 penalty keeps a few. Each worker makes its own rows.
#   ./quorate run k8s/examples/sparse-lasso.yaml
#   ./quorate export sparse-lasso --format csv
apiVersion: quorate.dev/v1alpha1
kind: TrainingJob
metadata:
  name: sparse-lasso
spec:
  data:
    generate: {kind: sparse, rows: 100000, features: 20000}
  model:
    type: logistic
    l1: 1.0e-4
    l2: 1.0e-5
