# Which customers will leave? The rows are synthetic.
#   ./quorate run k8s/examples/quickstart.yaml
#   ./quorate predict quickstart k8s/examples/churn-test.csv --keep customer
apiVersion: quorate.dev/v1alpha1
kind: TrainingJob
metadata:
  name: quickstart
spec:
  data:
    train: churn.csv
    test: churn-test.csv
    label: churned
    ignore: [customer]
  model:
    type: logistic
